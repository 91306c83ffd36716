// These read no store, so the report can hold them too.

import { useMemo } from "react";
import { type Entry, LongEdgeTable } from "../../ui/FigureTable";
import { formatCount } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem } from "../../ui/save";
import type { Posterior, Shortlist } from "./kinds";
import {
  chance,
  convergenceNote,
  edgeChances,
  lackedSentence,
  methodNote,
  posteriorHeadline,
} from "./posterior";
import { disputedEdges, extentOf, shortlistHeadline } from "./shortlist";

const FIRST_ROWS = 40;

interface Props<R> {
  made: R;
  tableName: string;
  whole?: boolean;
}

export function PosteriorFindings({ made, tableName, whole }: Props<Posterior>) {
  const { arcs, convergence, candidateParents, network } = made.report;
  const edges = useMemo(() => edgeChances(made.report), [made]);
  const rows = edges.map(({ from, to, probability, share, isInBest }): Entry[] => [
    `${from} → ${to}`,
    chance(probability),
    `${chance(share)} : ${chance(1 - share)}`,
    isInBest ? "Yes" : "No",
  ]);
  const table = () => [
    ["from", "to", "probability"],
    ...arcs.map(({ from, to, probability }) => [from, to, probability]),
  ];
  return (
    <Question text="How likely is each edge?">
      <p className="answer">
        {posteriorHeadline(made)}. {arcs.length > 0 && lackedSentence(edges)}
      </p>
      {arcs.length > 0 && (
        <p className="note">
          {methodNote(made)} Before the data, each network counts the same.
          {network?.estimated &&
            " The estimates of the gaps are taken as data, which overstates how sure this is."}
        </p>
      )}
      {convergence && (
        <p className={convergence.converged ? "note" : "warning"}>{convergenceNote(convergence)}</p>
      )}
      {candidateParents !== null && (
        <p className="warning">
          With so many families, each variable's parents were chosen among only {candidateParents}{" "}
          candidates.
        </p>
      )}
      <LongEdgeTable
        firstRows={FIRST_ROWS}
        title="Probability of each edge"
        stem={fileStem(tableName, "arc probabilities")}
        headings={[
          "Edge",
          ["Probability", "in either direction"],
          ["Direction", "as written : reversed"],
          ["In the best", "network found"],
        ]}
        {...{ rows, table, whole }}
      />
    </Question>
  );
}

export function ShortlistFindings({ made: { report }, tableName, whole }: Props<Shortlist>) {
  const { networks, shared } = report;
  const disputed = useMemo(() => disputedEdges(report), [report]);
  const of = (count: number) => `${formatCount(count)} of ${formatCount(networks.length)}`;
  const rows = [
    ...shared.map((ends) => [ends.join(" – "), "All"]),
    ...disputed.map(([ends, count]) => [ends.join(" – "), of(count)]),
  ];
  const table = () => [
    ["network", "score", "from", "to"],
    ...networks.flatMap(({ arcs, score }, place) =>
      (arcs.length > 0 ? arcs : [["", ""]]).map((arc) => [place + 1, score, ...arc]),
    ),
  ];
  return (
    <Question text="Which other networks are nearly as good?">
      <p className="answer">{shortlistHeadline(report)}.</p>
      <p className={report.complete ? "note" : "warning"}>
        {extentOf(report)} Networks with the same independences count as one class.
      </p>
      <LongEdgeTable
        firstRows={FIRST_ROWS}
        title="Edges of the near-best networks"
        stem={fileStem(tableName, "near-best networks")}
        headings={["Edge", ["Networks", "that have it"]]}
        {...{ rows, table, whole }}
      />
    </Question>
  );
}

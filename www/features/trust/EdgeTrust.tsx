import { learnerOf } from "../../engine/catalogue";
import type { Arc, Prepare } from "../../engine/index";
import { inWords, joins } from "../../network/edges";
import { sameData } from "../../state/document/sameData";
import { titleOf } from "../../storage/result";
import { listed } from "../../ui/wording";
import { useTrusted } from "./check";
import { costCell } from "./EdgeTable";
import { percent, UNSETTLED, VERDICTS } from "./words";

/** An edge's figures from the check in view, if that was of the same rows and variables. */
export default function EdgeTrust({ arc, prepare }: { arc: Arc; prepare: Prepare }) {
  const trusted = useTrusted();
  if (!trusted || !sameData(trusted.job.prepare, prepare)) return null;
  const edge = trusted.report.edges.find((one) => joins(one, arc));
  if (!edge)
    return <p className="note">It is not among the edges that {titleOf(trusted)} found.</p>;
  const resampled = trusted.report.strength.edges.find((one) => joins(one, arc));
  const { verdict, from, to, methods, inNetwork, directed } = edge;
  return (
    <section aria-label="Its trust" className="stack">
      <h4>
        {(verdict ? VERDICTS[verdict] : UNSETTLED).name}, in {titleOf(trusted)}
      </h4>
      <dl>
        <dt>Resamples that have it (support)</dt>
        <dd>{percent(edge.support)}</dd>
        <dt>
          Those of them that point from {from} to {to}
        </dt>
        <dd>{percent(edge.direction)}</dd>
        {inNetwork && <dt>Its direction, among networks equivalent to the best</dt>}
        {inNetwork && <dd>{directed ? "Fixed" : "Open"}</dd>}
        {resampled?.kinds?.map(({ marks, share }) => [
          <dt key={`${marks} words`}>
            {inWords({ between: [resampled.from, resampled.to], marks })}
          </dt>,
          <dd key={String(marks)}>{percent(share)}</dd>,
        ])}
        <dt>Priors that keep it</dt>
        <dd>{percent(edge.priorShare)}</dd>
        <dt>Score lost without it (cost)</dt>
        <dd>{costCell(edge)}</dd>
        <dt>Found by</dt>
        <dd>{listed(methods.map((method) => learnerOf(method).name)) || "No method"}</dd>
      </dl>
    </section>
  );
}

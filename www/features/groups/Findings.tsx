import { type Entry, LongEdgeTable } from "../../ui/FigureTable";
import { counted } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem } from "../../ui/save";
import { listed } from "../../ui/wording";
import type { Grouped } from "./groups";
import { Levels } from "./Levels";
import { answerOf, formatP, isConclusive, networksNote, testsLevelsToo } from "./words";

const FIRST_ROWS = 12;

/** It reads no store, so the report can hold it too. */
export function GroupFindings({
  made,
  tableName,
  whole = false,
}: {
  made: Grouped;
  tableName: string;
  whole?: boolean;
}) {
  const { by } = made.job;
  const { groups, edges, ungroupedRows, stoppedSearches } = made.report;
  const doubtful = edges.filter((edge) => edge.differs || edge.groups.length < groups.length);
  // A bare number would read as a count.
  const named = (name: string) => (/\p{L}/u.test(name) ? name : `${by} = ${name}`);
  const rows = doubtful.map(({ between, groups: having, pValue, differs }): Entry[] => [
    between.join(" – "),
    having.length === groups.length ? "all" : having.map(named).join(", ") || "none",
    formatP(pValue),
    differs ? "Differs" : isConclusive(made) ? "May be chance" : "Not tested",
  ]);
  const table = () => [
    ["first", "second", "groups", "corrected p-value"],
    ...edges.map(({ between, groups: having, pValue }) => [...between, having.join("; "), pValue]),
  ];
  const stopped = stoppedSearches + groups.filter(({ status }) => status === "stopped").length;
  return (
    <>
      <Question text={`Does the network differ by ${by}?`}>
        <p className="answer">{answerOf(made)}</p>
        <p className="note">
          The groups are{" "}
          {listed(groups.map(({ name, rows: size }) => `${named(name)} (${counted(size, "row")})`))}
          , prepared alike.
          {ungroupedRows > 0 && ` In ${counted(ungroupedRows, "row")}, ${by} is blank.`}{" "}
          {networksNote(made)}
        </p>
        {testsLevelsToo(made) && (
          <p className="warning">
            An earlier release made this test, and a difference in levels alone could fail it.
            Compare the groups again.
          </p>
        )}
        {stopped > 0 && (
          <p className="warning">
            A limit ended {stopped} of the searches, which count with the best network found.
          </p>
        )}
        <LongEdgeTable
          firstRows={FIRST_ROWS}
          namesColumn={1}
          title="Edges that differ, or seem to"
          stem={fileStem(tableName, `by ${by}`)}
          headings={[
            "Edge",
            ["Groups", "that have it"],
            ["p", "corrected for all pairs"],
            "Verdict",
          ]}
          {...{ rows, table, whole }}
        />
      </Question>
      {!testsLevelsToo(made) && isConclusive(made) && <Levels {...{ made, tableName }} />}
    </>
  );
}

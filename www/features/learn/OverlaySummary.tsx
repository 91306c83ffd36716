import type { Change } from "../../engine/index";
import { measureOf } from "../../state/document/runs";
import { sameData } from "../../state/document/sameData";
import { findTable } from "../../state/document/store";
import { endOverlay } from "../../state/session/overlay";
import type { Overlay } from "../../state/session/store";
import { type Fact, Facts } from "../../ui/Facts";
import { counted, formatCount, formatScore } from "../../ui/numbers";
import { chosenRows } from "../../ui/RowsInUse";
import { describeScore } from "../../ui/wording";

function scoresOf({ first, second, secondScore }: Overlay): string {
  if (secondScore === null) return "their scores cannot be compared";
  const lead = first.report.score - secondScore;
  const margin = formatScore(Math.abs(lead));
  if (margin === formatScore(0)) return "their scores tie";
  return `under ${describeScore(measureOf(first))}, run ${lead > 0 ? first.id : second.id} scores ${margin} higher`;
}

function notesOf({ first, second, secondScore, variables }: Overlay): string[] {
  const rows = [first, second].flatMap((run) =>
    chosenRows(run) ? `Run ${run.id} used only ${chosenRows(run)}.` : [],
  );
  if (secondScore === null) {
    const sameColumns = [first, second].every(
      ({ report }) => report.variables.length === variables.length,
    );
    return [
      ...rows,
      sameColumns
        ? "Scoring both by one measure needs the table."
        : "The runs used different columns. All of them are drawn.",
    ];
  }
  const own = describeScore(measureOf(second));
  const isOtherTable = first.inputs.table !== second.inputs.table;
  const ways = [
    own !== describeScore(measureOf(first)) && `under ${own}`,
    isOtherTable
      ? `on ${findTable(second.inputs.table)?.name}`
      : !sameData(first.job.prepare, second.job.prepare) && "on differently prepared data",
  ].filter(Boolean);
  const listed = `Its list shows run ${second.id} at ${formatScore(second.report.score)}, which is ${ways.join(" and ")}. Here both are scored as run ${first.id} was.`;
  return [...rows, ...(ways.length > 0 ? [listed] : [])];
}

/** Edges are counted apart from their directions. */
export function OverlaySummary({ overlay }: { overlay: Overlay }) {
  const { first, second, distance, secondScore } = overlay;
  const count = (...kinds: Change[]) =>
    distance.edges.filter(({ change }) => kinds.includes(change)).length;
  const structures =
    distance.shd === 0
      ? "are equivalent"
      : `share ${count("shared", "reversed", "orientation")} of ${counted(distance.edges.length, "edge")}`;
  const scores: Fact[] = [
    [`Run ${first.id} (${describeScore(measureOf(first))})`, formatScore(first.report.score)],
    [`Run ${second.id} (${describeScore(measureOf(first))})`, formatScore(secondScore ?? 0)],
  ];
  const notes = notesOf(overlay);
  return (
    <>
      <div className="spread">
        <h2 className="headline">
          Runs {first.id} and {second.id} {structures}; {scoresOf(overlay)}
        </h2>
        <button type="button" onClick={endOverlay}>
          End overlay
        </button>
      </div>
      {notes.length > 0 && <p className="note">{notes.join(" ")}</p>}
      <Facts
        facts={[
          ["Edges in only one", formatCount(count("first-only", "second-only"))],
          ["In both, directed differently", formatCount(count("reversed", "orientation"))],
          ["Distance (SHD)", formatCount(distance.shd), "the two together"],
          ...(secondScore === null ? [] : scores),
        ]}
      />
    </>
  );
}

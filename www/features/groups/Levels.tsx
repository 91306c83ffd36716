import type { GroupLevel } from "../../engine/index";
import { formatClock } from "../../ui/clock";
import { type Entry, FigureTable } from "../../ui/FigureTable";
import { formatPercent, formatSignificant } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem } from "../../ui/save";
import type { Grouped } from "./groups";
import { formatP, levelsAnswer } from "./words";

/** The variables that differ between the groups by themselves. */
export function Levels({ made, tableName }: { made: Grouped; tableName: string }) {
  const { job, report, inputs } = made;
  const names = report.groups.map(({ name }) => name);

  function row({ variable, state, byGroup, pValue }: GroupLevel): Entry[] {
    const dayStart = inputs.preparation?.columns.find(({ name }) => name === variable)?.dayStart;
    const format = (level: number | null) => {
      if (level === null) return "–";
      if (state !== null) return formatPercent(level);
      return dayStart === undefined ? formatSignificant(level) : formatClock(level, dayStart);
    };
    const measure = state === null ? "median" : `share of ${state}`;
    return [[variable, measure], ...byGroup.map(format), formatP(pValue)];
  }

  const rows = report.levels.filter(({ differs }) => differs).map(row);
  const table = () => [
    ["variable", "state", ...names, "corrected p-value"],
    ...report.levels.map((own) => [own.variable, own.state, ...own.byGroup, own.pValue]),
  ];
  return (
    <Question text={`Do the levels differ by ${job.by}?`}>
      <p className="answer">{levelsAnswer(made)}</p>
      {rows.length > 0 && (
        <FigureTable
          title="Variables whose level differs"
          stem={fileStem(tableName, `levels by ${job.by}`)}
          headings={["Variable", ...names, ["p", "corrected for all variables"]]}
          {...{ rows, table }}
        />
      )}
    </Question>
  );
}

import type { Condition, Prepare } from "../engine/index";
import type { Inputs } from "../storage/result";
import { counted, formatCount } from "./numbers";
import { listed } from "./wording";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function describeCondition({ column, in: among, min, max }: Condition): string {
  const parts = [
    among && EITHER.format(among),
    min !== undefined && (max === undefined ? `at least ${min}` : `from ${min} to ${max}`),
    min === undefined && max !== undefined && `at most ${max}`,
  ];
  return `${column} is ${parts.filter(Boolean).join(" and ")}`;
}

/** Such as "where sex is f". Null if every row is in use. */
export function whereClause({ where = [] }: Prepare = {}): string | null {
  return where.length === 0 ? null : `where ${listed(where.map(describeCondition))}`;
}

interface Made {
  job: { prepare?: Prepare };
  inputs: Inputs;
  report: object;
}

/** Such as "the 120 rows where sex is f", or "112 of the 120 rows …" if gaps cost it some of those. */
export function chosenRows({ job, inputs, report }: Made): string | null {
  const where = whereClause(job.prepare);
  const { sourceRows: chosen, rows } = inputs.preparation ?? {};
  const used = "rows" in report && typeof report.rows === "number" ? report.rows : rows;
  if (!where) return null;
  if (used === undefined) return `rows ${where}`;
  if (chosen === undefined) return `${counted(used, "row")} ${where}`;
  return `${used < chosen ? `${formatCount(used)} of ` : ""}the ${counted(chosen, "row")} ${where}`;
}

/** Such as "Within 60 groups, with the step before." */
function designNote({ inputs: { preparation } }: Made): string | undefined {
  const { level, people = 0, lags, hasTrend, hasShifts } = preparation?.design ?? {};
  const groups = counted(people, "group");
  const parts = [
    level === "within" && `within ${groups}`,
    level === "between" && `between ${groups}, with a row for each`,
    level === "pooled" && "with each group's rows taken as independent",
    lags === 1 ? "with the step before" : lags && `with the ${lags} steps before`,
    hasShifts && "within each condition",
    hasTrend && "without the trend or season",
  ].filter((part) => typeof part === "string");
  return parts.length > 0 ? `The table is taken ${listed(parts)}.` : undefined;
}

/** Stands beside a result that rests on only some of its table, on rows that belong together, or leaves out its file's weights. */
export function RowsInUse({ result }: { result: Made }) {
  const rows = chosenRows(result);
  // A prediction is for new cases, whose levels cannot be taken out.
  const design = "baseline" in result.report ? undefined : designNote(result);
  const weights = "unusedWeights" in result.report && result.report.unusedWeights;
  return (
    <>
      {rows && <p className="note rows-in-use">Only {rows}.</p>}
      {design && <p className="note">{design}</p>}
      {typeof weights === "string" && (
        <p className="note rows-in-use">
          This result is unweighted: the file's weights, in {weights}, were not applied.
        </p>
      )}
    </>
  );
}

import type { Condition, Prepare } from "../engine/index";
import { counted } from "./numbers";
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

/** Such as "the 120 rows where sex is f". Null if every row is in use. */
export function chosenRows({ where = [] }: Prepare = {}, rows?: number): string | null {
  if (where.length === 0) return null;
  return `the ${rows === undefined ? "rows" : counted(rows, "row")} where ${listed(where.map(describeCondition))}`;
}

interface Made {
  job: { prepare?: Prepare };
  report: object;
}

/** Stands beside a result that rests on only some of its table. */
export function RowsInUse({ result: { job, report } }: { result: Made }) {
  const rows = chosenRows(
    job.prepare,
    "rows" in report && typeof report.rows === "number" ? report.rows : undefined,
  );
  return rows && <p className="note rows-in-use">Only {rows}.</p>;
}

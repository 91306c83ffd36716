// What a person's own network implies: independences that the rows can go against, and sets to adjust for.

import type { AdjustmentSetsReport, TestNetworkReport } from "../../engine/index";
import { recipeOf } from "../document/results";
import { assumptionsIn, type GivenRun } from "../document/runs";
import type { Table } from "../document/store";
import { engine } from "../jobs/engine";

/** Among the variables that have an arc, since a network is often about a few of a table's. */
export async function testsOf(
  run: GivenRun,
  table: Table,
  signal?: AbortSignal,
): Promise<TestNetworkReport> {
  const assumptions = assumptionsIn(run.report);
  const joined = new Set(assumptions.arcs.flat());
  const among = run.report.variables.filter((name) => joined.has(name));
  const job = {
    task: "test-network",
    ...assumptions,
    among,
    prepare: recipeOf(run, table),
  } as const;
  return (await engine()).run(job, table.file, { signal });
}

export async function setsOf(
  run: GivenRun,
  table: Table,
  asked: { cause: string; outcome: string },
  signal?: AbortSignal,
): Promise<AdjustmentSetsReport> {
  const job = { task: "adjustment-sets", ...assumptionsIn(run.report), ...asked } as const;
  return (await engine()).run({ ...job, prepare: recipeOf(run, table) }, table.file, { signal });
}

// Reading an edge: the rows behind it, and which edges the report is to read.

import type { Arc, AssociationReport, Job, VariableSummary } from "../../engine/index";
import { engine } from "../../state/jobs/engine";
import { defineTableForm } from "../../state/session/forms";
import { parentsOf } from "../edges";

export interface EdgeReading {
  first: string;
  second: string;
  /** The other parents of the second. */
  given: string[];
  report: AssociationReport;
  variables: VariableSummary[];
}

export const reportedEdges = defineTableForm("edges", { keys: [] as string[] });

export async function readEdge(
  file: File,
  fields: Pick<Job, "prepare" | "score">,
  { arcs, variables }: { arcs: Arc[]; variables: VariableSummary[] },
  [a, b]: Arc,
  signal?: AbortSignal,
): Promise<EdgeReading> {
  const [first, second] = parentsOf(a, arcs).includes(b) ? [b, a] : [a, b];
  const question = {
    first,
    second,
    given: parentsOf(second, arcs).filter((parent) => parent !== first),
  };
  return {
    ...question,
    variables,
    report: await (await engine()).run({ task: "association", ...fields, ...question }, file, {
      signal,
    }),
  };
}

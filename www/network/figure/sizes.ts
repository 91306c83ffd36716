import type { Arc, ArcSize, Job } from "../../engine/index";
import { engine } from "../../state/jobs/engine";

export async function arcSizes(
  file: File,
  fields: Pick<Job, "prepare" | "score">,
  arcs: Arc[],
  signal?: AbortSignal,
): Promise<ArcSize[]> {
  return (await (await engine()).run({ task: "arc-sizes", arcs, ...fields }, file, { signal }))
    .arcs;
}

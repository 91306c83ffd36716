import type { Arc, ArcSize, Prepare } from "../../engine/index";
import { engine } from "../../state/jobs/engine";

export async function arcSizes(
  file: File,
  prepare: Prepare | undefined,
  arcs: Arc[],
  signal?: AbortSignal,
): Promise<ArcSize[]> {
  return (await (await engine()).run({ task: "arc-sizes", arcs, prepare }, file, { signal })).arcs;
}

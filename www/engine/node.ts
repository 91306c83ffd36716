// The library in Node: the same engine on one thread, with a path or bytes for a file.

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { connectSingle } from "./connection";
import { engineOn, type Engine as PageEngine, type ReportOf } from "./engine";
import { EngineError, messageOf } from "./failure";
import type { Job } from "./generated/types";
import { createLane } from "./lane";
import type { RunOptions } from "./supervise";

export type * from "./generated/types";
export { EngineError, type ReportOf, type RunOptions };

/** Only a File stays parsed for later jobs. Bytes have no name, so their format is told by what they hold. */
export type Input = File | Uint8Array | ArrayBuffer | string | URL;

export interface Engine extends PageEngine {
  run<J extends Job>(job: J, input: Input, options?: RunOptions): Promise<ReportOf<J>>;
}

async function fileOf(input: Input): Promise<File> {
  if (input instanceof Uint8Array || input instanceof ArrayBuffer)
    return new File([new Uint8Array(input)], "table");
  if (typeof input !== "string" && !(input instanceof URL)) return input;
  const path = input instanceof URL ? fileURLToPath(input) : input;
  const bytes = await readFile(path).catch((cause) => {
    throw new EngineError({
      code: "unreadable-file",
      message: `${path} could not be read (${messageOf(cause)}).`,
    });
  });
  return new File([bytes], basename(path));
}

export async function createEngine(): Promise<Engine> {
  const lane = createLane(await connectSingle(), connectSingle);
  return {
    ...engineOn(lane),
    run: async (job, input, options) => lane.run(job, await fileOf(input), options),
  };
}

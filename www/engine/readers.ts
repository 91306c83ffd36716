// Running a job on a workbook or a statistics package's file. Their readers are a WebAssembly
// module of their own, which is fetched when the engine first asks for it.

import { EngineError } from "./failure";
import load, { answer } from "./generated/readers/dagsmith.js";
import type { Source } from "./generated/single/dagsmith.js";
import type { Answer, Failure, Progress } from "./generated/types";

const NO_PROGRESS = { seconds: 0, score: null, upperBound: null, partial: null };

/** The readers trapped on a damaged file, and cannot be called again. */
export class ReadersTrap extends EngineError {}

const UNFETCHED: Failure = {
  code: "unreadable-file",
  message: "The reader of this kind of file could not be fetched. Go online, or save it as CSV.",
};

/** The job is run again after each reading that it asks for. */
export async function runOn(
  source: Source,
  job: unknown,
  onProgress: (progress: Progress) => void,
): Promise<Answer> {
  const onPhase = (phase: string, fraction?: number) =>
    onProgress({ ...NO_PROGRESS, phase, fraction: fraction ?? null });
  for (;;) {
    const result = source.run(job, onProgress);
    const request = source.readingRequest();
    if (!request) return result;
    onPhase("Fetching the reader");
    try {
      await load();
    } catch {
      source.abandonReading();
      return { failure: UNFETCHED };
    }
    source.supplyReading(read(source, request, onPhase));
  }
}

function read(source: Source, request: Uint8Array, onPhase: (phase: string) => void): Uint8Array {
  try {
    return answer(request, source.bytes(), onPhase);
  } catch {
    throw new ReadersTrap(source.abandonReading());
  }
}

// The worker's side of the protocol, shared by both builds of the engine.

import { crash, isFailure } from "./failure";
import type * as single from "./generated/single/dagsmith.js";
import type { Answer, Failure, Progress } from "./generated/types";
import type { Call, Message, Reply, Request } from "./protocol";
import { ReadersTrap, runOn } from "./readers";
import { userRegion } from "./region";
import { Sources } from "./sources";
import { warmUp } from "./warmUp";

type Bindings = Pick<typeof single, "Source" | "defaults" | "freshSeed" | "lastCrash">;

export function post(message: Message): void {
  self.postMessage(message);
}

/** `start` loads the WebAssembly and returns its stop flag, if the page can share one. */
export function answerRequests(
  bindings: Bindings,
  start: (threads: number) => Promise<Int32Array | null>,
): void {
  const sources = new Sources((file) => new bindings.Source(file.name, file.size, userRegion()));
  const warming = warmUp((name, size) => new bindings.Source(name, size));

  async function run({ job, file, fileId }: Call): Promise<Answer> {
    try {
      const source = await sources.open(file, fileId);
      // The source cannot be asked while it runs, so a partial report goes by the job before.
      const { release, sha256, unusedWeights } = source.signature();
      const lasting = { release, sha256, ...(unusedWeights !== undefined && { unusedWeights }) };
      const answer = await runOn(source, job, ({ partial, ...rest }: Progress) =>
        post({
          kind: "progress",
          progress: { ...rest, partial: partial && { ...lasting, ...partial } },
        }),
      );
      return "report" in answer ? { report: { ...source.signature(), ...answer.report } } : answer;
    } catch (cause) {
      if (isFailure(cause) && !(cause instanceof ReadersTrap)) return { failure: cause };
      throw cause;
    }
  }

  async function reply(request: Request): Promise<Reply> {
    switch (request.kind) {
      case "start": {
        const stopFlag = await start(request.threads);
        return { kind: "started", stopFlag, defaults: bindings.defaults() };
      }
      case "warm":
        return { kind: "warmed", isDone: warming.next().done === true };
      case "seed":
        return { kind: "seed", seed: bindings.freshSeed() };
      case "run": {
        const answer = await run(request);
        // A trap on a pool thread comes back as an answer, but this worker is done for all the same.
        const failure = bindings.lastCrash();
        return failure ? { kind: "crashed", failure } : { kind: "answer", answer };
      }
    }
  }

  function explain(cause: unknown): Failure {
    if (cause instanceof ReadersTrap) return { code: cause.code, message: cause.message };
    try {
      return bindings.lastCrash() ?? crash(cause);
    } catch {
      // The module never loaded, or is too damaged to give its own account.
      return crash(cause);
    }
  }

  self.onmessage = ({ data }: MessageEvent<Request>) => {
    reply(data).then(post, (cause) => post({ kind: "crashed", failure: explain(cause) }));
  };
}

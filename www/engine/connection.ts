// The page's side of the protocol: one worker, from its start to its end.

import { crash, EngineError, isFatal } from "./failure";
import type { Answer, Defaults, Failure, Progress } from "./generated/types";
import type { Call, Message, Reply, Request } from "./protocol";

/** Beyond this, more threads cost memory and start-up time for little gain. */
const MOST_THREADS = 16;
/** wasm-bindgen-rayon waits for ever on a pool thread that the browser refuses to start. */
const POOL_PATIENCE_MS = 20_000;

export interface Connection {
  readonly threads: number;
  readonly defaults: Defaults;
  readonly alive: boolean;
  /** Rejects with an EngineError if the worker crashes or is ended. */
  run(call: Call, onProgress: (progress: Progress) => void): Promise<Answer>;
  freshSeed(): Promise<number>;
  /** Takes one short step of the warm-up, and says whether it was the last. */
  warm(): Promise<boolean>;
  /** Asks the running job to stop. False if this worker cannot be asked. */
  requestStop(): boolean;
  end(): void;
}

async function connect(worker: Worker, threads: number): Promise<Connection> {
  let alive = true;
  let waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let listener: ((progress: Progress) => void) | undefined;

  function end(failure: Failure = crash("it did not answer in time")): void {
    alive = false;
    clearTimeout(timer);
    worker.onmessage = null;
    worker.terminate();
    waiting?.reject(new EngineError(failure));
  }

  function ask<Kind extends Reply["kind"]>(request: Request) {
    return new Promise<Reply>((resolve, reject) => {
      waiting = { resolve, reject };
      worker.postMessage(request);
    }) as Promise<Extract<Reply, { kind: Kind }>>;
  }

  worker.onerror = (event) => {
    event.preventDefault();
    end(crash(event.message ?? "its script could not be loaded"));
  };
  worker.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data.kind === "progress") listener?.(data.progress);
    else if (data.kind === "loaded") timer = setTimeout(() => end(), POOL_PATIENCE_MS);
    else if (data.kind === "crashed") end(data.failure);
    else waiting?.resolve(data);
  };

  const { defaults, stopFlag } = await ask<"started">({ kind: "start", threads });
  clearTimeout(timer);

  return {
    threads,
    defaults,
    get alive() {
      return alive;
    },
    async run(call, onProgress) {
      if (stopFlag) Atomics.store(stopFlag, 0, 0);
      listener = onProgress;
      const { answer } = await ask<"answer">({ kind: "run", ...call });
      if ("failure" in answer && isFatal(answer.failure)) end();
      return answer;
    },
    freshSeed: async () => (await ask<"seed">({ kind: "seed" })).seed,
    async warm() {
      if (stopFlag) Atomics.store(stopFlag, 0, 0);
      return (await ask<"warmed">({ kind: "warm" })).isDone;
    },
    requestStop() {
      if (stopFlag) Atomics.store(stopFlag, 0, 1);
      return stopFlag !== null;
    },
    end: () => end(),
  };
}

export async function connectSingle(): Promise<Connection> {
  return connect(new Worker(new URL("./single.worker.ts", import.meta.url), { type: "module" }), 1);
}

/** Threads where the page may share memory and the pool starts; otherwise one thread. */
export async function connectBest({ mostThreads = MOST_THREADS } = {}): Promise<Connection> {
  // The single file carries only the one-thread build.
  if (import.meta.env.MODE === "one-file" || !globalThis.crossOriginIsolated)
    return connectSingle();
  const worker = new Worker(new URL("./threads.worker.ts", import.meta.url), { type: "module" });
  const threads = Math.min(navigator.hardwareConcurrency || 1, mostThreads);
  return connect(worker, threads).catch(connectSingle);
}

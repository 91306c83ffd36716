// A thread of Node's in the shape of a web worker. The library's build starts the engine's script with it.

import { Worker as Thread } from "node:worker_threads";
import type { Message, Request } from "./protocol";

/** A File arrives in another thread as a Blob, so its name travels beside it. */
const PRELUDE = `
  const { parentPort } = require("node:worker_threads");
  globalThis.self = globalThis;
  self.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on("message", ({ name, ...data }) =>
    self.onmessage({ data: data.file ? { ...data, file: new File([data.file], name) } : data }));
`;

export function startWorker(script: string) {
  const thread = new Thread(PRELUDE + script, { eval: true, execArgv: [] });
  const worker = {
    onmessage: null as ((event: { data: Message }) => void) | null,
    onerror: null as ((event: { message: string; preventDefault(): void }) => void) | null,
    postMessage(request: Request): void {
      thread.ref();
      thread.postMessage(
        request.kind === "run" ? { ...request, name: request.file.name } : request,
      );
    },
    terminate: () => thread.terminate(),
  };
  thread.on("error", ({ message }: Error) => worker.onerror?.({ message, preventDefault() {} }));
  thread.on("message", (data: Message) => {
    // An idle engine must not keep a script from ending.
    if (data.kind !== "progress") thread.unref();
    worker.onmessage?.({ data });
  });
  return worker;
}

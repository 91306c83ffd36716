import type { Arrangement } from "../../state/document/store";
import type { LayoutRequest } from "./request";

let idle: Worker | undefined;

/** Lays out off the page's thread, since hundreds of nodes take seconds. Never settles if aborted. */
export function arrangeInBackground(
  request: LayoutRequest,
  signal: AbortSignal,
): Promise<Arrangement> {
  const worker =
    idle ?? new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
  idle = undefined;
  const abandon = () => worker.terminate();
  signal.addEventListener("abort", abandon);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Arrangement>) => {
      signal.removeEventListener("abort", abandon);
      idle?.terminate();
      idle = worker;
      resolve(data);
    };
    worker.onerror = (event) => {
      abandon();
      reject(new Error(event.message ?? "The layout script could not be loaded."));
    };
    worker.postMessage(request);
  });
}

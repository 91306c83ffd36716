// Shows any quick job that turns out to be slow, and lets it be stopped.

import type { Engine, Progress } from "../../engine/index";
import { following } from "../../engine/lanes";
import { useJobs } from "./store";

/** Work that ends in a blink needs no notice. */
const BLINK_MS = 200;

let keys = 0;

/** A caller who listens to a job's progress shows it. Aborting any job here abandons it. */
export function shownWhenSlow(run: Engine["run"]): Engine["run"] {
  return async (job, file, options = {}) => {
    if (options.onProgress) return run(job, file, { ...options, abandon: true });
    const [key, controller] = [keys++, following(options.signal)];
    const stop = () => controller.abort();
    let [progress, shown]: [Progress | null, boolean] = [null, false];
    const update = () =>
      useJobs.setState(({ slowJobs }) => {
        const others = slowJobs.filter((other) => other.key !== key);
        const all = shown ? [...others, { key, progress, stop }] : others;
        return { slowJobs: all.sort((a, b) => a.key - b.key) };
      });
    const timer = setTimeout(() => {
      shown = true;
      update();
    }, BLINK_MS);
    const onProgress = (latest: Progress) => {
      progress = latest;
      if (shown) update();
    };
    try {
      return await run(job, file, { signal: controller.signal, abandon: true, onProgress });
    } finally {
      clearTimeout(timer);
      if (shown) {
        shown = false;
        update();
      }
    }
  };
}

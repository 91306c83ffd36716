// The page's one engine.

import { type Engine, EngineError } from "../../engine/index";
import { createLanes, type Lanes } from "../../engine/lanes";
import { AbsentFile } from "../document/absentFile";
import { shownWhenSlow } from "./quickJobs";
import { useJobs } from "./store";

/** A job needs a file, even one that does not read it. */
export const NO_FILE = new File([], "");

let starting: Promise<Lanes> | undefined;

/** One check for every action, since an empty stand-in would get a misleading refusal. */
function refusingAbsentTables(inner: Engine, run = inner.run): Engine {
  return {
    ...inner,
    get threads() {
      return inner.threads;
    },
    run(job, file, options) {
      if (!(file instanceof AbsentFile)) return run(job, file, options);
      const message = `This needs the table, which was not kept. Supply ${file.name} again first.`;
      return Promise.reject(new EngineError({ code: "absent-table", message }));
    },
  };
}

async function start(): Promise<Lanes> {
  const { long, quick, background, ...rest } = await createLanes();
  useJobs.setState({ threads: long.threads, defaults: long.defaults });
  return {
    ...rest,
    long: refusingAbsentTables(long),
    quick: refusingAbsentTables(quick, shownWhenSlow(quick.run)),
    background: refusingAbsentTables(background, shownWhenSlow(background.run)),
  };
}

export function lanes(): Promise<Lanes> {
  starting ??= start().catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/** For quick work, whose answer is not kept as a result. Long work goes through the runner. */
export async function engine(): Promise<Engine> {
  return (await lanes()).quick;
}

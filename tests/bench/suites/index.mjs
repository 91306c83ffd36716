// The suites, in the order in which they run. Each exports a `title`, and a `run(bench)` that
// resolves to blocks of Markdown; context.mjs defines `bench`. To add one, list it here.

import * as against from "./against.mjs";
import * as beyond from "./beyond.mjs";
import * as classes from "./classes.mjs";
import * as cores from "./cores.mjs";
import * as designs from "./designs.mjs";
import * as exact from "./exact.mjs";
import * as gaps from "./gaps.mjs";
import * as growth from "./growth.mjs";
import * as hidden from "./hidden.mjs";
import * as inference from "./inference.mjs";
import * as local from "./local.mjs";
import * as memory from "./memory.mjs";
import * as numbers from "./numbers.mjs";
import * as order from "./order.mjs";
import * as shapes from "./shapes.mjs";
import * as stop from "./stop.mjs";
import * as studies from "./studies.mjs";
import * as threads from "./threads.mjs";
import * as unlimited from "./unlimited.mjs";
import * as visit from "./visit.mjs";
import * as waiting from "./waiting.mjs";
import * as wide from "./wide.mjs";

export const SUITES = {
  visit,
  exact,
  unlimited,
  local,
  classes,
  numbers,
  shapes,
  designs,
  hidden,
  gaps,
  waiting,
  studies,
  inference,
  threads,
  cores,
  growth,
  stop,
  memory,
  order,
  beyond,
  wide,
  against,
};

// The benchmark's command line.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { SUITES } from "./suites/index.mjs";
import { TARGETS } from "./targets/names.mjs";

const HELP = `Usage: DAGSMITH_CORPUS=FOLDER npm run bench -- [options]

  --only A,B       suites: ${Object.keys(SUITES).join(", ")}
  --against COMMIT  builds that commit, and times it in turns with this build, in about five minutes
  --match REGEX    cases whose name matches, such as "letter|votes/8"
  --targets A,B    ${TARGETS.join(", ")} (default: each suite's own)
  --threads N      for browser-threads and native (default: every core)
  --repeats N      runs to take the median of (3); a run over 3 s is not repeated
  --time-limit S   seconds for one run, in place of each suite's own
  --work-rate X    units of work that order gets for each second of its budget (0.45)
  --peer-cap S     seconds for one run of a peer (10; 60 for GOBNILP)
  --no-peers       use the peers' recorded figures
  --no-build       use dist/ and target/release as they are

GOBNILP names a GOBNILP binary to time, and CHROMIUM the browser.
Tables and raw runs are written under target/bench.`;

const text = { type: "string" };
const flag = { type: "boolean" };
const FLAGS = {
  only: text,
  against: text,
  match: text,
  targets: text,
  threads: text,
  repeats: text,
  "time-limit": text,
  "work-rate": text,
  "peer-cap": text,
  "no-peers": flag,
  "no-build": flag,
  help: flag,
};

function corpusFolder() {
  const folder = process.env.DAGSMITH_CORPUS;
  const needed = "the folder that holds csv/, networks/ and reference/";
  if (!folder) throw new Error(`DAGSMITH_CORPUS is not set. Set it to ${needed}.`);
  if (!existsSync(join(folder, "reference", "optima.json"))) {
    throw new Error(`${folder} has no reference/optima.json. Set DAGSMITH_CORPUS to ${needed}.`);
  }
  return resolve(folder);
}

function interpret(values) {
  function list(name, known) {
    const chosen = values[name]?.split(",");
    const unknown = chosen?.find((item) => !known.includes(item));
    if (unknown === undefined) return chosen;
    throw new Error(`--${name} takes ${known.join(", ")}, not "${unknown}".`);
  }
  function positive(name, { whole = false } = {}) {
    if (values[name] === undefined) return undefined;
    const value = Number(values[name]);
    if (value > 0 && (whole ? Number.isInteger(value) : Number.isFinite(value))) return value;
    throw new Error(`--${name} takes a positive ${whole ? "whole " : ""}number.`);
  }
  return {
    suites:
      list("only", Object.keys(SUITES)) ?? (values.against ? ["against"] : Object.keys(SUITES)),
    against: values.against,
    match: new RegExp(values.match ?? ""),
    targets: list("targets", TARGETS),
    threads: positive("threads", { whole: true }) ?? availableParallelism(),
    repeats: positive("repeats", { whole: true }) ?? 3,
    timeLimit: positive("time-limit"),
    workRate: positive("work-rate") ?? 0.45,
    peerCap: positive("peer-cap"),
    peers: !values["no-peers"],
    build: !values["no-build"],
    corpus: corpusFolder(),
  };
}

/** Ends the process on `--help` or a mistake. */
export function readOptions(args) {
  try {
    const { values } = parseArgs({ args, options: FLAGS });
    if (!values.help) return { ...interpret(values), args };
    console.log(HELP);
    process.exit(0);
  } catch (error) {
    console.error(`${error.message}\nSee npm run bench -- --help`);
    process.exit(2);
  }
}

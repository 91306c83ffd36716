// The corpus's tables and reference answers, and the jobs made from them.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const SCORE_TOLERANCE = 1e-9;

export function openCorpus(folder) {
  const read = (...path) => readFileSync(join(folder, ...path), "utf8");
  return {
    table: (dataset) => join(folder, "csv", `${dataset}.csv`),
    file: (part, dataset) => join(folder, part, `${dataset}.csv`),
    real: (name) => join(folder, "real", name),
    truths: (part) =>
      JSON.parse(read(part, "truth.json")).cases.map((one) => ({ ...one, name: one.dataset })),
    network: (name) => read("networks", `${name}.bif`),
    networkFile: (name) => join(folder, "networks", `${name}.bif`),
    reference: (name) => JSON.parse(read("reference", `${name}.json`)).cases,
  };
}

/** What `--match` sees: "votes/8", or "zoo/2 ess 10". */
export function caseName({ name, dataset, maxParents, ess = 1 }) {
  return name ?? `${dataset}/${maxParents}${ess === 1 ? "" : ` ess ${ess}`}`;
}

export function learnJob(algorithm, { maxParents, ess = 1 }, more = {}) {
  return { task: "learn", algorithm, maxParents, score: { name: "bdeu", ess }, ...more };
}

export const atLeast = (score, goal) => score >= goal - SCORE_TOLERANCE * Math.abs(goal);
export const sameScore = (a, b) => atLeast(a, b) && atLeast(b, a);

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seconds, table, verdict } from "../markdown.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "jobs made of many runs";

const allProved = (parts) => parts.every(({ status }) => status === "optimal");

/** The 812 rows of agaricus on which the reference cross-validates. */
function agaricusSample(bench) {
  const chosen = bench.corpus
    .reference("crossval")
    .find(
      ({ rows, variant, selection }) => rows === 812 && variant + selection === "as-isshuffled",
    );
  const [header, ...lines] = readFileSync(bench.corpus.table("agaricus"), "utf8").split("\n");
  const file = join(bench.scratch, "agaricus_812.csv");
  writeFileSync(file, [header, ...chosen.row_index.map((row) => lines[row])].join("\n"));
  return file;
}

/** The first columns of some rows of alarm, with their header. */
function alarmColumns(bench, name, columns = 20) {
  const lines = readFileSync(bench.corpus.table(name), "utf8").trim().split("\n");
  return lines.map((line) => line.split(",").slice(0, columns).join());
}

function alarmSample(bench) {
  const file = join(bench.scratch, "alarm_20.csv");
  writeFileSync(file, alarmColumns(bench, "alarm_1000").join("\n"));
  return file;
}

function prediction(bench, copies) {
  const [header, ...rows] = alarmColumns(bench, "alarm_10000");
  const newRows = [header, ...Array(copies).fill(rows).flat()].join("\n");
  return { task: "predict", target: header.split(",")[5], ...(copies && { newRows, folds: 0 }) };
}

/** 2,500 rows of 25 columns of alarm, and a group that has a third of them. */
function groupedSample(bench) {
  const file = join(bench.scratch, "alarm_groups.csv");
  const lines = alarmColumns(bench, "alarm_10000", 25).slice(0, 2501);
  writeFileSync(
    file,
    lines.map((line, row) => `${line},${row ? row % 3 === 0 : "group"}`).join("\n"),
  );
  return file;
}

const CASES = [
  {
    name: "compare-groups: 200 permutations, 2,500 rows of 25 variables",
    file: groupedSample,
    job: { task: "compare-groups", by: "group" },
    goal: 20,
    sound: ({ permutations }) => permutations === 200,
  },
  {
    name: "arc-posterior: exact, zoo, 17 variables",
    file: (bench) => bench.corpus.table("zoo"),
    job: { task: "arc-posterior", method: "exact" },
    goal: 5,
    sound: ({ method }) => method === "exact",
  },
  {
    name: "arc-posterior: sample, alarm_1000, 37 variables",
    file: (bench) => bench.corpus.table("alarm_1000"),
    job: { task: "arc-posterior", method: "sample" },
    goal: 10,
    sound: ({ convergence }) => convergence.converged,
  },
  {
    name: "near-best: votes",
    file: (bench) => bench.corpus.table("votes"),
    job: { task: "near-best" },
    goal: 2,
    sound: ({ complete }) => complete,
  },
  {
    name: "predict: ten folds, 1,000 rows of 20 variables",
    file: alarmSample,
    job: (bench) => prediction(bench, 0),
    goal: 2,
    sound: ({ folds, stoppedSearches }) => folds === 10 && stoppedSearches === 0,
  },
  {
    name: "predict: 100,000 new rows of 20 variables",
    file: alarmSample,
    job: (bench) => prediction(bench, 10),
    goal: 2,
    sound: ({ rows }) => rows.length === 100_000,
  },
  {
    name: "compare: eight strategies, ten folds, votes",
    file: (bench) => bench.corpus.table("votes"),
    job: { task: "compare" },
    goal: 4,
    sound: ({ strategies }) => allProved(strategies.filter(({ name }) => name.startsWith("opt"))),
  },
  {
    name: "compare: opt8, ten folds, 812 rows of agaricus",
    file: agaricusSample,
    job: { task: "compare", strategies: [{ maxParents: 8 }], shuffle: false },
    goal: 60,
    sound: ({ strategies }) => allProved(strategies),
  },
  {
    name: "prior-sweep: 40 points, votes, limit 8",
    file: (bench) => bench.corpus.table("votes"),
    job: { task: "prior-sweep", maxParents: 8 },
    goal: 3,
    sound: ({ points }) => allProved(points),
  },
  {
    name: "arc-strength: 200 tabu replicates, alarm_1000",
    file: (bench) => bench.corpus.table("alarm_1000"),
    job: { task: "arc-strength", algorithm: "tabu", replicates: 200 },
    goal: 3,
    sound: ({ stoppedReplicates }) => stoppedReplicates === 0,
  },
];

export async function run(bench) {
  const rows = [];
  for (const { name, file, job, goal, sound } of bench.choose(CASES)) {
    for (const target of bench.targets([MAIN])) {
      const fields = typeof job === "function" ? job(bench) : job;
      const { report, seconds: taken } = await bench.measure(target, fields, file(bench));
      const done = report?.status === "finished" && sound(report);
      const shown = done ? seconds(taken) : "not all proved";
      rows.push(verdict(`${name}, ${target}: under ${goal} s`, shown, done && taken < goal));
    }
  }
  return [table(rows)];
}

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/steps.mjs";
import { seconds, table, times, verdict } from "../markdown.mjs";
import { writeNumbers } from "../sample.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "what a person waits for: gaps, intervals, reading and groups";

const ONE_THREAD = { threads: 1 };

/** Sampled numbers, with the columns that `isCategory` picks cut into three. */
function sampled(bench, columns, rows, isCategory = () => false) {
  const file = join(bench.scratch, `waiting_${columns}_${rows}.csv`);
  writeNumbers(columns, rows, file);
  const [header, ...lines] = readFileSync(file, "utf8").trim().split("\n");
  const cell = (text, at) =>
    isCategory(at) ? "abc"[Number(text > -0.25) + Number(text > 0.25)] : text;
  writeFileSync(file, [header, ...lines.map((line) => line.split(",").map(cell))].join("\n"));
  return file;
}

function ratio(goal, [slow, quick], most) {
  const measured = `${times(slow / quick)}: ${seconds(slow)} s against ${seconds(quick)}`;
  return verdict(`${goal}: at most ${most}x`, measured, slow / quick <= most);
}

async function gaps(bench) {
  const took = [];
  for (const missing of ["em", "drop"]) {
    const job = { task: "predict", target: "A16", prepare: { missing } };
    took.push((await bench.measure("native", job, bench.corpus.real("credit.tsv"))).seconds);
  }
  return ratio("predict on credit, gaps estimated against dropped", took, 5);
}

/** With as many draws as the page takes. The time includes fitting the network. */
async function whatIf(bench, name, file, evidence, replicates) {
  const learning = { task: "learn", algorithm: "tabu", prepare: {} };
  const { arcs } = (await bench.measure("native", learning, file, { repeats: 1 })).report;
  const job = { task: "query", prepare: {}, arcs, evidence, replicates };
  const { seconds: took } = await bench.measure(MAIN, job, file);
  return verdict(`What if with intervals on ${name}: 2 s`, seconds(took), took <= 2);
}

async function reading(bench) {
  const file = sampled(bench, 50, 200_000);
  const ours = await bench.measure("native", { task: "inspect", prepare: {} }, file, ONE_THREAD);
  const peer = await bench.measurePeer("polars", { file, algorithm: "read", maxParents: 0 });
  return ratio("inspect of 200,000 x 50 against polars", [ours.seconds, peer?.seconds], 2.5);
}

async function groups(bench) {
  const took = [];
  for (const columns of [200, 20]) {
    const file = sampled(bench, columns + 1, 1000, (at) => at % 2 === 0);
    const job = { task: "compare-groups", by: "x0", prepare: {} };
    took.push((await bench.measure(MAIN, job, file)).seconds);
  }
  return ratio("compare-groups on 200 columns against 20", took, 25);
}

const PENGUINS = join(root, "www/features/data/examples/penguins.csv");
const CASES = [
  { name: "gaps", measure: gaps },
  {
    name: "penguins",
    measure: (bench) => whatIf(bench, "Penguins", PENGUINS, { Sex: "MALE" }, 40),
  },
  {
    name: "mixed",
    measure: (bench) =>
      whatIf(
        bench,
        "20,000 x 20 mixed",
        sampled(bench, 20, 20_000, (at) => at % 3 === 1),
        { x19: "a" },
        80,
      ),
  },
  { name: "reading", measure: reading },
  { name: "groups", measure: groups },
];

export async function run(bench) {
  const rows = [];
  for (const { measure } of bench.choose(CASES)) rows.push(await measure(bench));
  return [table(rows)];
}

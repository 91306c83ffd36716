import { existsSync } from "node:fs";
import { join } from "node:path";
import { atLeast } from "../corpus.mjs";
import { seconds, table, times, verdict } from "../markdown.mjs";
import { writeNumbers } from "../sample.mjs";
import { geometricMean, sum } from "../statistics.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "numbers that are kept, beside FLOP and bnlearn";

const prepare = { numbers: "keep" };
const RESTARTS = 20;
/** As FLOP scores, and with a limit that does not bind. */
const LIKE_FLOP = { prepare, score: { name: "bic-g", penalty: 2 }, maxParents: 12 };
const WORKS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2];

async function scoreOf(bench, arcs, file) {
  const job = { task: "score", arcs, ...LIKE_FLOP };
  return (await bench.measure("native", job, file, { repeats: 1 })).report?.score;
}

/** The time of `order` with the least of `WORKS` at which it scores `goal`. */
async function timeToReach(bench, goal, file) {
  for (const work of WORKS) {
    const job = { task: "learn", algorithm: "order", work, ...LIKE_FLOP };
    const { report } = await bench.measure("native", job, file, { repeats: 1 });
    if (atLeast(report?.score, goal)) return (await bench.measure(MAIN, job, file)).seconds;
  }
  return Number.NaN;
}

async function compare(bench, { dataset, truth, categorical }) {
  const file = bench.corpus.file("numeric", dataset);
  const job = { task: "learn", prepare, timeLimit: bench.timeLimit(10) };
  const { report, seconds: took } = await bench.measure(MAIN, job, file, { repeats: 1 });
  const shd = (arcs) => bench.shd(arcs, truth, report?.variables, file);
  const found = { dataset, report, took, ours: await shd(report?.arcs) };
  if (categorical.length > 0) return found;
  const task = { file, maxParents: LIKE_FLOP.maxParents };
  const flop = await bench.measurePeer("flop", { ...task, algorithm: RESTARTS });
  const bnlearn = await bench.measurePeer("bnlearn", { ...task, algorithm: "tabu-numbers" });
  const tabu = { task: "learn", algorithm: "tabu", ...LIKE_FLOP, score: { name: "bic-g" } };
  return {
    ...found,
    flop: flop?.arcs && { seconds: flop.seconds, shd: await shd(flop.arcs) },
    bnlearn: bnlearn?.arcs && { seconds: bnlearn.seconds, shd: await shd(bnlearn.arcs) },
    order: flop?.arcs && (await timeToReach(bench, await scoreOf(bench, flop.arcs, file), file)),
    tabu: (await bench.measure(MAIN, tabu, file)).seconds,
  };
}

function rowOf({ dataset, report, took, ours, flop, bnlearn, order, tabu }) {
  return {
    Table: dataset,
    Default: `${seconds(took)}, ${report?.status} at limit ${report?.settings.maxParents}`,
    SHD: ours,
    "FLOP's SHD": flop?.shd,
    "bnlearn's SHD": bnlearn?.shd,
    FLOP: seconds(flop?.seconds),
    "order to its score": seconds(order),
    bnlearn: seconds(bnlearn?.seconds),
    tabu: seconds(tabu),
  };
}

function goals(results) {
  const [withFlop, withBnlearn] = ["flop", "bnlearn"].map((peer) =>
    results.filter((one) => one[peer]),
  );
  const errors = sum(withFlop.map(({ ours }) => ours)) / sum(withFlop.map(({ flop }) => flop.shd));
  const slowest = Math.max(...withFlop.map(({ order, flop }) => order / flop.seconds));
  const speedup = geometricMean(withBnlearn.map(({ bnlearn, tabu }) => bnlearn.seconds / tabu));
  const ran = withFlop.length && 1;
  return [
    verdict("SHD at most 1.1x FLOP's", times(errors), errors <= 1.1, { ran }),
    verdict("order reaches FLOP's score in its time", times(slowest), slowest <= 1, { ran }),
    verdict("tabu 10x bnlearn", times(speedup), speedup >= 10, { ran: withBnlearn.length && 1 }),
  ];
}

/** Reading includes the covariance, so both steps are given. */
async function million(bench) {
  const file = join(bench.scratch, "numbers.csv");
  if (!existsSync(file)) writeNumbers(50, 1_000_000, file);
  const rows = [];
  for (const job of [{ task: "inspect" }, { task: "learn", algorithm: "tabu" }]) {
    const result = await bench.measure(MAIN, { ...job, prepare, timeLimit: 120 }, file, {
      repeats: 1,
    });
    const phases = result.phases?.map(({ phase, at }) => `${phase} from ${seconds(at)}`);
    rows.push({
      "1,000,000 x 50": job.task,
      Seconds: seconds(result.seconds),
      Phases: phases?.join("; "),
    });
  }
  return table(rows);
}

export async function run(bench) {
  const known = bench.corpus.reference("numeric").filter(({ truth }) => truth);
  const results = [];
  for (const item of bench.choose(known.map((one) => ({ ...one, name: one.dataset })))) {
    results.push(await compare(bench, item));
  }
  const blocks = [
    `FLOP runs natively, with ${RESTARTS} restarts.`,
    table(results.map(rowOf)),
    table(goals(results)),
  ];
  return bench.choose([{ name: "million" }]).length > 0
    ? [...blocks, await million(bench)]
    : blocks;
}

import { caseName, learnJob } from "../corpus.mjs";
import * as show from "../markdown.mjs";
import { recorded } from "../peers/recorded.mjs";
import { geometricMean } from "../statistics.mjs";
import { MAIN, TARGETS } from "../targets/names.mjs";

export const title = "local search and trees, beside bnlearn and pyAgrum";

const DATASETS = [
  "alarm_10000",
  "hailfinder_10000",
  "letter",
  "kr-vs-kp",
  "spambase",
  "andes_10000",
  "pigs_5000",
];
const PEERS = { tabu: ["bnlearn", "pyagrum"], mmhc: ["bnlearn"], "chow-liu": ["bnlearn"] };

async function peerOf(bench, name, algorithm, item) {
  const file = bench.corpus.table(item.dataset);
  const earlier = recorded(bench.corpus, name, algorithm, item);
  const task = { file, algorithm, maxParents: item.maxParents, expectedSeconds: earlier?.seconds };
  const live = await bench.measurePeer(name, task);
  if (!live || live.error) return earlier ?? live;
  if (!live.arcs) return live;
  const job = { task: "score", arcs: live.arcs };
  const { report } = await bench.measure(bench.targets()[0], job, file, { repeats: 1 });
  return { ...live, score: report?.score };
}

async function compare(bench, algorithm, item) {
  const row = { Case: caseName(item) };
  const peers = {};
  for (const name of PEERS[algorithm]) {
    peers[name] = await peerOf(bench, name, algorithm, item);
    row[name] = show.peerSeconds(peers[name]);
    row[`${name} score`] = show.score(peers[name]?.score);
  }
  const timed = Object.values(peers).filter((peer) => peer?.seconds);
  const [fastest] = timed.sort((a, b) => a.seconds - b.seconds);
  const job = learnJob(algorithm, item, { timeLimit: bench.timeLimit() });
  const speedups = {};
  let gap;
  for (const target of bench.targets(TARGETS)) {
    const result = await bench.measure(target, job, bench.corpus.table(item.dataset));
    const finished = result.report?.status === "heuristic";
    if (fastest) speedups[target] = finished ? fastest.seconds / result.seconds : Number.NaN;
    const ratio = `${fastest?.capped ? "> " : ""}${show.times(speedups[target])}`;
    row[target] = finished ? `${show.seconds(result.seconds)} (${ratio})` : show.status(result);
    row[`${target} MB`] = show.megabytes(result.peakMb);
    row.Score ??= show.score(result.report?.score);
    const theirs = peers.bnlearn?.score;
    if (target === MAIN && theirs) gap = (result.report?.score - theirs) / Math.abs(theirs);
  }
  return { row: { ...row, "Against bnlearn": show.percent(gap) }, speedups, gap };
}

const defined = (values) => values.filter((value) => value !== undefined);
const speedupsOn = (target, results) => defined(results.map(({ speedups }) => speedups[target]));

function goals(algorithm, results) {
  const scope = ({ length }) => ({ ran: length, of: DATASETS.length });
  const speedups = speedupsOn(MAIN, results);
  const mean = geometricMean(speedups);
  const peer = algorithm === "tabu" ? "the faster peer" : "bnlearn";
  const goal = `Geometric mean 10x ${peer}`;
  const first = show.verdict(goal, show.times(mean), mean >= 10, scope(speedups));
  if (algorithm !== "tabu") return [first];
  const gaps = defined(results.map(({ gap }) => gap));
  const [least, worst] = [Math.min(...speedups), Math.min(...gaps)];
  return [
    first,
    show.verdict("None under 3x", show.times(least), least >= 3, scope(speedups)),
    show.verdict("No score below bnlearn's", show.percent(worst), worst >= -1e-9, scope(gaps)),
  ];
}

export async function run(bench) {
  const blocks = ["A peer that was cut off counts with the cap as its time."];
  for (const algorithm of Object.keys(PEERS)) {
    const cases = DATASETS.map((dataset) => ({
      name: `${algorithm} ${dataset}/8`,
      dataset,
      maxParents: 8,
    }));
    const results = [];
    for (const item of bench.choose(cases)) results.push(await compare(bench, algorithm, item));
    if (results.length === 0) continue;
    const means = { Case: "Geometric mean" };
    for (const target of bench.targets(TARGETS)) {
      means[target] = show.times(geometricMean(speedupsOn(target, results)));
    }
    const rows = [...results.map(({ row }) => row), means];
    blocks.push(`### ${algorithm}`, show.table(rows), show.table(goals(algorithm, results)));
  }
  return blocks;
}

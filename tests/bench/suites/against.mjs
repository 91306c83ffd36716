import { caseName, learnJob } from "../corpus.mjs";
import { siteOf } from "../earlier.mjs";
import { seconds, table, times, verdict } from "../markdown.mjs";
import { geometricMean, medianRun } from "../statistics.mjs";
import { openBrowser } from "../targets/browser.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "this build and an earlier commit's, in turns";

const MOST_SLOWDOWN = 1.2;
const OTHERS = [
  { dataset: "flag", maxParents: 2, algorithm: "exact" },
  { dataset: "alarm_10000", maxParents: 8, algorithm: "tabu" },
  { dataset: "alarm_10000", maxParents: 8, algorithm: "mmhc" },
];

async function inTurns(bench, earlier, item) {
  const { algorithm = "exact", dataset } = item;
  const job = learnJob(algorithm, item, { prepare: { asIs: true } });
  const call = { job, file: bench.corpus.table(dataset), threads: bench.options.threads };
  const runs = [[], []];
  for (let round = 0; round < bench.options.repeats; round++) {
    for (const side of round % 2 ? [1, 0] : [0, 1])
      runs[side].push(await [earlier, bench.browser][side].run(MAIN, call));
  }
  bench.raw.push({ job, table: dataset, earlier: runs[0], runs: runs[1] });
  const [before, now] = runs.map(medianRun);
  if (before.report.status === "optimal" && now.report.status !== "optimal")
    bench.fault(`${caseName(item)} is no longer proved`);
  return { item, algorithm, before: before.seconds, now: now.seconds };
}

export async function run(bench) {
  const { against } = bench.options;
  if (!against) return [];
  const earlier = await openBrowser(siteOf(against));
  const slow = bench.corpus.reference("optima").filter(({ peerSeconds }) => peerSeconds >= 1);
  const results = [];
  try {
    for (const item of bench.choose([...slow, ...OTHERS]))
      results.push(await inTurns(bench, earlier, item));
  } finally {
    await earlier.close();
  }
  const ratios = results
    .filter((one) => one.algorithm === "exact")
    .map((one) => one.now / one.before);
  const [mean, worst] = [geometricMean(ratios), Math.max(...ratios)];
  return [
    table(
      results.map(({ item, algorithm, before, now }) => ({
        Case: `${caseName(item)} ${algorithm}`,
        [against]: seconds(before),
        "This build": seconds(now),
        Ratio: times(now / before),
      })),
    ),
    table([
      verdict("Exact search no slower, as a geometric mean", times(mean), mean <= 1),
      verdict(`No case over ${MOST_SLOWDOWN}x`, times(worst), worst <= MOST_SLOWDOWN),
    ]),
  ];
}

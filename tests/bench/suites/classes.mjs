import * as show from "../markdown.mjs";
import { geometricMean } from "../statistics.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "PC beside bnlearn, and GES beside causal-learn";

const DATASETS = ["asia_10000", "alarm_10000", "insurance_10000", "votes"];
const PEERS = { pc: "bnlearn", ges: "causalLearn" };

export async function run(bench) {
  const blocks = ["A peer that was cut off counts with the cap as its time."];
  for (const [algorithm, peer] of Object.entries(PEERS)) {
    const [rows, speedups] = [[], []];
    for (const { dataset } of bench.choose(
      DATASETS.map((dataset) => ({ name: `${algorithm} ${dataset}`, dataset })),
    )) {
      const file = bench.corpus.table(dataset);
      const theirs = await bench.measurePeer(peer, { file, algorithm, maxParents: 8 });
      const row = { Table: dataset, [peer]: show.peerSeconds(theirs) };
      for (const target of bench.targets([MAIN, "native"])) {
        const { seconds } = await bench.measure(
          target,
          { task: "learn", algorithm, maxParents: 8 },
          file,
        );
        row[target] = `${show.seconds(seconds)} (${show.times(theirs?.seconds / seconds)})`;
        if (target === MAIN) speedups.push(theirs?.seconds / seconds);
      }
      rows.push(row);
    }
    if (rows.length === 0) continue;
    const mean = geometricMean(speedups);
    blocks.push(
      `### ${algorithm}`,
      show.table(rows),
      show.table([show.verdict(`Geometric mean 10x ${peer}`, show.times(mean), mean >= 10)]),
    );
  }
  return blocks;
}

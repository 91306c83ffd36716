import { seconds, table, times, verdict } from "../markdown.mjs";
import { sum } from "../statistics.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "hidden common causes, beside causal-learn's FCI";

/** An edge that one graph lacks counts as two. */
function wrongMarks(found = [], truth) {
  const [ours, real] = [found, truth].map(
    (pag) =>
      new Map(
        pag.flatMap(({ between: [a, b], marks }) => [
          [`${a} ${b}`, marks[0]],
          [`${b} ${a}`, marks[1]],
        ]),
      ),
  );
  const ends = new Set([...ours.keys(), ...real.keys()]);
  return [...ends].filter((end) => ours.get(end) !== real.get(end)).length;
}

async function measure(bench, { dataset, pag: truth }) {
  const file = bench.corpus.file("designs", dataset);
  const ours = async (target, score) => {
    const job = { task: "learn", algorithm: "fci", prepare: {}, score };
    const { report, seconds } = await bench.measure(target, job, file);
    return { seconds, wrong: wrongMarks(report?.pag, truth) };
  };
  const peer = await bench.measurePeer("causalLearn", { file, algorithm: "fci", maxParents: 0 });
  return {
    dataset,
    peer: peer?.pag && { seconds: peer.seconds, wrong: wrongMarks(peer.pag, truth) },
    usual: await ours(MAIN),
    native: await ours("native"),
    straight: await ours(MAIN, { name: "bic-g" }),
  };
}

export async function run(bench) {
  const results = [];
  const cases = bench.corpus.truths("designs").filter(({ kind }) => kind === "hidden");
  for (const one of bench.choose(cases)) results.push(await measure(bench, one));
  const timed = results.filter(({ peer }) => peer);
  const total = (who, what) => sum(timed.map((one) => one[who][what]));
  const [share, speedup] = [
    total("usual", "wrong") / total("peer", "wrong"),
    total("peer", "seconds") / total("usual", "seconds"),
  ];
  const ran = timed.length && 1;
  return [
    table(
      results.map(({ dataset, usual, native, straight, peer }) => ({
        Table: dataset,
        "Wrong marks": usual.wrong,
        Seconds: seconds(usual.seconds),
        Native: seconds(native.seconds),
        "Marks under bic-g": straight.wrong,
        "Seconds under bic-g": seconds(straight.seconds),
        "causal-learn's marks": peer?.wrong,
        "causal-learn's seconds": seconds(peer?.seconds),
      })),
    ),
    table([
      verdict("At most 0.8x causal-learn's wrong marks", times(share), share <= 0.8, { ran }),
      verdict("20x causal-learn's speed", times(speedup), speedup >= 20, { ran }),
    ]),
  ];
}

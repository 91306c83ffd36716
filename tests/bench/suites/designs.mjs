import { seconds, table, times, verdict } from "../markdown.mjs";
import { sum } from "../statistics.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "series, visits and experiments, beside tigramite's PCMCI+";

/** Those of different variables, at any lag. */
function pairsOf(arcs) {
  const ends = arcs.map((arc) => arc.map((name) => name.replace(/ \(t-\d+\)$/, "")).sort());
  return new Set(ends.filter(([a, b]) => a !== b).map(String));
}

function pairErrors(arcs, truth) {
  const [found, real] = [arcs, truth].map(pairsOf);
  return new Set([...found, ...real]).size - [...found].filter((pair) => real.has(pair)).length;
}

async function measure(bench, { dataset, kind, truth, interventions }) {
  const file = bench.corpus.file("designs", dataset);
  const { report, seconds: took } = await bench.measure(
    MAIN,
    { task: "learn", prepare: { interventions } },
    file,
  );
  const directed = report?.pdag.directed.map(String) ?? [];
  const right = truth.filter((arc) => directed.includes(String(arc))).length;
  const peer =
    kind === "series" &&
    (await bench.measurePeer("tigramite", { file, algorithm: "pcmci+", maxParents: 0 }));
  return {
    ...{ dataset, kind, took, right, wrong: directed.length - right, arcs: truth.length },
    errors: pairErrors(report?.arcs ?? [], truth),
    peer: peer?.arcs && { seconds: peer.seconds, errors: pairErrors(peer.arcs, truth) },
  };
}

export async function run(bench) {
  const results = [];
  const cases = bench.corpus.truths("designs").filter(({ kind }) => kind !== "hidden");
  for (const one of bench.choose(cases)) results.push(await measure(bench, one));
  const total = (own, of) => sum(own.map(of));
  const [experiments, others] = [true, false].map((wanted) =>
    results.filter(({ kind }) => (kind === "experiments") === wanted),
  );
  const timed = results.filter(({ peer }) => peer);
  const errors = total(others, (one) => one.errors);
  const [right, wrong] = ["right", "wrong"].map((key) => total(experiments, (one) => one[key]));
  const speedup = total(timed, ({ peer }) => peer.seconds) / total(timed, ({ took }) => took);
  const isAsRight = total(timed, (one) => one.errors - one.peer.errors) <= 0;
  return [
    table(
      results.map((one) => ({
        Table: one.dataset,
        "Pairs false or missed": one.errors,
        "Arrows right": `${one.right} of ${one.arcs}`,
        "Arrows wrong": one.wrong,
        Seconds: seconds(one.took),
        "PCMCI+ pairs": one.peer?.errors,
        "PCMCI+ seconds": seconds(one.peer?.seconds),
      })),
    ),
    table([
      verdict("At most 10 pairs wrong on series and visits", errors, errors <= 10),
      verdict(
        "28 arrows right and under 5 wrong on experiments",
        `${right} and ${wrong}`,
        right >= 28 && wrong < 5,
      ),
      verdict("10x PCMCI+, with no more errors", times(speedup), speedup >= 10 && isAsRight, {
        ran: timed.length && 1,
      }),
    ]),
  ];
}

import { join } from "node:path";
import { seconds, table, verdict } from "../markdown.mjs";
import { writeNoise } from "../sample.mjs";
import { sum } from "../statistics.mjs";
import { MAIN } from "../targets/names.mjs";

export const title = "numbers as they come, with no settings";

const STRAIGHT_LINES = { score: { name: "bic-g", penalty: 1.5 } };

async function learn(bench, { dataset, kind, truth }) {
  const file = bench.corpus.file("shapes", dataset);
  const run = (more) => bench.measure(MAIN, { task: "learn", prepare: {}, ...more }, file);
  const errors = ({ report }) => bench.shd(report?.arcs, truth, report?.variables, file);
  const ours = await run({});
  const straight = await run({ ...STRAIGHT_LINES, maxParents: ours.report?.settings.maxParents });
  return {
    kind,
    ours: await errors(ours),
    straight: await errors(straight),
    seconds: ours.seconds,
  };
}

async function structures(bench) {
  const results = [];
  for (const one of bench.choose(bench.corpus.truths("shapes")))
    results.push(await learn(bench, one));
  const rowOf = (kind, own) => ({
    Kind: kind,
    Errors: sum(own.map(({ ours }) => ours)),
    "Errors of bic-g": sum(own.map(({ straight }) => straight)),
    "Slowest, seconds": seconds(Math.max(...own.map((one) => one.seconds))),
  });
  const kinds = [...new Set(results.map(({ kind }) => kind))];
  const ofKind = (kind) =>
    rowOf(
      kind,
      results.filter((one) => one.kind === kind),
    );
  const all = rowOf("All", results);
  return [
    table([...kinds.map(ofKind), all]),
    verdict("At most 100 errors", all.Errors, all.Errors <= 100),
  ];
}

async function predictions(bench) {
  const cases = bench.corpus.reference("prediction").map((one) => ({ ...one, name: one.dataset }));
  const rows = [];
  for (const { dataset, target, measure, linear, forest } of bench.choose(cases)) {
    const job = { task: "predict", target, prepare: {} };
    const run = await bench.measure(MAIN, job, bench.corpus.real(dataset), { repeats: 1 });
    rows.push({
      Table: dataset,
      Measure: measure,
      Ours: Number(run.report?.crossValidated[measure].toFixed(3)),
      Regression: linear,
      Forest: forest,
      Seconds: seconds(run.seconds),
    });
  }
  const mean = sum(rows.map(({ Ours }) => Ours)) / rows.length;
  const holds = mean >= 0.81 && rows.every(({ Ours, Regression }) => Ours >= Regression - 0.03);
  return [
    table(rows),
    verdict("A mean of 0.81, and none 0.03 under regression", mean.toFixed(3), holds),
  ];
}

async function noise(bench) {
  const file = join(bench.scratch, "noise.csv");
  writeNoise(80, 25, file);
  const { report } = await bench.measure(MAIN, { task: "learn", prepare: {} }, file, {
    repeats: 1,
  });
  const arcs = report?.arcs.length;
  return verdict("At most 8 arcs on 25 rows of 80 unrelated numbers", arcs, arcs <= 8);
}

export async function run(bench) {
  const [[errors, few], [scores, high]] = [await structures(bench), await predictions(bench)];
  return [errors, scores, table([few, high, await noise(bench)])];
}

import { caseName, learnJob } from "../corpus.mjs";
import { seconds, table, times, verdict } from "../markdown.mjs";
import { replayNative } from "../targets/native.mjs";

export const title = "a prediction for 8 and 16 threads, from the timed tasks of one native thread";

/** Proofs that take over 2 s in a tab, and under a minute. */
const CASES = [
  { dataset: "agaricus", maxParents: 8 },
  { dataset: "insurance_1000", maxParents: 8 },
  { dataset: "hailfinder_1000", maxParents: "none", scoreName: "bic" },
  { dataset: "kr-vs-kp", maxParents: 2 },
  { dataset: "soybean", maxParents: 2 },
  { dataset: "spambase", maxParents: 2 },
  { dataset: "hailfinder_10000", maxParents: 2 },
  { dataset: "lung", maxParents: 2 },
];

/** By the first word of a phase's name. */
const PHASES = { Scoring: "Scoring", Pruning: "Pruning", Proving: "Solving" };

const total = (phases, field) => phases.reduce((sum, phase) => sum + phase[field], 0);

function workAndChain(phases) {
  const kindOf = ({ phase }) => PHASES[phase.split(" ")[0]] ?? "Local search";
  const cell = (kind) => {
    const own = phases.filter((phase) => kindOf(phase) === kind);
    return [kind, `${seconds(total(own, "work"))} (${seconds(total(own, "chain"))})`];
  };
  return Object.fromEntries([...Object.values(PHASES), "Local search"].map(cell));
}

export async function run(bench) {
  const gains = [];
  const rows = bench.choose(CASES).map((item) => {
    const job = learnJob("exact", item, { prepare: { asIs: true }, timeLimit: 600 });
    if (item.scoreName) job.score = { name: item.scoreName };
    const [eight, sixteen] = [8, 16].map((threads) => {
      const { report, phases } = replayNative(job, bench.corpus.table(item.dataset), threads);
      bench.raw.push({ job, table: item.dataset, threads, phases });
      return { report, phases, gain: total(phases, "work") / total(phases, "predicted") };
    });
    const answer = ({ report }) => JSON.stringify([report.status, report.arcs]);
    if (answer(eight) !== answer(sixteen)) {
      bench.fault(`${caseName(item)}: the answer depends on the thread count`);
    }
    gains.push(eight.gain);
    return {
      Case: caseName(item),
      Solver: eight.report.solver,
      ...workAndChain(eight.phases),
      "8 threads": times(eight.gain),
      "16 threads": times(sixteen.gain),
    };
  });
  const [least, scope] = [Math.min(...gains), { ran: gains.length, of: CASES.length }];
  return [
    "Each phase has its seconds of work, and in brackets its longest chain of tasks.",
    table(rows),
    table([verdict("Predicted 6x on 8 threads for each", times(least), least >= 6, scope)]),
  ];
}

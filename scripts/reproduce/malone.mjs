// The four questions of Malone, Järvisalo and Myllymäki (2015), on the tables of its Table 1.

import { table } from "../../tests/bench/markdown.mjs";

export const GROUPS = {
  sam: "alarm_100 carpo_100 hailfinder_100 mildew_100 water_100 alarm_1000 carpo_1000 hailfinder_1000 mildew_1000 connect_6000 alarm_10000 carpo_10000 insurance_10000",
  uci: "lung zoo lymph spect flag soybean-307 tumor dermatology votes anneal credit kr-vs-kp hypothyroid agaricus letter",
};

/** The paper cross-validates on 81, 812 and 8,123 rows, so it trains on nine tenths of those. */
const AGARICUS_SIZES = [73, 731, 7311];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const place = ({ strategies }, name) => strategies.findIndex((one) => one.name === name);
export const result = (report, name) => report.strategies[place(report, name)];
const proved = (report) => result(report, "opt8").status === "optimal";
const marked = ({ loss, status }) => loss.toFixed(3) + (status === "stopped" ? "*" : "");

function byStrategy(report, cell) {
  return Object.fromEntries(report.strategies.map(({ name }) => [name, cell(name)]));
}

export function meanLosses(runner, sets) {
  const cell = ({ strategy, normalizedLoss }) => [strategy, normalizedLoss.toFixed(3)];
  return Object.entries(sets).map(([name, reports]) => ({
    Tables: `${name} (${reports.length})`,
    ...Object.fromEntries(runner.totals(reports).map(cell)),
  }));
}

function means(sets, figure) {
  return Object.entries(sets).map(([name, reports]) => ({
    Tables: `${name} (${reports.length})`,
    ...byStrategy(reports[0], (strategy) =>
      mean(reports.map((report) => figure(report, strategy))).toFixed(3),
    ),
  }));
}

/** On how many tables the first has the lower loss, and on how many either wins the paired test. */
export function duel(reports, first, second) {
  const gaps = reports.map(
    (report) => report.differences[place(report, first)][place(report, second)],
  );
  const count = (keep) => gaps.filter(keep).length;
  const lower = ({ mean }) => mean < -1e-9;
  const higher = ({ mean }) => mean > 1e-9;
  const clear = (side) => count((gap) => side(gap) && !gap.tie);
  return `${count(lower)} (${clear(lower)}) : ${count(higher)} (${clear(higher)})`;
}

function duels(sets) {
  const pairs = [
    "opt8 opt2",
    "tabu8 tabu2",
    "mmhc8 mmhc2",
    "opt8 tabu2",
    "opt8 tabu8",
    "opt8 cl",
    "opt8 mmhc8",
  ];
  return Object.entries(sets).map(([name, reports]) => ({
    Tables: `${name} (${reports.length})`,
    ...Object.fromEntries(
      pairs.map((pair) => [pair.replace(" ", " : "), duel(reports, ...pair.split(" "))]),
    ),
  }));
}

function growth(runner, carpo) {
  const strategies = [
    { maxParents: 8 },
    { algorithm: "tabu", maxParents: 2 },
    { algorithm: "chow-liu" },
  ];
  const job = {
    task: "learning-curve",
    strategies,
    sizes: AGARICUS_SIZES,
    timeLimit: 6 * runner.timeLimit,
  };
  const row = (name, report) => {
    const cell = (one) => `${marked(one)} (${(one.lossSpread.q3 - one.lossSpread.q1).toFixed(3)})`;
    const cells = ["opt8", "tabu2", "cl"].map((strategy) => [
      strategy,
      cell(result(report, strategy)),
    ]);
    return {
      Table: name,
      "Training rows": report.strategies[0].folds.at(-1).trainingRows,
      ...Object.fromEntries(cells),
    };
  };
  const { points } = runner.run(job, "agaricus");
  return [
    ...carpo.map((report) => row("carpo", report)),
    ...points.map((point) => row("agaricus", point)),
  ];
}

export function malone(runner) {
  const all = Object.entries(GROUPS).flatMap(([group, names]) =>
    names.split(" ").map((name) => ({ ...runner.compare(name), group, name })),
  );
  const [sam, uci] = Object.keys(GROUPS).map((group) =>
    all.filter((report) => report.group === group),
  );
  const subsets = {
    sam,
    "sam, 100 rows": sam.filter(({ rows }) => rows === 100),
    "sam, more rows": sam.filter(({ rows }) => rows > 100),
    uci,
    "opt8 proved": all.filter(proved),
  };
  const sets = Object.fromEntries(
    Object.entries(subsets).filter(([, reports]) => reports.length > 0),
  );
  const losses = all.map((report) => ({
    Table: report.name,
    Group: report.group,
    ...byStrategy(report, (name) => marked(result(report, name))),
  }));
  const distanceFrom = (other) =>
    means(
      { sam, uci },
      (report, name) => report.distances[place(report, name)][place(report, other)],
    ).map((row) => ({ From: other, ...row }));
  return [
    `## Loss\n\n* marks a best-found network on some fold, at ${runner.timeLimit} s a run.`,
    table(losses),
    "## Mean normalised loss",
    table(meanLosses(runner, sets)),
    "## Tables on which each has the lower loss (and wins the paired test)",
    table(duels(sets)),
    "## Mean normalised SHD between folds",
    table(means({ sam, uci }, (report, name) => result(report, name).foldDistances.mean)),
    "## Mean normalised SHD between strategies",
    table(["opt8", "tabu2", "empty"].flatMap(distanceFrom)),
    "## Loss (interquartile range over folds) against rows",
    table(
      growth(
        runner,
        sam.filter(({ name }) => name.startsWith("carpo")),
      ),
    ),
  ];
}

// What Malone et al. (2015) left for later: BIC, bounded treewidth, GES and model averaging, on their tables.

import { table } from "../../tests/bench/markdown.mjs";
import { duel, GROUPS, meanLosses, result } from "./malone.mjs";

/** As the command takes them. The first is the page's default, and the last marks the worst end of the scale. */
const STRATEGIES = [
  "opt3",
  "opt3:bic",
  "ges3",
  "pc3",
  "tabu4-tw2",
  "tabu4-tw4",
  "avg3",
  "cl",
  "empty",
];

export function sequel(runner) {
  const [sam, uci] = Object.values(GROUPS).map((names) =>
    names.split(" ").map((name) => runner.compare(name, STRATEGIES)),
  );
  const all = [...sam, ...uci];
  const sets = {
    sam,
    uci,
    "under 1,000 rows": all.filter(({ rows }) => rows < 1000),
    "1,000 rows or more": all.filter(({ rows }) => rows >= 1000),
  };
  const [usual, ...others] = all[0].strategies.map(({ name }) => name);
  const stopped = (name) =>
    all.filter((report) => result(report, name).status === "stopped").length;
  const duels = others.map((name) => ({
    Strategy: name,
    ...Object.fromEntries(
      Object.entries({ all, ...sets }).map(([set, reports]) => [set, duel(reports, name, usual)]),
    ),
    "Tables with a stopped fold": stopped(name),
  }));
  return [
    "## Later learners: mean normalised loss",
    table(meanLosses(runner, { all, ...sets })),
    `## Later learners against ${usual}, which had a stopped fold on ${stopped(usual)} tables`,
    table(duels),
  ];
}

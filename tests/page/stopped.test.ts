// A stopped or tiny study must not read as a finished one.

import { expect, test } from "vitest";
import { shortlistHeadline } from "../../www/features/alternatives/shortlist";
import { answerOn, standings } from "../../www/features/compare/standings";
import { answerOf, levelsAnswer } from "../../www/features/groups/words";
import { verdictHeadline } from "../../www/features/trust/answers";
import { runNatively } from "../peers/native";

const CHAIN = "tests/fixtures/cases/chain.csv";

function grouped(file: string, by: string, fields = {}) {
  const job = { task: "compare-groups", by, ...fields };
  return { job, report: runNatively(job, file), inputs: { variables: [] } };
}

test("one random split gives no verdict", () => {
  const made = grouped(CHAIN, "boots", { permutations: 1 });
  expect(answerOf(made)).toBe("Too few random splits (1) to tell whether the groups differ.");
});

test("a stopped test of groups says how far it got", () => {
  const made = grouped(CHAIN, "boots", { permutations: 40 });
  made.report.status = "stopped";
  expect(answerOf(made)).toContain("from the 40 splits done so far");
});

test("groups that differ in means alone are told so, with the statistic that decided", () => {
  const made = grouped("tests/fixtures/answers/means_only.csv", "sex");
  const { standardErrors, byChance } = made.report.largest;
  expect(answerOf(made)).toMatch(/^No more different than random splits/);
  expect(answerOf(made)).toContain(`by ${standardErrors.toFixed(1)} standard errors`);
  expect(answerOf(made)).toContain(`no pair passes ${byChance.toFixed(1)}`);
  expect(levelsAnswer(made)).toMatch(/^The level of (?=.*height)(?=.*haemoglobin)/);
});

test("one resample makes no edge solid", () => {
  const report = runNatively({ task: "trust", replicates: 1 }, CHAIN);
  expect(verdictHeadline(report, false)).toBe("Too few resamples (1) to call any of 2 edges solid");
});

test("a list that is limited to one network does not deny that there are others", () => {
  const report = runNatively({ task: "near-best", limit: 1, bayesFactor: 1e6 }, CHAIN);
  expect(shortlistHeadline(report)).toMatch(/limited to one/);
});

test("an unfinished comparison has one leader, in its sentence and in its chart", () => {
  const strategies = [{ algorithm: "empty" }, { algorithm: "tabu" }];
  const report = runNatively({ task: "compare", folds: 3, strategies, shard: [1, 2] }, CHAIN);
  const table = { report, job: { strategies } };
  expect(standings(table).map(({ label, standing }) => [label, standing])).toEqual([
    ["empty†", "best"],
    ["tabu3†", "–"],
  ]);
  expect(answerOn(table)).toMatch(
    /^empty† has the lowest loss so far.*too few folds .* place tabu3/,
  );
});

// A methods paragraph names the steps that a search took, and cites what it names.

import { expect, test } from "vitest";
import type { LearnReport, MethodChoice } from "../../www/engine/index";
import { referencesIn } from "../../www/report/citations";
import { searchSentences } from "../../www/report/searchMethods";
import { runNatively } from "../peers/native";

const ZOO = "www/features/data/examples/zoo.csv";
const CHAIN = "tests/fixtures/cases/chain.csv";

function methodsOf(job: MethodChoice, file: string, change: Partial<LearnReport> = {}): string {
  return searchSentences(job, { ...runNatively({ task: "learn", ...job }, file), ...change });
}

test("the climb within a treewidth is credited only where the result can come from it", () => {
  const forest = methodsOf({ maxTreewidth: 1 }, CHAIN);
  expect(forest).toMatch(/as the forest of the highest score.*proved optimal/);
  const proved = methodsOf({ maxTreewidth: 2 }, CHAIN);
  expect(proved).toMatch(/by exact search.*proved optimal/);
  expect(forest + proved).not.toContain("Elidan");
  expect(methodsOf({ algorithm: "hc", maxTreewidth: 2 }, ZOO)).toMatch(
    /\(Elidan and Gould, 2008\).*by hill climbing\./,
  );
});

test("on many variables, it names the tabu search that stood in for a long one", () => {
  const variables = Array.from({ length: 25 }, (_, place) => `v${place}`);
  const methods = methodsOf({ maxTreewidth: 2 }, CHAIN, { variables, status: "heuristic" });
  expect(methods).toContain("by tabu search (Glover, 1990)");
  expect(methods).not.toContain("exact search");
});

test("GES cites the source of its turning phase", () => {
  const authors = referencesIn(methodsOf({ algorithm: "ges" }, CHAIN)).map(
    (one) => one.split(",")[0],
  );
  expect(authors).toEqual(["Chickering", "Hauser", "Heckerman"]);
});

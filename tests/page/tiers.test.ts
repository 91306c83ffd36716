import { expect, test } from "vitest";
import { aroundCause } from "../../www/features/effect/tiers";

const NAMES = ["born", "school", "job", "drug", "pain", "death"];
const tiersOf = (tiers: string[][], before: string[]) =>
  aroundCause({ required: [], forbidden: [], tiers }, "drug", before, NAMES).tiers;

test("what came before a cause, the cause and the rest make three tiers", () => {
  expect(tiersOf([], ["born", "job"])).toEqual([
    ["born", "job"],
    ["drug"],
    ["school", "pain", "death"],
  ]);
  expect(tiersOf([], [])).toEqual([["drug"], ["born", "school", "job", "pain", "death"]]);
});

test("earlier tiers keep their order on either side", () => {
  expect(
    tiersOf([["born"], ["school", "drug", "pain"], ["death"]], ["born", "school", "job"]),
  ).toEqual([["born"], ["school", "job"], ["drug"], ["pain"], ["death"]]);
});

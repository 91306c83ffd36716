import { expect, test } from "vitest";
import { inTier, NO_CONSTRAINTS, renamed } from "../../www/state/document/constraints";
import { mergingStates, sourceOf } from "../../www/state/document/recipe";
import { columnRecipe, withColumns } from "../../www/storage/columns";

test("rules follow swapped names, and go with a column that is left out", () => {
  const names = new Map([
    ["a", "b"],
    ["b", "a"],
  ]);
  expect(
    renamed({ required: [["a", "b"]], forbidden: [["a", "c"]], tiers: [["c"], ["b"]] }, names),
  ).toEqual({ required: [["b", "a"]], forbidden: [], tiers: [[], ["a"]] });
});

test("a variable is never in two tiers", () => {
  const both = inTier(NO_CONSTRAINTS, ["a", "b"], 0);
  expect(inTier(both, ["a"], 1).tiers).toEqual([["b"], ["a"]]);
  expect(inTier(both, ["a"], -1).tiers).toEqual([["b"]]);
});

test.for(["constructor", "__proto__"])("a column may be called %s", (source) => {
  expect(columnRecipe({ columns: {} }, source)).toEqual({});
  const prepare = JSON.parse(JSON.stringify(withColumns({}, [source], { name: "x" })));
  expect(columnRecipe(prepare, source)).toEqual({ name: "x" });
  expect(sourceOf(prepare, "x")).toBe(source);
});

test("merging a merged state points its originals at the new name", () => {
  const states = [
    { name: "ab", rows: 2, spellings: [], mergedFrom: ["a", "b"] },
    { name: "c", rows: 1, spellings: [], mergedFrom: [] },
  ];
  const recipe = { merge: { a: "ab", b: "ab" }, order: ["d", "ab", "c"] };
  expect(mergingStates(recipe, states, "all")).toEqual({
    merge: { a: "all", ab: "all", b: "all", c: "all" },
    order: ["d", "all"],
  });
});

// What a figure, a note and a message claim.

import { expect, test } from "vitest";
import { EngineError, messageOf } from "../../www/engine/failure";
import { ranked } from "../../www/features/data/notes";
import {
  holdingMarks,
  resampledIn,
  withHoldingArrows,
  withSupport,
} from "../../www/network/checked/holding";
import { stemsOf } from "../../www/network/figure/stems";
import { goesWith } from "../../www/network/signs";

const resampled = (...edges) => resampledIn({ edges });

test("an arrow needs its edge and its direction in three resamples of four", () => {
  const found = resampled(
    { from: "a", to: "b", strength: 1, direction: 0.9 },
    { from: "c", to: "b", strength: 1, direction: 0.77 },
    { from: "c", to: "d", strength: 1, direction: 0.6 },
    { from: "d", to: "e", strength: 0.4, direction: 1 },
  );
  const edges = ["ab", "bc", "cd", "de", "ef"].map(([from, to]) => ({
    from,
    to,
    directed: true,
    kind: "learned",
  }));
  const drawn = withSupport(withHoldingArrows({ edges, legend: [], arcs: [] }, found), found);
  expect(drawn.edges.map(({ directed }) => directed)).toEqual([true, false, false, false, false]);
  expect(drawn.edges.map(({ note }) => note)).toEqual([
    ...Array(3),
    "in 40% of resamples",
    "in 0% of resamples",
  ]);
});

test("a mark that few resamples share becomes a circle", () => {
  const kinds = [
    { marks: ["arrow", "circle"], share: 0.6 },
    { marks: ["arrow", "tail"], share: 0.4 },
  ];
  const found = resampled({ from: "b", to: "a", strength: 1, direction: 1, kinds });
  const [edge] = holdingMarks([{ between: ["a", "b"], marks: ["tail", "arrow"] }], found);
  expect(edge?.marks).toEqual(["circle", "arrow"]);
});

test("a sign names the states that go together, whatever their order", () => {
  const height = { name: "height", states: [], continuous: true };
  const sex = (...states) => [{ name: "sex", states }, height];
  expect(goesWith(sex("f", "m"), ["height", "sex"], true)).toBe("higher height goes with sex = m");
  expect(goesWith(sex("m", "w"), ["height", "sex"], false)).toBe("higher height goes with sex = m");
});

test.each([
  [
    ["A1", "A2", "N1", "N2", "age"],
    ["A", "A", "N", "N"],
  ],
  [
    ["phq_1", "phq_9r", "gad7_1", "gad7_2"],
    ["phq", "phq", "gad7", "gad7"],
  ],
  [
    ["sleep_hours", "sleep_quality", "mood.am", "mood.pm"],
    ["sleep", "sleep", "mood", "mood"],
  ],
  [["q1", "q2", "q3", "age"], []],
])("the stems of %j", (names, stems) => {
  expect([...stemsOf(names).values()]).toEqual(stems);
});

test("notes of a kind are merged, and what is to be decided stands apart", () => {
  const note = (code, column) => ({ code, column, message: `${code} ${column}` });
  const { toDecide, done } = ranked([
    note("missing-marker", "a"),
    ...["b", "c"].map((column) => note("related-gaps", column)),
    note("nearly-empty-column", "d"),
    note("determined-column", "e"),
    note("time-series", null),
  ]);
  expect(toDecide.map(({ code }) => code)).toEqual(["determined-column", "nearly-empty-column"]);
  expect(done.map(({ code }) => code)).toEqual(["time-series", "related-gaps", "missing-marker"]);
  expect(done[1]?.summary).toBe(
    "2 columns are blank by design, as skipped questions are: b and c.",
  );
});

test.each([
  ["The time limit (`timeLimit`) must be above 0.", "The time limit must be above 0."],
  ["The sample size (ESS, `ess`) is wrong.", "The sample size (ESS) is wrong."],
  ["Use fewer `folds`, or no `maxParents`.", "Use fewer folds, or no max parents."],
  ['No column is called "`a` (`b`)".', 'No column is called "`a` (`b`)".'],
])("a message shows no field of a job: %s", (message, plain) => {
  expect(messageOf(new EngineError({ code: "invalid-job", message }))).toBe(plain);
});

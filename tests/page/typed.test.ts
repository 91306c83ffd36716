import { expect, test } from "vitest";
import { withArc, withoutState, withoutVariable, withState } from "../../www/state/document/typed";

const variable = (name: string, states: string, parents: string[], rows: string[]) => ({
  ...{ name, states: [...states], parents, x: 0, y: 0 },
  rows: rows.map((row) => [row, "rest"]),
});

/** Each row of c is named after its parents' states. */
const FAMILY = [
  variable("a", "pq", [], ["a"]),
  variable("b", "xyz", [], ["b"]),
  variable("c", "uv", ["a", "b"], ["px", "py", "pz", "qx", "qy", "qz"]),
];

const rowsOf = (all: typeof FAMILY, name: string) =>
  all
    .find((one) => one.name === name)
    ?.rows.map(([row]) => row)
    .join();

test("a change to a family keeps each row with its parents' states", () => {
  expect(rowsOf(withoutState(FAMILY, "b", 1), "c")).toBe("px,pz,qx,qz");
  expect(rowsOf(withState(FAMILY, "a"), "c")).toBe("px,py,pz,qx,qy,qz,qx,qy,qz");
  expect(rowsOf(withoutVariable(FAMILY, "a"), "c")).toBe("px,py,pz");
  expect(rowsOf(withArc(FAMILY, ["b", "c"], false), "c")).toBe("px,qx");
  expect(rowsOf(withArc(FAMILY, ["b", "a"], true), "a")).toBe("a,a,a");
});

import { expect, test } from "vitest";
import { extendTrace } from "../../www/state/jobs/trace";
import { toCsv } from "../../www/ui/csv";
import { formatGap, formatScore, formatSeconds } from "../../www/ui/numbers";

test("CSV quotes what needs it, and keeps formulas as text", () => {
  const row = ['say "a, b"', "=A1", "@home", "-3", -1.5, null];
  expect(toCsv([row])).toBe(`"say ""a, b""",'=A1,'@home,-3,-1.5,\r\n`);
});

test("CSV quotes every usual separator, so that no formula can start after one", () => {
  expect(toCsv([["a;=1+1", "b\t=2", "c|d"]])).toBe(`"a;=1+1","b\t=2","c|d"\r\n`);
});

test("numbers read as in print", () => {
  expect([-12345.678, -0.001].map(formatScore)).toEqual(["−12,345.68", "0.00"]);
  expect([0, 0.9999, 61.2].map(formatSeconds)).toEqual(["1 ms", "1.0 s", "61 s"]);
});

test("a gap is never rounded down", () => {
  expect(formatGap(4.201)).toBe("4.21");
});

test("a trace keeps both ends of a level stretch", () => {
  const points = [-9, -5, -5, -5, -4].map((score, seconds) => ({
    seconds,
    score,
    upperBound: null,
  }));
  expect(points.reduce(extendTrace, []).map(({ seconds }) => seconds)).toEqual([0, 1, 3, 4]);
});

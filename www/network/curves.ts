// Lines as cubic Bézier spans, end to end. A parameter from 0 to 1 runs evenly over the spans.

import type { Point } from "../state/document/store";

export type Span = [Point, Point, Point, Point];
export type Curve = Span[];

export function between(a: Point, b: Point, t: number): Point {
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
}

/** The span's blossom, which gives its points (equal arguments) and its pieces (mixed ones). */
function blossom([a, b, c, d]: Span, r: number, s: number, t: number): Point {
  const middle = between(b, c, r);
  return between(between(between(a, b, r), middle, s), between(middle, between(c, d, r), s), t);
}

export function pointOn(curve: Curve, at: number): Point {
  const index = Math.min(Math.floor(at * curve.length), curve.length - 1);
  const [span, t] = [curve[index], at * curve.length - index];
  return span ? blossom(span, t, t, t) : { x: 0, y: 0 };
}

export function piece(curve: Curve, start: number, end: number): Curve {
  return curve.flatMap((span, index): Curve => {
    const [s, t] = [start * curve.length - index, end * curve.length - index];
    if (s >= 1 || t <= 0) return [];
    const [a, z] = [Math.max(s, 0), Math.min(t, 1)];
    return [
      [
        blossom(span, a, a, a),
        blossom(span, a, a, z),
        blossom(span, a, z, z),
        blossom(span, z, z, z),
      ],
    ];
  });
}

/**
 * A smooth line through points that advance `along` an axis, which never swings out past them
 * (Fritsch and Butland, 1984). From a `squareness` of 1, it runs with the axis at each of them.
 */
export function through(points: Point[], along: "x" | "y", squareness: number): Curve {
  const across = along === "x" ? "y" : "x";
  const legs = points.flatMap((from, index) => {
    const to = points[index + 1];
    return to ? [{ from, to, slope: (to[across] - from[across]) / (to[along] - from[along]) }] : [];
  });
  function control(point: Point, slope: number, other: number, reach: number): Point {
    const smooth = slope * other > 0 ? (2 * slope * other) / (slope + other) : 0;
    const aside = reach * smooth * Math.max(0, 1 - squareness);
    return { ...point, [along]: point[along] + reach, [across]: point[across] + aside };
  }
  return legs.map(({ from, to, slope }, index) => {
    const reach = ((to[along] - from[along]) * (1 + squareness)) / 3;
    const [before = slope, after = slope] = [legs[index - 1]?.slope, legs[index + 1]?.slope];
    return [from, control(from, slope, before, reach), control(to, slope, after, -reach), to];
  });
}

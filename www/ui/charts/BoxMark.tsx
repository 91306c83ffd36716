import type { Scale } from "./axes";

/** A box with its whiskers, about the line y = 0, from five ascending values. */
export function BoxMark({ values, x }: { values: number[]; x: Scale }) {
  const [low, q1 = 0, median, q3 = 0, high] = values.map(x);
  return (
    <g stroke="var(--accent)">
      <path d={`M${low},-3v6m0,-3H${q1}M${q3},0H${high}m0,-3v6`} fill="none" />
      <rect x={q1} y={-6} width={q3 - q1} height={12} fill="var(--accent-wash)" />
      <line x1={median} x2={median} y1={-6} y2={6} strokeWidth={2.5} />
    </g>
  );
}

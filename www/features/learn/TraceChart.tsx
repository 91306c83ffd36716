import { scaleLinear } from "d3-scale";
import type { TracePoint } from "../../storage/result";
import { formatTick } from "../../ui/numbers";
import { FIGURE_FONT, textWidth } from "../../ui/typeface";

const WIDTH = 280;
const HEIGHT = 132;
const TOP = 26;
const BOTTOM = 20;
const KEY_WIDTH = 92;
const TYPE_SIZE = 10.5;

const SERIES = [
  { key: "score", label: "Best score", colour: "var(--accent)", dash: undefined },
  { key: "upperBound", label: "Upper bound", colour: "var(--soft-ink)", dash: "4 3" },
] as const;

/** Leaves out the first moments of a search, which lie so far out that they would flatten the rest. */
function scoreRange(trace: TracePoint[], duration: number): [number, number] {
  const settled = Math.max(
    0,
    trace.findLastIndex(({ seconds }) => seconds <= duration / 10),
  );
  const values = trace
    .slice(Math.min(Math.max(settled, 1), trace.length - 1))
    .flatMap(({ score, upperBound }) => [score, upperBound])
    .filter((value) => value !== null);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max((high - low) * 0.1, 1);
  return [low - margin, high + margin];
}

function steps(points: { x: string; y: string }[]): string {
  return points.map(({ x, y }, index) => (index ? `H${x}V${y}` : `M${x},${y}`)).join("");
}

/** The best score and the bound on it over time. When they meet, the network is proved best. */
export default function TraceChart({ trace }: { trace: TracePoint[] }) {
  const duration = Math.max(trace.at(-1)?.seconds ?? 0, 0.001);
  const y = scaleLinear(scoreRange(trace, duration), [HEIGHT - BOTTOM, TOP]).clamp(true);
  const levels = y.ticks(3);
  const left = 8 + Math.max(0, ...levels.map((level) => textWidth(formatTick(level), TYPE_SIZE)));
  const x = scaleLinear([0, duration], [left, WIDTH - 18]);
  const lines = SERIES.map((series) => ({
    ...series,
    points: trace.flatMap(({ seconds, [series.key]: value }) =>
      value === null ? [] : [{ x: x(seconds).toFixed(1), y: y(value).toFixed(1) }],
    ),
  })).filter(({ points }) => points.length > 0);

  return (
    <svg
      className="trace"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      width={WIDTH}
      height={HEIGHT}
      role="img"
      fontFamily={FIGURE_FONT}
      fontSize={TYPE_SIZE}
      fill="var(--soft-ink)"
    >
      <title>Best score and upper bound over time</title>
      {levels.map((level) => (
        <g key={level} transform={`translate(${left} ${y(level)})`}>
          <line x2={WIDTH - left} stroke="var(--rule)" />
          <text x={-6} y={3.5} textAnchor="end">
            {formatTick(level)}
          </text>
        </g>
      ))}
      {x.ticks(2).map((seconds) => (
        <text key={seconds} x={x(seconds)} y={HEIGHT - 4} textAnchor="middle">
          {duration < 1 ? `${formatTick(seconds * 1000)} ms` : `${formatTick(seconds)} s`}
        </text>
      ))}
      {lines.map(({ key, label, colour, dash, points }, index) => (
        <g key={key}>
          <path
            d={`${steps(points)}M${left + index * KEY_WIDTH},9h16`}
            fill="none"
            stroke={colour}
            strokeWidth={1.6}
            strokeDasharray={dash}
          />
          <circle cx={points.at(-1)?.x} cy={points.at(-1)?.y} r={2.4} fill={colour} />
          <text x={left + index * KEY_WIDTH + 21} y={12.5}>
            {label}
          </text>
        </g>
      ))}
    </svg>
  );
}

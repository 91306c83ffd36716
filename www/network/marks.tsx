// The marks of a network as plain SVG, the same on the page and in a saved figure.

import type { Mark } from "../engine/index";
import type { Point } from "../state/document/store";
import { seriesMarker } from "../ui/charts/colour";
import { between, type Curve, pointOn } from "./curves";
import { type Edge, type EdgeKind, endsOf, type LegendEntry, marksOf, type Stroke } from "./edges";
import type { NodeLook, PlacedNode } from "./geometry";
import { ARROW_LENGTH, cornerRadius, type Route } from "./route";
import { LABEL_SIZE, LINE_HEIGHT, MARKER_ROOM } from "./shapes";

/** Each kind differs in dash or weight as well as in colour. */
const STROKES: Record<EdgeKind, Stroke> = {
  learned: { colour: "var(--arc)", width: 1.2 },
  known: { colour: "var(--accent)", width: 2 },
  shaped: { colour: "var(--turned)", width: 2, dash: "10 2.5 2 2.5" },
  added: { colour: "var(--accent)", width: 2.8 },
  removed: { colour: "var(--second)", width: 1.6, dash: "5 4" },
  refused: { colour: "var(--second)", width: 3.2, dash: "2 3" },
  cycle: { colour: "var(--second)", width: 3.2 },
  hidden: { colour: "var(--second)", width: 1.8, dash: "5 3" },
  shared: { colour: "var(--outline)", width: 1 },
  "first-only": { colour: "var(--accent)", width: 2.2 },
  "second-only": { colour: "var(--second)", width: 2, dash: "7 4" },
  reversed: { colour: "var(--turned)", width: 2.2, dash: "2 2.5" },
  orientation: { colour: "var(--turned)", width: 1.4, dash: "9 3 2 3" },
};

export const SWATCH_WIDTH = 28;

const pair = ({ x, y }: Point) => `${x.toFixed(1)},${y.toFixed(1)}`;

function arrowhead(base: Point, tip: Point, halfWidth: number): string {
  const length = Math.hypot(tip.x - base.x, tip.y - base.y) || 1;
  const [dx, dy] = [(tip.x - base.x) / length, (tip.y - base.y) / length];
  const barb = (side: number) => ({
    x: tip.x - dx * ARROW_LENGTH - dy * side,
    y: tip.y - dy * ARROW_LENGTH + dx * side,
  });
  return [tip, barb(halfWidth), barb(-halfWidth)].map(pair).join(" ");
}

export function curvePath(curve: Curve): string {
  const spans = curve.map((span) => `C${span.slice(1).map(pair).join(" ")}`);
  return `M${pair(pointOn(curve, 0))}${spans.join("")}`;
}

export function strokeOf({ kind, stroke }: Pick<Edge, "kind" | "stroke">): Stroke {
  return { ...STROKES[kind], ...stroke };
}

export function lookOf(look?: NodeLook) {
  return { fill: "var(--node)", ink: "var(--ink)", outline: "var(--arc)", weight: 0.9, ...look };
}

export const LAG_RADIUS = 6;
export const LAG_TYPE = 9;

/** Where an edge from an earlier step carries its number. A loop of one step needs none. */
export function lagPlace({
  from,
  to,
  lag,
  curve,
}: Pick<Route, "from" | "to" | "lag" | "curve">): Point | undefined {
  return lag && (from !== to || lag.steps > 1) ? pointOn(curve, 0.45) : undefined;
}

function EndMark({
  mark,
  base,
  tip,
  stroke,
}: {
  mark: Mark;
  base: Point;
  tip: Point;
  stroke: Stroke;
}) {
  const { colour, width } = stroke;
  if (mark === "arrow")
    return <polygon points={arrowhead(base, tip, 2.2 + width * 0.8)} fill={colour} />;
  const { x, y } = between(base, tip, 0.5);
  return (
    mark === "circle" && (
      <circle cx={x} cy={y} r={3.3} fill="var(--sheet)" stroke={colour} strokeWidth={1.2} />
    )
  );
}

export function EdgeMark(route: Route) {
  const { curve, tip, startTip, lag } = route;
  const [[start, end], stroke] = [marksOf(route), strokeOf(route)];
  const number = lagPlace(route);
  const { colour, width, dash, opacity } = stroke;
  return (
    <>
      <path
        d={curvePath(curve)}
        fill="none"
        stroke={colour}
        strokeWidth={width}
        strokeDasharray={dash}
        strokeOpacity={opacity}
      />
      {startTip && <EndMark mark={start} base={pointOn(curve, 0)} tip={startTip} stroke={stroke} />}
      <EndMark mark={end} base={pointOn(curve, 1)} tip={tip} stroke={stroke} />
      {number && (
        <>
          <circle cx={number.x} cy={number.y} r={LAG_RADIUS} fill="var(--sheet)" stroke={colour} />
          <text
            x={number.x}
            y={number.y + LAG_TYPE * 0.35}
            fontSize={LAG_TYPE}
            textAnchor="middle"
            fill="var(--ink)"
          >
            {lag?.steps}
          </text>
        </>
      )}
    </>
  );
}

/** A short level edge from the origin, or a small node, for a legend. */
export function Swatch({ kind, stroke, directed, marks, look, lag }: LegendEntry) {
  if (look) {
    const size = { width: SWATCH_WIDTH - 2, height: 12 };
    return <NodeMark node={{ name: "", lines: [], x: SWATCH_WIDTH / 2, y: 0, ...size, look }} />;
  }
  const [before = 0, after = 0] = marksOf({ directed, marks }).map((mark) =>
    mark === "tail" ? 0 : ARROW_LENGTH,
  );
  const [start, end] = [
    { x: before, y: 0 },
    { x: SWATCH_WIDTH - after, y: 0 },
  ];
  return (
    <EdgeMark
      {...{ kind, stroke, directed, marks, lag }}
      from="start"
      to="end"
      curve={[[start, start, end, end]]}
      startTip={{ x: 0, y: 0 }}
      tip={{ x: SWATCH_WIDTH, y: 0 }}
    />
  );
}

export function NodeMark({ node }: { node: PlacedNode }) {
  const { x, y, width, height, lines } = node;
  const { fill, ink, outline, weight, dash, marker } = lookOf(node.look);
  // Placed by arithmetic, because drawing programs ignore dominant-baseline.
  const firstBaseline = y - ((lines.length - 1) * LINE_HEIGHT) / 2 + LABEL_SIZE * 0.35;
  const rows = lines.map((line, index) => ({
    line,
    baseline: firstBaseline + index * LINE_HEIGHT,
  }));
  return (
    <>
      <rect
        x={x - width / 2}
        y={y - height / 2}
        width={width}
        height={height}
        rx={cornerRadius(node)}
        fill={fill}
        stroke={outline}
        strokeWidth={weight}
        strokeDasharray={dash}
      />
      {marker !== undefined && (
        <path
          d={seriesMarker(marker)}
          transform={`translate(${x - width / 2 + 12} ${y})`}
          fill={ink}
        />
      )}
      <text fontSize={LABEL_SIZE} textAnchor="middle" fill={ink}>
        {rows.map(({ line, baseline }) => (
          <tspan key={baseline} x={marker === undefined ? x : x + MARKER_ROOM / 2} y={baseline}>
            {line}
          </tspan>
        ))}
      </text>
    </>
  );
}

export function edgeKey(route: Route): string {
  return JSON.stringify(endsOf(route));
}

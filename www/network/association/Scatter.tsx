// A number's rows against another variable, under the fitted curves.

import type { FittedCurve } from "../../engine/index";
import { around } from "../../ui/charts/axes";
import { ChartFrame } from "../../ui/charts/ChartFrame";
import { seriesLine } from "../../ui/charts/colour";
import { type Axis, Plot } from "../../ui/charts/Plot";
import { counted } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import type { EdgeReading } from "./reading";
import { curveName } from "./relationWords";

const TALLEST_PLOT = 260;
/** A skewed number gets a logarithmic axis if its largest value is this many times its least. */
const WIDE_RATIO = 20;

type Point = [x: number, y: number, rows: number];

interface Props {
  title: string;
  reading: EdgeReading;
  stem: string;
  /** Of two numbers. Otherwise the curves are chances, and the dots their shares. */
  points?: Point[];
}

function axisOf(title: string, values: number[], isSkewed: boolean | undefined): Axis {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!isSkewed || low <= 0 || high < WIDE_RATIO * low) return { title, domain: around(values) };
  const [from, to] = around([low, high].map(Math.log));
  return { title: `${title} (log scale)`, domain: [Math.exp(from), Math.exp(to)], log: true };
}

export function Scatter({ title, reading, stem, points }: Props) {
  const { first, second, given, report } = reading;
  const { curves = [], logarithms, dependsOn = [] } = report.fit ?? {};
  const lineOf = (curve: FittedCurve) => {
    const place = curves.indexOf(curve);
    return seriesLine(place, place);
  };
  const dots = points
    ? points.map((point) => ({ point, fill: "var(--soft-ink)" }))
    : curves.flatMap((own) => own.shares.map((point) => ({ point, fill: lineOf(own).stroke })));
  const most = Math.max(...dots.map(({ point }) => point[2]));
  const drawn = [...dots.map(({ point }) => point), ...curves.flatMap((own) => own.points)];
  const axis = (name: string, side: 0 | 1) =>
    axisOf(
      name,
      drawn.map((point) => point[side]),
      logarithms?.includes(name),
    );
  const state = curves.every((own) => own.state === curves[0]?.state) && curves[0]?.state;
  const chance: Axis = {
    title: `Chance of ${second}${state ? ` = ${state}` : ""}`,
    domain: [0, 1],
  };
  const largest = points ? Math.min(8, 2 + most / 3) : 3;
  const draw = (width: number) => (
    <Plot
      {...{ title, width }}
      height={Math.min(width, TALLEST_PLOT)}
      x={axis(first, 0)}
      y={points ? axis(second, 1) : chance}
      keys={
        curves.length > 1
          ? curves.map((own) => ({ label: curveName(own, reading), line: lineOf(own) }))
          : []
      }
    >
      {(x, y) => (
        <>
          {dots.map(({ point: [a, b, rows], fill }) => (
            <circle
              key={`${a} ${b} ${fill}`}
              cx={x(a).toFixed(1)}
              cy={y(b).toFixed(1)}
              r={(Math.sqrt(rows / most) * largest + 0.6).toFixed(1)}
              fill={fill}
              fillOpacity={points ? 0.35 : 0.6}
            />
          ))}
          {curves.map((own) => (
            <polyline
              key={curveName(own, reading)}
              className="fitted-curve"
              points={own.points.map(([a, b]) => `${x(a).toFixed(1)},${y(b).toFixed(1)}`).join(" ")}
              fill="none"
              strokeWidth={2.2}
              strokeLinejoin="round"
              {...lineOf(own)}
            />
          ))}
        </>
      )}
    </Plot>
  );
  const table = () => [
    [first, second, "rows", "curve"],
    ...dots.map(({ point }) => [...point, null]),
    ...curves.flatMap((own) =>
      own.points.map((point) => [...point, null, curveName(own, reading)]),
    ),
  ];
  const isHeld = curves.some(({ heldAt }) => heldAt !== null);
  const others = given.filter((name) => !isHeld || name !== dependsOn[0]);
  return (
    <ChartFrame {...{ title, stem, draw, table }}>
      {points
        ? `Close values share a dot. The largest holds ${counted(most, "row")}.`
        : "Each dot is the share among about a tenth of the rows."}
      {curves.length > 0 && ` The ${curves.length > 1 ? "lines are" : "line is"} the fit`}
      {curves.length > 0 && (others.length > 0 ? `, allowing for ${listed(others)}.` : ".")}
    </ChartFrame>
  );
}

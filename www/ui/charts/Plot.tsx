import { scaleLinear, scaleLog } from "d3-scale";
import type { ReactNode } from "react";
import { formatSignificant } from "../numbers";
import { type Scale, X_AXIS_HEIGHT, XAxis, Y_TITLE_HEIGHT, YAxis, yAxisWidth } from "./axes";
import { Sheet, shortened, TO_BASELINE } from "./Sheet";

const RIGHT_ROOM = 14;
const KEY = { height: 17, line: 26, gap: 6 };
const MOST_LOG_TICKS = 6;

export interface Axis {
  title: string;
  domain: [number, number];
  log?: boolean;
}

interface Props {
  title: string;
  width: number;
  height: number;
  x: Axis;
  y: Axis;
  /** Listed beneath it. */
  keys?: { label: string; line: { stroke?: string; strokeDasharray?: string } }[];
  children: (x: Scale, y: Scale) => ReactNode;
}

/** A logarithmic one is marked at 1, 2 and 5 times each power of ten, or at fewer if those would crowd. */
function scaled({ domain, log }: Axis, range: [number, number]) {
  if (!log) return { scale: scaleLinear(domain, range) };
  const scale = scaleLog(domain, range);
  const starting = (digits: string) =>
    scale.ticks().filter((tick) => digits.includes(tick.toExponential(0).charAt(0)));
  const choices = ["125", "13"].map(starting);
  const ticks = choices.find(({ length }) => length <= MOST_LOG_TICKS) ?? starting("1");
  return { scale, ticks, format: (tick: number) => formatSignificant(tick, 1) };
}

/** Marks on two axes. */
export function Plot({ title, width, height, x: across, y: up, keys = [], children }: Props) {
  const bottom = height - X_AXIS_HEIGHT;
  const y = scaled(up, [bottom, Y_TITLE_HEIGHT]);
  const [left, right] = [yAxisWidth(y), width - RIGHT_ROOM];
  const x = scaled(across, [left, right]);
  const textStart = left + KEY.line + KEY.gap;
  return (
    <Sheet {...{ title, width }} height={height + keys.length * KEY.height}>
      <XAxis {...x} across={[Y_TITLE_HEIGHT, bottom]} title={across.title} />
      <YAxis {...y} across={[left, right]} title={up.title} />
      {children(x.scale, y.scale)}
      {keys.map(({ label, line }, place) => (
        <g key={label} transform={`translate(0,${height + (place + 0.5) * KEY.height})`}>
          <line x1={left} x2={left + KEY.line} strokeWidth={2.2} {...line} />
          <text x={textStart} y={TO_BASELINE}>
            {shortened(label, width - textStart)}
          </text>
        </g>
      ))}
    </Sheet>
  );
}

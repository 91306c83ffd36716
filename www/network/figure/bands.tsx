// Tiers as labelled bands behind a drawing in layers.

import type { Layers, Point } from "../../state/document/store";
import { textWidth } from "../../ui/typeface";
import { type Box, enclose, overlaps, type PlacedNode } from "../geometry";

export const BAND_TYPE = 12;
const PADDING = 10;

export interface Band extends Box {
  label: string;
  /** The middle of the label. */
  labelAt: Point;
}

/** None if a node has been moved so far that two tiers mingle. `frame` holds the whole drawing. */
export function bandsOf(
  tiers: { label: string; nodes: PlacedNode[] }[],
  frame: Box,
  { direction }: Layers,
): Band[] {
  const filled = tiers.filter(({ nodes }) => nodes.length > 0);
  const labelWidth = Math.max(...filled.map(({ label }) => textWidth(label, BAND_TYPE)));
  const room = (direction === "down" ? labelWidth : BAND_TYPE) + PADDING;
  const bands = filled.map(({ label, nodes }): Band => {
    const own = enclose(nodes, PADDING);
    if (direction === "down") {
      const [x, width] = [frame.x - room / 2, frame.width + room];
      const labelAt = { x: x - width / 2 + PADDING + textWidth(label, BAND_TYPE) / 2, y: own.y };
      return { ...own, x, width, label, labelAt };
    }
    const [y, height] = [frame.y - room / 2, frame.height + room];
    const width = Math.max(own.width, textWidth(label, BAND_TYPE) + 4);
    return {
      x: own.x,
      y,
      width,
      height,
      label,
      labelAt: { x: own.x, y: y - height / 2 + room * 0.7 },
    };
  });
  const mingle = bands.some((a) => bands.some((b) => a !== b && overlaps(a, b, -PADDING)));
  return bands.length < 2 || mingle ? [] : bands;
}

export function BandMarks({ bands }: { bands: Band[] }) {
  return bands.map(({ x, y, width, height, label, labelAt }) => (
    <g key={`${x} ${y}`} className="band" pointerEvents="none">
      <rect
        x={x - width / 2}
        y={y - height / 2}
        {...{ width, height }}
        rx={6}
        fill="var(--wash)"
        fillOpacity={0.6}
      />
      <text
        x={labelAt.x}
        y={labelAt.y + BAND_TYPE * 0.35}
        fontSize={BAND_TYPE}
        textAnchor="middle"
        fill="var(--soft-ink)"
      >
        {label}
      </text>
    </g>
  ));
}

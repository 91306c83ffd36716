import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { type Scale, X_AXIS_HEIGHT, XAxis, Y_TITLE_HEIGHT, YAxis, yAxisWidth } from "./axes";
import { Sheet } from "./Sheet";

const RIGHT_ROOM = 14;

interface Axis {
  title: string;
  domain: [number, number];
}

interface Props {
  title: string;
  width: number;
  height: number;
  x: Axis;
  y: Axis;
  children: (x: Scale, y: Scale) => ReactNode;
}

/** Marks on two axes. */
export function Plot({ title, width, height, x: across, y: up, children }: Props) {
  const bottom = height - X_AXIS_HEIGHT;
  const y = scaleLinear(up.domain, [bottom, Y_TITLE_HEIGHT]);
  const [left, right] = [yAxisWidth({ scale: y }), width - RIGHT_ROOM];
  const x = scaleLinear(across.domain, [left, right]);
  return (
    <Sheet {...{ title, width, height }}>
      <XAxis scale={x} across={[Y_TITLE_HEIGHT, bottom]} title={across.title} />
      <YAxis scale={y} across={[left, right]} title={up.title} />
      {children(x, y)}
    </Sheet>
  );
}

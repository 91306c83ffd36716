import type { ReactNode } from "react";
import { FIGURE_FONT } from "../ui/typeface";
import { BandMarks } from "./figure/bands";
import { LEGEND_TYPE, type Picture, sheetOf } from "./figure/picture";
import { EdgeMark, edgeKey, NodeMark, SWATCH_WIDTH, Swatch } from "./marks";

interface Props extends Picture {
  title: string;
  /** Its width in print. */
  millimetres?: number;
  /** Drawn in place of the plain nodes. */
  children?: ReactNode;
}

/** The whole network with its legend, without zoom or selection. */
export function SavedFigure({ title, millimetres, children, ...picture }: Props) {
  const { width, height, origin, legend, texts } = sheetOf(picture, millimetres);
  const size = millimetres
    ? { width: `${millimetres}mm`, height: `${((millimetres * height) / width).toFixed(2)}mm` }
    : { width, height };
  return (
    <svg {...size} viewBox={`0 0 ${width} ${height}`} fontFamily={FIGURE_FONT}>
      <title>{title}</title>
      <rect width={width} height={height} fill="var(--sheet)" />
      <g transform={`translate(${origin.x} ${origin.y})`}>
        <BandMarks bands={picture.bands ?? []} />
        {picture.routes.map((route) => (
          <EdgeMark key={edgeKey(route)} {...route} />
        ))}
        {children ?? picture.nodes.map((node) => <NodeMark key={node.name} node={node} />)}
      </g>
      {legend.map(({ entry, x, y }) => (
        <g key={entry.label} transform={`translate(${x} ${y})`}>
          <Swatch {...entry} />
          <text x={SWATCH_WIDTH + 6} y={4} fontSize={LEGEND_TYPE} fill="var(--soft-ink)">
            {entry.label}
          </text>
        </g>
      ))}
      {texts.map(({ text, y, size }) => (
        <text
          key={y}
          x={width / 2}
          y={y + size * 0.35}
          textAnchor="middle"
          fontSize={size}
          fill={size > LEGEND_TYPE ? "var(--ink)" : "var(--soft-ink)"}
        >
          {text}
        </text>
      ))}
    </svg>
  );
}

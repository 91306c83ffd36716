import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { type Scale, X_AXIS_HEIGHT, XAxis } from "./axes";
import { footnotesFor } from "./footnotes";
import { Sheet, shortened, TO_BASELINE, widest } from "./Sheet";

const ROW_HEIGHT = 24;
const GAP = 12;
const NARROWEST_PLOT = 56;

export interface Row {
  label: string;
  strong?: boolean;
  /** One for each heading. */
  figures: string[];
  /** Drawn about the line y = 0. */
  mark: (x: Scale) => ReactNode;
}

interface Props {
  title: string;
  width: number;
  axis: string;
  domain: [number, number];
  headings: string[];
  rows: Row[];
  /** Set where the labels are the user's own words, in which no mark calls for a footnote. */
  plain?: boolean;
}

/** Rows of a name, a mark on a shared axis, and figures. */
export function RowChart({ title, width, axis, domain, headings, rows, plain }: Props) {
  const labels = rows.map(({ label }) => (plain ? shortened(label, width * 0.4) : label));
  const left = widest(labels) * 1.08 + GAP;
  const widths = headings.map(
    (heading, at) => widest([heading, ...rows.map(({ figures }) => figures[at] ?? "")]) + GAP,
  );
  const through = (count: number) => widths.slice(0, count).reduce((sum, one) => sum + one, 0);
  const right = Math.max(left + NARROWEST_PLOT, width - through(widths.length));
  const x = scaleLinear(domain, [left, right]);
  const bottom = ROW_HEIGHT * (rows.length + 0.75);
  const figures = (texts: string[]) =>
    headings.map((heading, at) => (
      <text key={heading} x={right + through(at + 1) - 1} y={TO_BASELINE} textAnchor="end">
        {texts[at]}
      </text>
    ));
  return (
    <Sheet
      title={title}
      width={Math.floor(right + through(widths.length))}
      height={bottom + X_AXIS_HEIGHT}
      footnotes={plain ? [] : footnotesFor(rows.map(({ label }) => label))}
    >
      <XAxis scale={x} across={[ROW_HEIGHT * 0.75, bottom]} title={axis} />
      {domain[0] <= 0 && domain[1] >= 0 && (
        <line x1={x(0)} x2={x(0)} y1={ROW_HEIGHT * 0.75} y2={bottom} stroke="var(--outline)" />
      )}
      <g transform="translate(0 8)" fill="var(--soft-ink)">
        {figures(headings)}
      </g>
      {rows.map((row, index) => (
        <g
          key={row.label}
          className="chart-row"
          transform={`translate(0 ${ROW_HEIGHT * (index + 1.25)})`}
          fontWeight={row.strong ? "bold" : undefined}
        >
          <text y={TO_BASELINE}>{labels[index]}</text>
          {row.mark(x)}
          {figures(row.figures)}
        </g>
      ))}
    </Sheet>
  );
}

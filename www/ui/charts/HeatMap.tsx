import type { KeyboardEvent } from "react";
import { Sheet, shortened, TO_BASELINE, widest } from "./Sheet";
import { shades } from "./shades";

const CELL_HEIGHT = 26;
const WIDEST_CELL = 110;
const LONGEST_LABEL = 130;

interface HeatCell {
  value: number;
  /** Printed in the cell, so that colour is never the only cue. */
  text: string;
  /** The cell in words, for its tooltip and for screen readers. */
  about: string;
  picked?: boolean;
  onPick?: () => void;
}

interface Props {
  title: string;
  width: number;
  rows: string[];
  columns: string[];
  /** By row, then column. Null leaves a cell blank. */
  cells: (HeatCell | null)[][];
  /** The values of the palest and the deepest shade. */
  domain: [number, number];
  footnotes?: string[];
}

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** A shaded table. Cells that can be picked share one tab stop, and the arrow keys move among them. */
export function HeatMap({ title, width, rows, columns, cells, domain, footnotes }: Props) {
  const shade = shades(domain);
  const labelWidth = Math.min(widest(rows), LONGEST_LABEL);
  const left = labelWidth + 8;
  const narrowest = widest(cells.flat().map((cell) => cell?.text ?? "")) + 6;
  const step = Math.max(narrowest, Math.min(WIDEST_CELL, (width - left - 1) / columns.length));
  const upright = widest(columns) > step - 4 && step < WIDEST_CELL * 0.7;
  const headRoom = upright ? Math.min(widest(columns), LONGEST_LABEL) : step - 4;
  const top = upright ? headRoom + 8 : 20;
  const placed = cells.flatMap((line, row) =>
    line.flatMap((cell, column) => (cell ? [{ ...cell, row, column }] : [])),
  );
  const tabStop = placed.find(({ picked }) => picked) ?? placed.find(({ onPick }) => onPick);
  const heads = (labels: string[]) => labels.map((label, index) => ({ label, index }));

  function press(event: KeyboardEvent<SVGGElement>, from: (typeof placed)[number]): void {
    const way = STEPS[event.key];
    if (way) {
      const [down, right] = way;
      const ahead = placed.filter(
        ({ row, column, onPick }) =>
          onPick && Math.sign(row - from.row) === down && Math.sign(column - from.column) === right,
      );
      const next = ahead.at(down + right > 0 ? 0 : -1);
      const target = next && event.currentTarget.parentElement?.children[placed.indexOf(next)];
      if (target instanceof SVGElement) target.focus();
    } else if (event.key === "Enter" || event.key === " ") from.onPick?.();
    else return;
    event.preventDefault();
  }

  return (
    <Sheet
      title={title}
      width={Math.floor(left + step * columns.length + 1)}
      height={top + CELL_HEIGHT * rows.length + 1}
      footnotes={footnotes}
      interactive={tabStop !== undefined}
    >
      {heads(columns).map(({ label, index }) => (
        <text
          key={index}
          textAnchor={upright ? "start" : "middle"}
          transform={`translate(${left + step * (index + 0.5)} ${top - 6})${upright ? ` rotate(-90) translate(0 ${TO_BASELINE})` : ""}`}
        >
          {shortened(label, headRoom)}
        </text>
      ))}
      {heads(rows).map(({ label, index }) => (
        <text
          key={index}
          x={labelWidth}
          y={top + CELL_HEIGHT * (index + 0.5) + TO_BASELINE}
          textAnchor="end"
        >
          {shortened(label, labelWidth)}
        </text>
      ))}
      <g textAnchor="middle">
        {placed.map((cell) => (
          <g
            key={`${cell.row} ${cell.column}`}
            className="heat-cell"
            transform={`translate(${left + step * cell.column} ${top + CELL_HEIGHT * cell.row})`}
            {...(cell.onPick && {
              role: "button",
              "aria-label": cell.about,
              "aria-pressed": cell.picked ?? false,
              tabIndex: cell === tabStop ? 0 : -1,
              onClick: cell.onPick,
              onKeyDown: (event: KeyboardEvent<SVGGElement>) => press(event, cell),
            })}
          >
            <title>{cell.about}</title>
            <rect x={1} y={1} width={step - 2} height={CELL_HEIGHT - 2} {...shade(cell.value)} />
            <text x={step / 2} y={CELL_HEIGHT / 2 + TO_BASELINE}>
              {cell.text}
            </text>
          </g>
        ))}
      </g>
    </Sheet>
  );
}

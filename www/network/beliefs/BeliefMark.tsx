// A node with a bar for each state, as plain SVG, the same on the page and in a saved figure.

import type { SVGProps } from "react";
import { formatCount, formatPercent } from "../../ui/numbers";
import type { PlacedNode } from "../geometry";
import { LABEL_SIZE, LINE_HEIGHT } from "../shapes";
import { type Belief, changeText, type StateBelief, stateName } from "./beliefs";
import { NumberRows } from "./NumberRows";
import {
  COLOURS,
  NUMBERS_WIDTH,
  PADDING,
  ROW_HEIGHT,
  STATE_SIZE,
  shortened,
  statesShown,
  titleHeight,
  WORDS,
} from "./shapes";

const RADIUS = 7;

function StateRow({ belief, row, width }: { belief: Belief; row: StateBelief; width: number }) {
  const { finding } = belief;
  const { state, probability, before, interval } = row;
  const found = finding?.state === state;
  const colour = COLOURS[finding?.kind ?? "observed"];
  const change = finding ? "" : changeText(row);
  const span = width - 2 * PADDING;
  const ink = finding && !found ? "var(--soft-ink)" : "var(--ink)";
  return (
    <>
      <text x={PADDING} y={11.5} fill={ink}>
        {shortened(stateName(state), span - NUMBERS_WIDTH)}
      </text>
      <text
        x={width - PADDING - 43}
        y={11.5}
        textAnchor="end"
        fontSize={10.5}
        fill={found || change.startsWith("+") ? colour : "var(--second)"}
      >
        {found ? WORDS[finding.kind] : change}
      </text>
      <text x={width - PADDING} y={11.5} textAnchor="end" fill={ink}>
        {probability === null ? "–" : formatPercent(probability)}
      </text>
      <rect x={PADDING} y={15} width={span} height={3.5} fill="var(--rule)" />
      <rect
        className="bar"
        x={PADDING}
        y={15}
        width={span * (probability ?? 0)}
        height={3.5}
        fill={colour}
      />
      {interval && !finding && (
        <rect
          x={PADDING + span * interval[0]}
          y={16.1}
          width={span * (interval[1] - interval[0])}
          height={1.3}
          fill="var(--second)"
        />
      )}
      {change && (
        <rect
          x={PADDING + span * (before ?? 0) - 0.75}
          y={13.5}
          width={1.5}
          height={6.5}
          fill="var(--ink)"
        />
      )}
    </>
  );
}

interface Props {
  node: PlacedNode;
  belief: Belief;
  /** The attributes that make the name and each state a control, on the page. */
  handle?: SVGProps<SVGGElement>;
  stateControls?: (row: StateBelief) => SVGProps<SVGRectElement>;
}

export function BeliefMark({ node, belief, handle, stateControls }: Props) {
  const { x, y, width, height, lines } = node;
  const top = titleHeight(node);
  const colour = belief.finding && COLOURS[belief.finding.kind];
  const rows = statesShown(belief.states);
  const hidden = belief.states.length - rows.length;
  const corner = `a${RADIUS},${RADIUS} 0 0 1 ${RADIUS}`;
  const titled = lines.map((line, index) => ({ line, baseline: 16 + index * LINE_HEIGHT }));
  return (
    <g transform={`translate(${x - width / 2} ${y - height / 2})`} fontSize={STATE_SIZE}>
      <rect width={width} height={height} rx={RADIUS} fill="var(--sheet)" />
      <g {...handle}>
        <path
          d={`M0,${top}V${RADIUS}${corner},${-RADIUS}H${width - RADIUS}${corner},${RADIUS}V${top}z`}
          fill={colour ?? "var(--wash)"}
        />
        <text
          fontSize={LABEL_SIZE}
          textAnchor="middle"
          fill={colour ? "var(--on-accent)" : "var(--ink)"}
        >
          {titled.map(({ line, baseline }) => (
            <tspan key={baseline} x={width / 2} y={baseline}>
              {line}
            </tspan>
          ))}
        </text>
        {belief.number && (
          <g transform={`translate(0 ${top + 2})`}>
            <rect width={width} height={height - top - 2} fill="none" pointerEvents="all" />
            <NumberRows finding={belief.finding} number={belief.number} width={width} />
          </g>
        )}
      </g>
      {rows.map((row, index) => (
        <g key={row.state} transform={`translate(0 ${top + 2 + index * ROW_HEIGHT})`}>
          {stateControls && (
            <rect
              x={3}
              width={width - 6}
              height={ROW_HEIGHT}
              rx={3}
              fill="none"
              {...stateControls(row)}
            />
          )}
          <g pointerEvents="none">
            <StateRow belief={belief} row={row} width={width} />
          </g>
        </g>
      ))}
      {hidden > 0 && (
        <text x={PADDING} y={height - 10} fill="var(--soft-ink)">
          {formatCount(hidden)} more states
        </text>
      )}
      <rect
        className="outline"
        width={width}
        height={height}
        rx={RADIUS}
        fill="none"
        stroke={colour ?? "var(--outline)"}
        strokeWidth={0.9}
      />
    </g>
  );
}

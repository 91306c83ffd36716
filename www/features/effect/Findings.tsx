import type { ReactNode } from "react";
import type { Effect } from "../../engine/index";
import { around, type Scale } from "../../ui/charts/axes";
import { ChartFrame } from "../../ui/charts/ChartFrame";
import { RowChart } from "../../ui/charts/RowChart";
import { counted } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem } from "../../ui/save";
import type { Estimated } from "./effect";
import { ASSUMPTIONS, adjustmentOf, answerOf, formatEffect, formatInterval, scaled } from "./words";

function Estimates({ made, tableName }: { made: Estimated; tableName: string }) {
  const { effects, unadjusted, state, replicates } = made.report;
  const title = "The effect, beside the unadjusted figure";
  const all = [...effects, unadjusted];
  const nameOf = (effect: Effect, index: number) =>
    effect === unadjusted
      ? "Unadjusted"
      : effects.length > 1
        ? `Possibility ${index + 1}`
        : "Effect";
  const mark = (effect: Effect) => (scale: Scale) => {
    const x = (value = 0) => scale(scaled(made, value));
    const colour = effect === unadjusted ? "var(--outline)" : "var(--accent)";
    return (
      effect.estimate !== null && (
        <>
          {effect.interval && (
            <line
              x1={x(effect.interval[0])}
              x2={x(effect.interval[1])}
              stroke={colour}
              strokeWidth={2}
            />
          )}
          <circle
            cx={x(effect.estimate)}
            r={3.5}
            fill={effect === unadjusted ? "var(--sheet)" : colour}
            stroke={colour}
            strokeWidth={1.5}
          />
        </>
      )
    );
  };
  const values = all.flatMap(({ estimate, interval }) => [estimate ?? 0, ...(interval ?? [])]);
  const draw = (width: number) => (
    <RowChart
      {...{ title, width }}
      axis={state === null ? "Change in the mean" : "Percentage points"}
      domain={around([0, ...values.map((value) => scaled(made, value))])}
      headings={["Estimate", "95% interval"]}
      rows={all.map((effect, index) => ({
        label: nameOf(effect, index),
        figures: [formatEffect(made, effect.estimate), formatInterval(made, effect)],
        mark: mark(effect),
      }))}
    />
  );
  const table = () => [
    ["", "parents of the cause", "estimate", "low", "high", "rows"],
    ...all.map((effect, index) => [
      nameOf(effect, index),
      effect.adjustment.join("; "),
      effect.estimate,
      ...(effect.interval ?? [null, null]),
      effect.rows,
    ]),
  ];
  return (
    <ChartFrame {...{ title, draw, table }} stem={fileStem(tableName, `effect ${made.id}`)}>
      The intervals come from {counted(replicates, "resample")} of the rows (the bootstrap).
    </ChartFrame>
  );
}

interface Props {
  made: Estimated;
  tableName: string;
  /** The controls that settle an open edge. */
  children?: ReactNode;
}

/** It reads no store, so the report can hold it too. */
export function EffectFindings({ made, tableName, children }: Props) {
  const { cause, outcome } = made.job;
  const { effects, undecided } = made.report;
  return (
    <Question text={`What does ${cause} do to ${outcome}?`}>
      <p className="answer">{answerOf(made)}</p>
      {effects.every(({ hasPath }) => !hasPath) && (
        <p className="warning">
          No path of arrows leads from {cause} to {outcome}, so the network itself says that there
          is no effect.
        </p>
      )}
      <Estimates {...{ made, tableName }} />
      {effects.length > 1 && (
        <>
          <ul className="note" aria-label="Possibilities">
            {effects.map((effect, index) => (
              <li key={JSON.stringify(effect.adjustment)}>
                Possibility {index + 1}: {adjustmentOf(made, effect)}.
              </li>
            ))}
          </ul>
          <p>
            The table cannot tell which way {cause} is joined to {undecided.join(", ")}. A tier or a
            rule that says which comes first would settle it.
          </p>
          {children}
        </>
      )}
      <p className="note">{ASSUMPTIONS}</p>
    </Question>
  );
}

import type { Effect } from "../../engine/index";
import { around, type Scale } from "../../ui/charts/axes";
import { ChartFrame } from "../../ui/charts/ChartFrame";
import { RowChart } from "../../ui/charts/RowChart";
import { Facts } from "../../ui/Facts";
import { formatCount } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem } from "../../ui/save";
import type { Estimated } from "./effect";
import {
  adjustmentOf,
  answerOf,
  assumptionOf,
  cautionsOf,
  factsOf,
  formatEffect,
  formatInterval,
  rowsOf,
  scaled,
} from "./words";

function Estimates({ made, tableName }: { made: Estimated; tableName: string }) {
  const { effects, unadjusted, state } = made.report;
  const title = "The effect, beside the unadjusted figure";
  const named = [
    ...effects.flatMap((effect, index): [string, Effect][] => [
      [effects.length > 1 ? `Possibility ${index + 1}` : "Effect", effect],
      ...(effect.groups ?? []).map((own): [string, Effect] => [
        `${made.job.by}: ${own.state}`,
        own.effect,
      ]),
    ]),
    ["Unadjusted", unadjusted] as const,
  ];
  const all = named.map(([, effect]) => effect);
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
      headings={["Estimate", "95% interval", "Rows"]}
      plain
      rows={named.map(([label, effect]) => ({
        label,
        figures: [
          formatEffect(made, effect.estimate),
          formatInterval(made, effect),
          formatCount(effect.rows),
        ],
        mark: mark(effect),
      }))}
    />
  );
  const table = () => [
    ["", "adjusted for", "estimate", "low", "high", "rows"],
    ...named.map(([label, effect]) => [
      label,
      effect.adjustment.join("; "),
      effect.estimate,
      ...(effect.interval ?? [null, null]),
      effect.rows,
    ]),
  ];
  return <ChartFrame {...{ title, draw, table }} stem={fileStem(tableName, `effect ${made.id}`)} />;
}

function OneEffect({ made, effect, tableName }: Props & { effect: Effect }) {
  const facts = factsOf(made, effect);
  return (
    <>
      {cautionsOf(made, effect).map((text) => (
        <p key={text} className="warning">
          {text}
        </p>
      ))}
      <Estimates {...{ made, tableName }} />
      {facts.length > 0 && <Facts facts={facts} />}
      <p className="note">{rowsOf(made, effect)}</p>
      <p className="note">{assumptionOf(made, effect)}</p>
    </>
  );
}

interface Props {
  made: Estimated;
  tableName: string;
}

/** It reads no store, so the report can hold it too. Only release 0.2.0 left several possibilities. */
export function EffectFindings({ made, tableName }: Props) {
  const { cause, outcome } = made.job;
  const { effects } = made.report;
  const measured = effects.filter(
    ({ estimate, adjustment }) => estimate !== null && !adjustment.includes(outcome),
  );
  return (
    <Question text={`What does ${cause} do to ${outcome}?`}>
      <p className="answer">{answerOf(made)}</p>
      {effects.length > 1 ? (
        <>
          <Estimates {...{ made, tableName }} />
          <ul className="note" aria-label="Possibilities">
            {effects.map((effect, index) => (
              <li key={JSON.stringify(effect.adjustment)}>
                Possibility {index + 1}: {adjustmentOf(made, effect)}.
              </li>
            ))}
          </ul>
        </>
      ) : (
        measured[0] && <OneEffect {...{ made, tableName }} effect={measured[0]} />
      )}
    </Question>
  );
}

// The charts of a prediction. None reads the store.

import type { PredictionCurves, Telling } from "../../engine/index";
import { around, type Scale } from "../../ui/charts/axes";
import { ChartFrame } from "../../ui/charts/ChartFrame";
import { HeatMap } from "../../ui/charts/HeatMap";
import { Plot } from "../../ui/charts/Plot";
import { RowChart } from "../../ui/charts/RowChart";
import { formatCount, formatPercent } from "../../ui/numbers";

const LARGEST_SQUARE = 300;
const MOST_RANKED = 12;
const SHARES: [number, number] = [0, 1];

function square(width: number) {
  const side = Math.min(width, LARGEST_SQUARE);
  return { width: side, height: side };
}

function Diagonal({ x, y, domain: [low, high] }: { x: Scale; y: Scale; domain: [number, number] }) {
  return (
    <line
      x1={x(low)}
      y1={y(low)}
      x2={x(high)}
      y2={y(high)}
      stroke="var(--outline)"
      strokeDasharray="4 3"
    />
  );
}

interface CurveProps {
  curves: PredictionCurves;
  /** Such as "death = yes", or a number's name. */
  event: string;
  stem: string;
}

export function Roc({ curves: { roc }, event, stem }: CurveProps) {
  const title = "ROC curve";
  const draw = (width: number) => (
    <Plot
      title={title}
      {...square(width)}
      x={{ title: "Share of the others flagged", domain: SHARES }}
      y={{ title: "Share of the cases found", domain: SHARES }}
    >
      {(x, y) => (
        <>
          <Diagonal {...{ x, y }} domain={SHARES} />
          <polyline
            points={roc.map(([a, b]) => `${x(a).toFixed(1)},${y(b).toFixed(1)}`).join(" ")}
            fill="none"
            stroke="var(--accent)"
            strokeWidth={2}
          />
        </>
      )}
    </Plot>
  );
  return (
    <ChartFrame
      {...{ title, draw }}
      stem={`${stem}-roc`}
      table={() => [["false positive rate", "true positive rate"], ...roc]}
    >
      Finding cases of {event}, at every threshold. The dashed line is chance.
    </ChartFrame>
  );
}

export function Calibration({ curves: { calibration, roc }, event, stem }: CurveProps) {
  const title = "Calibration";
  const isNumber = roc.length === 0;
  const domain = isNumber
    ? around(calibration.flatMap((bin) => [bin.predicted, bin.observed]))
    : SHARES;
  const most = Math.max(...calibration.map(({ rows }) => rows));
  const draw = (width: number) => (
    <Plot
      title={title}
      {...square(width)}
      x={{ title: isNumber ? "Predicted value" : "Predicted chance", domain }}
      y={{ title: isNumber ? "Mean that was observed" : "Share that was observed", domain }}
    >
      {(x, y) => (
        <>
          <Diagonal {...{ x, y, domain }} />
          {calibration.map(({ predicted, observed, rows }) => (
            <circle
              key={`${predicted} ${observed}`}
              cx={x(predicted)}
              cy={y(observed)}
              r={2 + 3 * Math.sqrt(rows / most)}
              fill="var(--accent)"
            />
          ))}
        </>
      )}
    </Plot>
  );
  const table = () => [
    ["predicted", "observed", "rows"],
    ...calibration.map((bin) => [bin.predicted, bin.observed, bin.rows]),
  ];
  return (
    <ChartFrame {...{ title, draw, table }} stem={`${stem}-calibration`}>
      Each dot is a set of rows with like predictions of {event}. On the dashed line, they came true
      as predicted.
    </ChartFrame>
  );
}

export function Confusion({
  states,
  counts,
  stem,
}: {
  states: string[];
  counts: number[][];
  stem: string;
}) {
  const title = "What was true, and what was predicted";
  const cells = counts.map((line, truth) =>
    line.map((value, predicted) => ({
      value,
      text: formatCount(value),
      about: `${formatCount(value)} were ${states[truth]} and predicted ${states[predicted]}`,
    })),
  );
  const draw = (width: number) => (
    <HeatMap
      {...{ title, width, cells }}
      rows={states}
      columns={states}
      domain={[0, Math.max(...counts.flat())]}
    />
  );
  const table = () => [
    ["true \\ predicted", ...states],
    ...counts.map((line, truth) => [states[truth] ?? "", ...line]),
  ];
  return (
    <ChartFrame {...{ title, draw, table }} stem={`${stem}-confusion`}>
      Rows are the true states, and columns the predicted ones (a confusion table).
    </ChartFrame>
  );
}

export function Ranking({
  ranking,
  blanket,
  stem,
}: {
  ranking: Telling[];
  blanket: string[];
  stem: string;
}) {
  const title = "What each variable tells alone";
  const rows = ranking.slice(0, MOST_RANKED).map(({ variable, share }) => ({
    label: variable,
    strong: blanket.includes(variable),
    figures: [formatPercent(share)],
    mark: (x: Scale) => (
      <rect
        x={x(0)}
        y={-5}
        width={x(100 * share) - x(0)}
        height={10}
        fill={blanket.includes(variable) ? "var(--accent)" : "var(--outline)"}
      />
    ),
  }));
  const domain: [number, number] = [0, Math.max(1, 100 * (ranking[0]?.share ?? 0))];
  const draw = (width: number) => (
    <RowChart
      {...{ title, width, rows, domain }}
      plain
      axis="Uncertainty removed (%)"
      headings={["Share"]}
    />
  );
  const table = () => [
    ["variable", "mutual information", "share", "in the Markov blanket"],
    ...ranking.map(({ variable, information, share }) => [
      variable,
      information,
      share,
      String(blanket.includes(variable)),
    ]),
  ];
  return (
    <ChartFrame {...{ title, draw, table }} stem={`${stem}-ranking`}>
      By mutual information beyond chance, on all rows. Those in bold are in the Markov blanket:
      once they are known, the others add nothing in this network.
      {ranking.length > MOST_RANKED && ` The CSV has all ${ranking.length}.`}
    </ChartFrame>
  );
}

// The rows behind an edge, and its size. It reads no store, so the report can hold it too.

import type { AssociationSize, Boxes } from "../../engine/index";
import { around } from "../../ui/charts/axes";
import { BoxMark } from "../../ui/charts/BoxMark";
import { ChartFrame } from "../../ui/charts/ChartFrame";
import { HeatMap } from "../../ui/charts/HeatMap";
import { RowChart } from "../../ui/charts/RowChart";
import { type Fact, Facts } from "../../ui/Facts";
import { counted, fixed, formatCount, formatPercent } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import { goesWith } from "../signs";
import type { EdgeReading } from "./reading";
import { describeRelation } from "./relationWords";
import { Scatter } from "./Scatter";

const TITLE = "The rows behind it";
/** From this share on, blanks are a warning. */
const MUCH = 0.25;

interface Props {
  reading: EdgeReading;
  /** For saved files. */
  stem: string;
}

function CrossTable({
  reading: { first, second },
  stem,
  counts,
}: Props & { counts: Record<string, Record<string, number>> }) {
  const lines = Object.entries(counts).map(([state, own]) => ({ state, own: Object.entries(own) }));
  const columns = lines[0]?.own.map(([state]) => state) ?? [];
  const cells = lines.map(({ state, own }) => {
    const total = own.reduce((sum, [, rows]) => sum + rows, 0) || 1;
    return own.map(([other, rows]) => ({
      value: rows / total,
      text: formatCount(rows),
      about: `${state} and ${other}: ${formatPercent(rows / total)} of its line`,
    }));
  });
  const draw = (width: number) => (
    <HeatMap
      title={TITLE}
      {...{ width, columns, cells }}
      rows={lines.map(({ state }) => state)}
      domain={[0, 1]}
    />
  );
  const table = () => [
    [first, second, "rows"],
    ...lines.flatMap(({ state, own }) => own.map((cell) => [state, ...cell])),
  ];
  return (
    <ChartFrame title={TITLE} {...{ stem, draw, table }}>
      {first} runs down, and {second} across. Shades are shares of each line.
    </ChartFrame>
  );
}

function BoxPlots({ stem, boxes: { number, states } }: Props & { boxes: Boxes }) {
  const draw = (width: number) => (
    <RowChart
      plain
      title={TITLE}
      width={width}
      axis={number}
      domain={around(states.flatMap(({ percentiles }) => percentiles))}
      headings={["Rows"]}
      rows={states.map(({ state, rows, percentiles }) => ({
        label: state,
        figures: [formatCount(rows)],
        mark: (x) => <BoxMark values={percentiles} x={x} />,
      }))}
    />
  );
  const table = () => [
    ["state", "rows", "5%", "25%", "median", "75%", "95%"],
    ...states.map(({ state, rows, percentiles }) => [state, rows, ...percentiles]),
  ];
  return (
    <ChartFrame title={TITLE} {...{ stem, draw, table }}>
      Boxes hold the middle half, and whiskers the middle 90%.
    </ChartFrame>
  );
}

function blankSentences({
  first,
  second,
  report: { blanks, blankShare, withoutBlanks },
}: EdgeReading): string {
  const places = blanks.map(({ variable, rows, gathered }) =>
    gathered
      ? `${variable} is blank in ${formatCount(gathered.blank)} of the ${counted(gathered.rows, "row")} where ${variable === first ? second : first} is ${gathered.value}.`
      : `${variable} is blank in ${counted(rows, "row")}.`,
  );
  const share = withoutBlanks
    ? `Blanks make ${formatPercent(blankShare)} of this association.`
    : "Rows with a blank are left out of these figures.";
  return [share, ...places].join(" ");
}

export function EdgeRows(props: Props) {
  const { first, second, given, report, variables } = props.reading;
  const { counts, points, boxes, blanks, withoutBlanks, fit, outliers } = report;
  const relation = describeRelation(props.reading);
  const fact = (name: string, { size, rises }: AssociationSize): Fact => [
    name,
    fixed(size, 2),
    rises === null ? undefined : goesWith(variables, [first, second], rises),
  ];
  return (
    <>
      {blanks.length > 0 && (
        <p className={report.blankShare >= MUCH ? "warning" : "note"}>
          {blankSentences(props.reading)}
        </p>
      )}
      {relation && (
        <p className="relation">
          <strong>{relation.heading}.</strong> {relation.sentence}
        </p>
      )}
      <Facts
        facts={[
          fact("Strength alone", report.alone),
          ...(given.length > 0 ? [fact(`Given ${listed(given)}`, report.given)] : []),
          ...(withoutBlanks ? [fact("Without the blanks", withoutBlanks)] : []),
        ]}
      />
      <p className="note">
        From 0 to 1, like a correlation, in {counted(report.alone.rows, "row")}.
        {outliers && ` Left out for a value far beyond the others: ${counted(outliers, "row")}.`}
      </p>
      {counts && <CrossTable {...props} counts={counts} />}
      {points || fit?.curves.length ? (
        <Scatter {...props} title={TITLE} points={points} />
      ) : (
        boxes && <BoxPlots {...props} boxes={boxes} />
      )}
    </>
  );
}

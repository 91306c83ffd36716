import { BASELINE } from "../../../engine/catalogue";
import { ChartFrame } from "../../../ui/charts/ChartFrame";
import { footnotesFor } from "../../../ui/charts/footnotes";
import { HeatMap } from "../../../ui/charts/HeatMap";
import { fileStem } from "../../../ui/save";
import { listed } from "../../../ui/wording";
import { BoxPlots } from "../charts/BoxPlots";
import { ByTable } from "../charts/ByTable";
import type { ComparedTable, FoldOverlay } from "../comparison";
import { type Group, least, meanOf, meanSpread, strategiesOf } from "../groups";
import { formatShare } from "../marks";
import { Question, TOO_EARLY, titled } from "./Question";

function likeness({ tables }: Group) {
  const strategies = strategiesOf(tables);
  return strategies.map((strategy) => ({
    ...strategy,
    spread: meanSpread(strategy.results.map(({ foldDistances }) => foldDistances)),
    distances: strategies.map(({ index }) =>
      meanOf(tables.map(({ report }) => report.distances[strategy.index]?.[index])),
    ),
  }));
}

function alikeAnswer(group: Group): string {
  // The empty network never changes, which says nothing about the data.
  const learners = likeness(group).flatMap(({ spread, ...rest }) =>
    spread && rest.algorithm !== BASELINE ? [{ ...rest, mean: spread.mean }] : [],
  );
  const steadiest = least(learners, ({ mean }) => mean, formatShare);
  const loosest = least(learners, ({ mean }) => -mean, formatShare);
  if (!steadiest[0] || !loosest[0]) return TOO_EARLY;
  const names = (some: typeof learners) => listed(some.map(({ label }) => label));
  const [low, high] = [formatShare(steadiest[0].mean), formatShare(loosest[0].mean)];
  const folds =
    low === high
      ? `From fold to fold, the networks of ${names(learners)} differ by ${low} (normalised SHD)`
      : `From fold to fold, the network changes least with ${names(steadiest)} (normalised SHD ${low}) and most with ${names(loosest)} (${high})`;
  const apart = learners.flatMap(({ index, distances }) =>
    learners.flatMap((other) => (other.index > index ? (distances[other.index] ?? []) : [])),
  );
  if (apart.length === 0) return `${folds}.`;
  const range = new Set([Math.min(...apart), Math.max(...apart)].map(formatShare));
  return `${folds}; on the same fold, two strategies differ by ${[...range].join(" to ")}.`;
}

export interface Picking {
  /** The table whose networks a group's cells show, if it is in the group. */
  tableId: number;
  picked: Pick<FoldOverlay, "tableId" | "pair"> | null;
  onPick: (table: ComparedTable, pair: FoldOverlay["pair"]) => void;
}

interface Props {
  groups: Group[];
  /** Without it the heat maps are still pictures. */
  picking?: Picking;
}

function GroupCharts({ group, groups, picking }: Props & { group: Group }) {
  const rows = likeness(group);
  const everyRow = groups.flatMap(likeness);
  const most = Math.max(0, ...everyRow.map(({ spread }) => spread?.max ?? 0));
  const farthest = Math.max(0.01, ...everyRow.flatMap(({ distances }) => distances.map(Number)));
  const labels = rows.map(({ label }) => label);
  const shown = group.tables.find(({ tableId }) => tableId === picking?.tableId) ?? group.tables[0];
  const picked = picking?.picked?.tableId === shown?.tableId ? picking?.picked?.pair : undefined;
  const cells = rows.map(({ index, label, distances }) =>
    distances.map((value, other) =>
      value === null || other === index
        ? null
        : {
            value,
            text: formatShare(value),
            about: `${label} and ${labels[other]}: ${formatShare(value)}`,
            picked: picked?.[0] === index && picked[1] === other,
            onPick: picking && shown && (() => picking.onPick(shown, [index, other])),
          },
    ),
  );
  const stopped = (row: (typeof rows)[number]) =>
    row.results.reduce((sum, one) => sum + one.stoppedFolds, 0);
  const folds = titled("Distance between folds", group, groups);
  const strategies = titled("Distance between strategies", group, groups);
  const means = group.tables.length > 1 && `Means over ${group.tables.length} tables. `;
  const keys = ["mean", "min", "q1", "median", "q3", "max"] as const;
  return (
    <>
      <ChartFrame
        title={folds}
        stem={fileStem(group.name, "distance between folds")}
        draw={(width) => <BoxPlots title={folds} {...{ width, most, rows }} />}
        table={() => [
          ["strategy", ...keys, "stopped folds"],
          ...rows.map((row) => [
            row.name,
            ...keys.map((key) => row.spread?.[key] ?? null),
            stopped(row),
          ]),
        ]}
      >
        {means}Boxes show the median and middle half, and whiskers the whole range.
      </ChartFrame>
      <ChartFrame
        title={strategies}
        stem={fileStem(group.name, "distance between strategies")}
        draw={(width) => (
          <HeatMap
            title={strategies}
            {...{ width, cells }}
            rows={labels}
            columns={labels}
            domain={[0, farthest]}
            footnotes={footnotesFor(labels)}
          />
        )}
        table={() => [
          ["strategy", ...rows.map(({ name }) => name), "stopped folds"],
          ...rows.map((row) => [row.name, ...row.distances, stopped(row)]),
        ]}
      >
        {means}Mean normalised SHD on the same fold.
        {picking &&
          ` Click a cell to overlay the two networks${means ? ` of ${shown?.name}` : ""}.`}
      </ChartFrame>
    </>
  );
}

export function Alike({ groups, picking }: Props) {
  const tables = groups.flatMap((group) => group.tables);
  return (
    <Question question="How alike are the networks?" groups={groups} answer={alikeAnswer}>
      <p className="note">
        The structural Hamming distance (SHD) counts the pairs of variables that two networks join
        differently. Normalised, 0 means equivalent, and 1 that half of all pairs differ.
      </p>
      {groups.map((group) => (
        <GroupCharts key={group.name} {...{ group, groups, picking }} />
      ))}
      {tables.length > 1 && (
        <ByTable
          title="Distance between folds by table"
          groups={groups}
          format={formatShare}
          measures={strategiesOf(tables).map(({ name, index }) => ({
            label: name,
            strategies: [index],
            on: ({ report }) => report.strategies[index]?.foldDistances?.mean,
          }))}
        >
          Mean normalised SHD between one strategy's networks on two folds.
        </ByTable>
      )}
    </Question>
  );
}

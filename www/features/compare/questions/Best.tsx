import type { ReactNode } from "react";
import { learnerOf } from "../../../engine/catalogue";
import type { AcrossTables } from "../../../engine/index";
import { useConclusions } from "../../../state/session/conclusions";
import { ChartFrame } from "../../../ui/charts/ChartFrame";
import { ABOUT_DIFFERENCES, Differences } from "../../../ui/charts/Differences";
import { counted } from "../../../ui/numbers";
import { fileStem } from "../../../ui/save";
import { listed } from "../../../ui/wording";
import { ByTable } from "../charts/ByTable";
import type { ComparedTable } from "../comparison";
import { type Group, least, reportsOf, strategiesOf } from "../groups";
import { formatLoss, formatShare } from "../marks";
import { answerOn, standings } from "../standings";
import { Question, TOO_EARLY } from "./Question";

function level({ report: { best, differences } }: ComparedTable, strategy: number): boolean {
  return best !== null && (strategy === best || differences[strategy]?.[best]?.tie === true);
}

function bestAnswer({ tables }: Group, across?: AcrossTables | null): string {
  if (tables.length === 1 && tables[0]) return answerOn(tables[0]);
  if (!across) return "…";
  const strategies = strategiesOf(tables);
  const ranked = across.totals.map((total, index) => ({
    ...total,
    label: strategies[index]?.label ?? total.strategy,
  }));
  const leaders = least(ranked, ({ normalizedLoss }) => normalizedLoss, formatShare);
  const [first] = leaders;
  if (!first) return TOO_EARLY;
  const everywhere = ranked.filter(({ ties }) => ties === across.tables);
  const steady = listed(everywhere.map(({ label }) => label)) || "no strategy";
  const over = across.tables < tables.length ? `${across.tables} of the ` : "";
  return `${listed(leaders.map(({ label }) => label))} ${leaders.length > 1 ? "share" : "has"} the lowest mean normalised loss over ${over}${counted(tables.length, "table")} (${formatShare(first.normalizedLoss)}); ${steady} ${everywhere.length > 1 ? "are" : "is"} best or tied with the best on every one${over && " of those"}.`;
}

function Ranking({ table }: { table: ComparedTable }) {
  const title = "Loss on unseen rows";
  const all = standings(table);
  const rows = all.map(({ label, loss, normalizedLoss, difference, standing }) => ({
    label,
    difference,
    strong: standing === "best",
    figures: [
      loss === null ? "–" : formatLoss(loss),
      normalizedLoss === null ? "–" : formatShare(normalizedLoss),
      standing,
    ],
  }));
  return (
    <ChartFrame
      title={title}
      stem={fileStem(table.name, "loss")}
      draw={(width) => (
        <Differences
          {...{ title, width, rows }}
          axis="Loss above the best"
          headings={["Loss", "0 to 1", "Result"]}
        />
      )}
      table={() => [
        [
          "strategy",
          "loss",
          "normalised loss",
          "result",
          "above the best",
          "low",
          "high",
          "status",
          "folds",
          "stopped folds",
        ],
        ...all.map(({ result, loss, normalizedLoss, standing, difference }) => [
          ...[result.name, loss, normalizedLoss, standing],
          ...[difference?.mean ?? null, difference?.low ?? null, difference?.high ?? null],
          ...[result.status, result.folds.length, result.stoppedFolds],
        ]),
      ]}
    >
      Loss is the surprise at each held-out cell (negative log-likelihood, in nats). Scaled from 0
      to 1 (normalised), the best is 0 and the worst 1. {ABOUT_DIFFERENCES}
    </ChartFrame>
  );
}

/** Spells out the short names, once for each method. */
function legendOf(tables: ComparedTable[]): string {
  const methods = strategiesOf(tables).map(({ algorithm }) => {
    const { shortName, name } = learnerOf(algorithm);
    return `${shortName}: ${name}.`;
  });
  return `${[...new Set(methods)].join(" ")} A number after a name is its parent limit.`;
}

export function Best({ groups, action }: { groups: Group[]; action?: ReactNode }) {
  const tables = groups.flatMap((group) => group.tables);
  const concluded = useConclusions("comparisons", groups.map(reportsOf));
  const answer = (group: Group) =>
    bestAnswer(group, concluded[groups.indexOf(group)]?.acrossTables);
  return (
    <Question question="Which strategy generalises best?" groups={groups} answer={answer}>
      <p className="note">{legendOf(tables)}</p>
      {action}
      {tables.length === 1 && tables[0] ? (
        <Ranking table={tables[0]} />
      ) : (
        <ByTable
          title="Normalised loss by table"
          groups={groups}
          format={formatShare}
          measures={strategiesOf(tables).map(({ name, index }) => ({
            label: name,
            strategies: [index],
            on: ({ report }) => report.strategies[index]?.normalizedLoss,
            tie: (table) => index !== table.report.best && level(table, index),
          }))}
        >
          On each table, 0 is the strategy that predicts unseen rows best and 1 the worst. Ties are
          with the best.
        </ByTable>
      )}
    </Question>
  );
}

import type { ReactNode } from "react";
import { learnerOf } from "../../../engine/catalogue";
import { ChartFrame } from "../../../ui/charts/ChartFrame";
import { ABOUT_DIFFERENCES, Differences } from "../../../ui/charts/Differences";
import { counted } from "../../../ui/numbers";
import { fileStem } from "../../../ui/save";
import { listed } from "../../../ui/wording";
import { ByTable } from "../charts/ByTable";
import type { ComparedTable } from "../comparison";
import { type Group, least, meanOf, strategiesOf } from "../groups";
import { formatLoss, formatShare } from "../marks";
import { Question, TOO_EARLY } from "./Question";

const UNRANKED = { loss: null, normalizedLoss: null };

/**
 * The strategies from the lowest loss up, each set against the best. One that was not tested on the
 * best's folds comes last, and has no loss that could be set beside the others.
 */
function standings(table: ComparedTable) {
  const { best, differences, strategies } = table.report;
  const foldsOf = (index: number | null) =>
    strategies[index ?? -1]?.folds.map(({ fold }) => fold).join();
  return strategiesOf([table])
    .flatMap(({ index, label, results: [result] }) => {
      if (!result) return [];
      const paired = (best !== null && differences[index]?.[best]) || null;
      // Only a strategy with folds missing can be ahead of the best, and it is then too early to say.
      const difference = paired && (paired.tie || paired.mean > 0) ? paired : null;
      const against = difference ? (difference.tie ? "tie" : "worse") : "–";
      const { loss, normalizedLoss } = foldsOf(index) === foldsOf(best) ? result : UNRANKED;
      const standing = index === best ? "best" : against;
      return [{ index, label, result, loss, normalizedLoss, difference, standing }];
    })
    .sort(
      (a, b) =>
        (a.loss ?? Number.MAX_VALUE) - (b.loss ?? Number.MAX_VALUE) ||
        Number(b.index === best) - Number(a.index === best),
    );
}

function answerOn(table: ComparedTable): string {
  const all = standings(table);
  const named = (wanted: string) =>
    all.filter(({ standing }) => standing === wanted).map(({ label }) => label);
  const best = all.find(({ standing }) => standing === "best");
  if (!best || best.result.loss === null) return TOO_EARLY;
  const loss = formatLoss(best.result.loss);
  if (all.length === 1)
    return `${best.label} has a loss of ${loss}; add a strategy to compare it with.`;
  const [ties, open] = [named("tie"), named("–")];
  const unsettled = open.length > 0 ? `; too few folds are done to place ${listed(open)}` : "";
  const isWhole = all.every(({ result }) => result.folds.length === table.report.folds);
  if (ties.length > 0) {
    return `${best.label} has the lowest loss ${isWhole ? "on unseen rows" : "so far"} (${loss}), but it is a tie with ${listed(ties)}${unsettled}.`;
  }
  return open.length > 0 || !isWhole
    ? `${best.label} has the lowest loss so far (${loss})${unsettled}.`
    : `${best.label} predicts unseen rows best (loss ${loss}), clearly ahead of every other strategy.`;
}

function level({ report: { best, differences } }: ComparedTable, strategy: number): boolean {
  return best !== null && (strategy === best || differences[strategy]?.[best]?.tie === true);
}

function bestAnswer({ tables }: Group): string {
  if (tables.length === 1 && tables[0]) return answerOn(tables[0]);
  const ranked = strategiesOf(tables).flatMap((strategy) => {
    const mean = meanOf(strategy.results.map(({ normalizedLoss }) => normalizedLoss));
    return mean === null ? [] : [{ ...strategy, mean }];
  });
  const leaders = least(ranked, ({ mean }) => mean, formatShare);
  const [first] = leaders;
  if (!first) return TOO_EARLY;
  const everywhere = ranked.filter(({ index }) => tables.every((table) => level(table, index)));
  const steady = listed(everywhere.map(({ label }) => label)) || "no strategy";
  return `${listed(leaders.map(({ label }) => label))} ${leaders.length > 1 ? "share" : "has"} the lowest mean normalised loss over ${counted(tables.length, "table")} (${formatShare(first.mean)}); ${steady} ${everywhere.length > 1 ? "are" : "is"} best or tied with the best on every one.`;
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
        ...all.map(({ result, standing, difference }) => [
          ...[result.name, result.loss, result.normalizedLoss, standing],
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
  return (
    <Question question="Which strategy generalises best?" groups={groups} answer={bestAnswer}>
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

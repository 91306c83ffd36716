// How the strategies rank on one table, and the sentence that says so.

import { listed } from "../../ui/wording";
import type { ComparedTable } from "./comparison";
import { strategiesOf } from "./groups";
import { formatLoss } from "./marks";
import { TOO_EARLY } from "./questions/Question";

const UNRANKED = { loss: null, normalizedLoss: null };

/**
 * The strategies from the lowest loss up, each set against the best. One that was not tested on the
 * best's folds comes last, and has no loss that could be set beside the others.
 */
export function standings(table: ComparedTable) {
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

export function answerOn(table: ComparedTable): string {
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

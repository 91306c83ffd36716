// This view's part of the printed report.

import { learnerOf } from "../../engine/catalogue";
import { cite } from "../../report/citations";
import { constraintSentence, sentences } from "../../report/dataMethods";
import { scorePhrase } from "../../report/searchMethods";
import { type SectionOf, stopSentence } from "../../report/section";
import { keepsNumbers } from "../../state/document/recipe";
import { listOf } from "../../state/document/results";
import { conclude } from "../../state/session/conclusions";
import { resultsOf, shownId } from "../../state/session/tasks";
import { counted, formatCount } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import { caveats } from "./caveats";
import { COMPARISON, type ComparedTable, comparedTables } from "./comparison";
import { Findings } from "./Findings";
import { inGroups, reportsOf } from "./groups";
import { groupNames } from "./plan";

function comparisonSentences(own: ComparedTable, all: ComparedTable[]): string {
  const { job, report, curve } = own;
  const { strategies, folds } = report;
  const others = all.filter((one) => one !== own);
  const methods = new Set(strategies.map(({ algorithm }) => learnerOf(algorithm).phrase));
  const scores = new Set(strategies.map(({ score }) => scorePhrase(score)));
  const stopped = strategies.reduce((sum, { stoppedFolds }) => sum + stoppedFolds, 0);
  const sizes = curve?.report.points.map(({ rows }) => formatCount(rows)) ?? [];
  return sentences(
    `We compared ${strategies.length} learning ${strategies.length === 1 ? "strategy" : "strategies"} (${strategies.map(({ name }) => name).join(", ")}) by ${folds}-fold cross-validation ${cite("malone")}.`,
    `They use ${listed([...methods])}, and ${listed([...scores])}.`,
    job.strategies?.some(({ maxTreewidth }) => maxTreewidth) &&
      "A name with “tw” and a number is a strategy with at most that treewidth.",
    constraintSentence(job.constraints),
    `The loss is the negative held-out log-likelihood per cell, with add-one smoothing. Two strategies tie if the 95% interval of their paired differences, corrected for overlapping training sets ${cite("nadeau")}, holds zero; there is no correction for multiple comparisons.`,
    keepsNumbers(own.inputs.variables) &&
      "A number adds its log density, so losses compare only within one preparation of the table.",
    sizes.length > 0 && `Learning curves used nested subsamples of ${listed(sizes)} training rows.`,
    stopped > 0 &&
      `${counted(stopped, "run")} on this table stopped early, and counted with the best network found.`,
    strategies.some((one) => one.folds.some(({ hasDag }) => hasDag === false)) &&
      "Where no DAG had the class that was found, a stand-in with nearly the same edges was tested.",
    stopSentence(report, "comparison"),
    curve && stopSentence(curve.report, "learning curve"),
    others.length > 0 &&
      `The charts also cover ${listed(others.map(({ name, report }) => `${name} (${counted(report.rows, "row")})`))}, each under its own preparation and constraints.`,
  );
}

/** Of the comparison in view if it covers the table, or else of the latest that does. */
export const section: SectionOf = async ({ state, table }) => {
  const own = listOf(state, COMPARISON.name, table.id);
  const chosen = own.find(({ id }) => id === shownId(state, COMPARISON)) ?? own.at(-1);
  const all = comparedTables(resultsOf(state, COMPARISON, chosen?.id), state.tables);
  const made = all.find(({ tableId }) => tableId === table.id);
  if (!made) return undefined;
  const groups =
    all.length === 1 ? [{ name: made.name, tables: all }] : inGroups(all, groupNames(state));
  // The report is drawn once, so what its sentences rest on must be known by then.
  for (const reports of groups.map(reportsOf)) if (reports) await conclude("comparisons", reports);
  const curves = all.map(
    async ({ tableId, curve }) =>
      [tableId, curve ? await conclude("curve", curve.report) : undefined] as const,
  );
  return {
    ...{ name: "Comparison", title: "Learning strategies compared", made },
    methods: comparisonSentences(made, all),
    body: (
      <>
        {caveats(all, state.tables, false).map((line) => (
          <p key={line} className="warning">
            {line}
          </p>
        ))}
        <Findings groups={groups} conclusions={new Map(await Promise.all(curves))} />
      </>
    ),
  };
};

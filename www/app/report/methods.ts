// The methods section, written from the jobs that were run and the reports that they gave.

import { learnerOf } from "../../engine/catalogue";
import type { StoppedBy, StudyStatus } from "../../engine/index";
import type { Posterior, Shortlist } from "../../features/alternatives/kinds";
import { extentOf } from "../../features/alternatives/shortlist";
import type { ComparedTable } from "../../features/compare/comparison";
import type { Estimated } from "../../features/effect/effect";
import { changeOf, measureOf } from "../../features/effect/words";
import type { Grouped } from "../../features/groups/groups";
import { testsLevelsToo } from "../../features/groups/words";
import type { Prediction } from "../../features/predict/prediction";
import type { Trusted } from "../../features/trust/check";
import { formatEss } from "../../features/trust/words";
import { keepsNumbers } from "../../state/document/recipe";
import type { Made } from "../../state/document/results";
import { sameData } from "../../state/document/sameData";
import { counted, formatCount, formatScore } from "../../ui/numbers";
import { capitalised, describeLimit, listed } from "../../ui/wording";
import { cite } from "./citations";
import { constraintSentence, dataSentences, sentences } from "./dataMethods";
import type { Material } from "./material";
import {
  drawingSentence,
  givenSentences,
  STOPS,
  scorePhrase,
  searchSentences,
} from "./searchMethods";

function stopSentence(report: { status: StudyStatus; stoppedBy: StoppedBy | null }, what: string) {
  if (report.status === "finished") return false;
  return report.stoppedBy
    ? `The ${what} was stopped ${STOPS[report.stoppedBy]}, and only the completed part is reported.`
    : `The ${what} was not finished, and only the completed part is reported.`;
}

function provenance(made: { release: string }, seed?: number): string {
  const seeded = seed === undefined ? "" : `, with random seed ${seed}`;
  return `This was computed by Dagsmith ${made.release}${seeded}.`;
}

/** Nothing if the result had the table as the first paragraph describes it. */
function recipeSentences({ table, data, prepared }: Material, { inputs }: Made): string | false {
  const own = prepared.get(inputs) ?? data;
  return (
    !sameData(own.resolved, data.resolved) &&
    `For this the table was prepared differently from the description above. ${dataSentences(table.name, own)}`
  );
}

/** An analysis, and then its own table and origin. */
function paragraphOf<M extends Made & { release: string; report: object }>(
  material: Material,
  made: M | undefined,
  account: (made: M, material: Material) => string,
): string | undefined {
  if (!made) return undefined;
  const { seed }: { seed?: number } = made.report;
  return sentences(
    account(made, material),
    recipeSentences(material, made),
    provenance(made, seed),
  );
}

function mainParagraph(material: Material): string {
  const { table, data, run, network, arcStyle } = material;
  return sentences(
    dataSentences(table.name, data),
    run && (run.origin ? givenSentences(run) : searchSentences(run.job, run.report)),
    material.rival &&
      `Run ${material.rival.id}, with the same settings, proved the optimum to be ${formatScore(material.rival.report.score)}.`,
    network &&
      drawingSentence(
        arcStyle === "class",
        network.pdag.directed.length > network.cpdag.directed.length,
      ),
    run && provenance(run, run.origin ? undefined : run.report.settings.seed),
  );
}

function comparisonSentences(own: ComparedTable, material: Material): string {
  const { job, report, curve } = own;
  const { strategies, folds } = report;
  const others = material.groups.flatMap(({ tables }) => tables).filter((one) => one !== own);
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
    stopSentence(report, "comparison"),
    curve && stopSentence(curve.report, "learning curve"),
    others.length > 0 &&
      `The charts also cover ${listed(others.map(({ name, report }) => `${name} (${counted(report.rows, "row")})`))}, each under its own preparation and constraints.`,
  );
}

function trustSentences(trusted: Trusted): string {
  const { job, report, ordered } = trusted;
  const { strength, sweep, costs, methods } = report;
  const grid = sweep?.points.map(({ ess }) => ess) ?? [];
  const unproved = sweep?.points.filter(({ status }) => status !== "optimal").length ?? 0;
  return sentences(
    "The edges were checked in a separate analysis.",
    costs.network && searchSentences({ constraints: job.constraints }, costs.network),
    strength.replicates > 0 &&
      `An edge's support is the share of ${counted(strength.replicates, "bootstrap resample")} ${cite("friedman")} in which ${learnerOf(strength.algorithm).phrase} found it.`,
    strength.stoppedReplicates > 0 &&
      `Time ran out on ${strength.stoppedReplicates} of those searches.`,
    sweep &&
      grid.length > 0 &&
      `The network was learned again by ${learnerOf(sweep.algorithm).phrase} at ${counted(grid.length, sweep.varies ? "penalty factor" : "equivalent sample size")} from ${formatEss(Math.min(...grid))} to ${formatEss(Math.max(...grid))} ${cite("correia")}; ${unproved === 0 ? "each was" : `${unproved} of these were not`} proved optimal.`,
    ordered && "That sweep was repeated under a chosen order of the variables.",
    costs.edges.some(({ cost }) => cost !== null) &&
      "An edge's cost is the fall in the best score when it is forbidden in both directions.",
    methods.length > 0 &&
      `The edges were also checked against ${listed(methods.map(({ algorithm }) => learnerOf(algorithm).phrase))}.`,
    stopSentence(report, "check"),
  );
}

function predictionSentences(made: Prediction): string {
  const { job, report } = made;
  const { learning, folds, knownRows, states } = report;
  const { variables, preparation } = made.inputs;
  const isBinned = preparation?.columns.some((one) => one.included && one.bins && !one.continuous);
  const parts = [
    (isBinned ?? !keepsNumbers(variables)) && "bins",
    preparation?.gaps.cells !== 0 && "gaps",
    learning && "arcs",
    keepsNumbers(variables) ? "parameters" : "probabilities",
  ];
  const learned = capitalised(listed(parts.filter((part) => typeof part === "string")));
  return sentences(
    `We predicted ${job.target} from the other variables, and tested that by ${folds}-fold cross-validation on the ${counted(knownRows, "row")} in which it is known.`,
    learning
      ? `${learned} were learned within each fold, the arcs by ${learnerOf(learning.algorithm).phrase} under ${scorePhrase(learning.score)}, with ${describeLimit(job.maxParents ?? learning.maxParents)} per variable.`
      : `${learned} were learned within each fold, but the arcs were given.`,
    learning && constraintSentence(job.constraints),
    `The baseline always guesses the training rows' ${states ? "shares of the states" : "mean"}. Intervals are from the jackknife over folds, corrected for overlapping training sets ${cite("nadeau")}.`,
    stopSentence(report, "cross-validation"),
  );
}

function effectSentences(made: Estimated, material: Material): string {
  const { effects, replicates } = made.report;
  const sets =
    effects.length > 1
      ? `each of the ${effects.length} sets of parents that the network's class allows it`
      : "its parents in the network";
  return sentences(
    `We estimated the effect of ${changeOf(made)} on ${measureOf(made)} by adjusting for ${sets} ${cite("maathuis")}.`,
    material.network &&
      !sameData(made.job.arcs, material.network.arcs) &&
      `That network, of ${counted(made.job.arcs.length, "arc")}, is not the one drawn above.`,
    constraintSentence(made.job.constraints),
    `Intervals are percentiles of ${counted(replicates, "bootstrap resample")}.`,
    stopSentence(made.report, "resampling"),
  );
}

function groupsSentences(made: Grouped): string {
  const { job, report } = made;
  const { groups, learning, permutations } = report;
  const person = job.prepare?.group;
  const statistics = testsLevelsToo(made)
    ? "on the number of differing edges and on the largest difference in any pair's residual covariances"
    : "on the largest difference in any pair's dependence: a score statistic from each variable's regression on its Markov blanket, with an intercept for each group and with numbers as normal scores within their group";
  return sentences(
    `We learned a network for each of ${groups.length} groups by ${job.by}, prepared in common, by ${learnerOf(learning.algorithm).phrase} under ${scorePhrase(learning.score)}, with ${describeLimit(job.maxParents ?? learning.maxParents)} per variable.`,
    constraintSentence(job.constraints),
    permutations > 0 &&
      `The difference was tested by ${counted(permutations, "permutation")} of the groups${person ? `, in which rows with the same ${person} moved together` : ""}, ${statistics}. Each pair's p-value is corrected by the permutation distribution of that largest difference ${cite("westfall")}.`,
    permutations > 0 &&
      !testsLevelsToo(made) &&
      "Levels were tested apart, by Welch's statistic on the same permutations, with the same correction.",
    stopSentence(report, "test"),
  );
}

function posteriorSentences(made: Posterior): string {
  const { job, report } = made;
  const { convergence, candidateParents } = report;
  const how = convergence
    ? `estimated by MCMC through orders ${cite("koller")}, corrected for the bias of orders, from ${counted(convergence.samples, "sample")} in ${convergence.chains} chains, which ${convergence.converged ? "agreed" : "had not converged"} (largest standard error ${convergence.standardError.toFixed(3)})`
    : `summed exactly ${cite("tian")}`;
  return sentences(
    `The posterior probability of each arc, under ${scorePhrase(report.score)} and a uniform prior over the DAGs with ${describeLimit(job.maxParents ?? report.maxParents)} per variable, was ${how}.`,
    candidateParents !== null &&
      `Each variable's parents were restricted to ${candidateParents} candidates.`,
    constraintSentence(job.constraints),
    stopSentence(report, "computation"),
  );
}

function shortlistSentences(made: Shortlist): string {
  const { job, report } = made;
  return sentences(
    `We listed equivalence classes of networks with ${describeLimit(job.maxParents ?? report.maxParents)} per variable that are near the best ${cite("liao")}, under ${scorePhrase(report.score)}.`,
    extentOf(report),
    constraintSentence(job.constraints),
  );
}

export function methodsOf(material: Material): string[] {
  return [
    mainParagraph(material),
    paragraphOf(material, material.grouped, groupsSentences),
    paragraphOf(material, material.predicted, predictionSentences),
    paragraphOf(material, material.estimated, effectSentences),
    paragraphOf(material, material.compared, comparisonSentences),
    paragraphOf(material, material.trusted, trustSentences),
    paragraphOf(material, material.posterior, posteriorSentences),
    paragraphOf(material, material.shortlist, shortlistSentences),
  ].filter((paragraph) => paragraph !== undefined);
}

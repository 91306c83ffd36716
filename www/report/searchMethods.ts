// How a network was found and what was proved of it, in sentences that claim what its status does.

import { learnerOf, optionsOf, scoreOf, solverOf } from "../engine/catalogue";
import type { Job, LearnReport, MethodChoice, ScoreChoice } from "../engine/index";
import { countRules } from "../state/document/constraints";
import type { GivenRun } from "../state/document/runs";
import { counted, formatGap, formatScore, formatSeconds } from "../ui/numbers";
import { describeLimit, limitOf, listed } from "../ui/wording";
import { cite } from "./citations";
import { constraintSentence, sentences } from "./dataMethods";

export function scorePhrase({ name, ess, penalty }: ScoreChoice): string {
  return sentences(
    scoreOf(name).phrase,
    typeof ess === "number" && `with an equivalent sample size of ${ess}`,
    typeof penalty === "number" && penalty !== 1 && `with ${penalty} times the usual penalty`,
  );
}

const limit = (parents: number | "none") => `${describeLimit(parents)} per variable`;

/** Those that the job chose. */
function options(algorithm: string, job: MethodChoice): string {
  const values = new Map(Object.entries(job));
  const chosen = optionsOf(algorithm).flatMap(({ field, phrases, takes }) => {
    const value = values.get(field);
    if (!phrases || value === undefined) return [];
    const named = takes.type === "choice" && takes.choices.find(([id]) => id === value)?.[1];
    return phrases[value === 1 ? 0 : 1].replace("{}", named || String(value));
  });
  if (job.start) chosen.unshift(`a starting network of ${counted(job.start.length, "arc")}`);
  return chosen.length > 0 ? `, with ${listed(chosen)}` : "";
}

/** Ends the sentence on what was sought. The engine's steps are in docs/methods.md. */
function withinWidth({ settings, variables, status }: LearnReport, chosen: string): string {
  if (settings.maxParents <= 1) return ", as the forest of the highest score.";
  const { phrase, mostVariablesUnderTreewidth: most = Infinity } = learnerOf(settings.algorithm);
  const method = variables.length > most ? learnerOf("tabu").phrase : phrase + chosen;
  if (status === "optimal") {
    return `, by ${method}. The best score without the bound on treewidth was reached within it.`;
  }
  return `, by moves that keep a triangulation within that bound ${cite("elidan")}. They started from the best forest, and from as much as fits of a network that was sought without the bound, by ${method}.`;
}

function search(job: MethodChoice, report: LearnReport): string {
  const { settings, solver } = report;
  const { algorithm, score } = settings;
  const { builds, phrase } = learnerOf(algorithm);
  const chosen = options(algorithm, job);
  if (builds) return `The network ${builds}${chosen}, and was scored by ${scorePhrase(score)}.`;
  if (report.pag) {
    return `We allowed for hidden common causes, by ${phrase}${chosen}. Its starting network had ${limit(limitOf(report))}, and was sought over orders of the variables under ${scorePhrase(score)}.`;
  }
  if (report.conflicts) {
    return sentences(
      `We learned an equivalence class by ${phrase}${chosen}, and scored it by ${scorePhrase(score)}.`,
      report.conflicts.length > 0 &&
        `The tests called for ${counted(report.conflicts.length, "v-structure")} that conflicted with stronger ones or with the constraints, and we left those out.`,
      !report.hasDag &&
        `No DAG with ${limit(limitOf(report))} has that class, so the arcs and the score are those of a stand-in.`,
    );
  }
  const using = solver && solver !== algorithm ? `, using ${solverOf(solver).phrase}` : "";
  const sought = (bound = "") =>
    `We looked for the Bayesian network with ${limit(limitOf(report))}${bound} that maximises ${scorePhrase(score)}`;
  if (job.maxTreewidth) {
    return `${sought(` and a treewidth of at most ${job.maxTreewidth}`)}${withinWidth(report, chosen)}`;
  }
  return `${sought()}, by ${phrase}${using}${chosen}.`;
}

export const STOPS = { time: "when time ran out", memory: "when memory ran out", user: "by hand" };

function proof(report: LearnReport, constrained: boolean): string {
  const { status, score, upperBound, provedLimit, stoppedBy, seconds, arcs } = report;
  const found = `${counted(arcs.length, "arc")} and a score of ${formatScore(score)}`;
  const rivals = (parents: number | "none") =>
    `network with ${limit(parents)}${constrained ? " that obeys these constraints" : ""}`;
  if (status === "optimal") {
    return `The result, with ${found}, was proved optimal: no ${rivals(report.coversAllNetworks ? "none" : limitOf(report))} scores higher, though others may tie.`;
  }
  if (status === "heuristic" && report.pag) {
    return `The result has ${counted(report.pag.length, "edge")}. It rests on tests, and is not proved.`;
  }
  if (status === "heuristic" && report.estimated) {
    return `The result has ${found}, on expected counts. Since those are estimates, nothing is proved, and a better network may exist.`;
  }
  if (status === "heuristic") {
    return `The result has ${found}. This method proves nothing about other networks, and a better one may exist.`;
  }
  return sentences(
    `The search was stopped ${stoppedBy ? `${STOPS[stoppedBy]} ` : ""}after ${formatSeconds(seconds)}, without a proof of optimality. The best network found has ${found}.`,
    upperBound !== null &&
      `No ${rivals(limitOf(report))} scores more than ${formatGap(upperBound - score)} higher.`,
    provedLimit !== null && provedLimit > 0 && `No ${rivals(provedLimit)} is better.`,
  );
}

export function searchSentences(job: MethodChoice & Pick<Job, "constraints">, report: LearnReport) {
  const rules = constraintSentence(job.constraints);
  return sentences(search(job, report), rules, proof(report, rules !== constraintSentence()));
}

export function givenSentences({ origin, job, report }: GivenRun): string {
  function source(): string {
    if (origin.kind === "derived") return origin.method;
    if (origin.kind === "imported") return `was imported from ${origin.name}`;
    return origin.runId === null
      ? "was drawn by hand"
      : `was edited by hand from run ${origin.runId}`;
  }
  return sentences(
    `The network ${source()}. It has ${counted(report.arcs.length, "arc")}, and scores ${formatScore(report.score)} by ${scorePhrase(job.score)}.`,
    report.unmeasured !== undefined &&
      `Beside those it has ${counted(report.unmeasured.arcs.length, "arc")} of ${listed(report.unmeasured.variables)}, which the table does not measure.`,
    origin.kind === "derived"
      ? constraintSentence(job.constraints)
      : "No search was made, and a better network may exist.",
    countRules(job.constraints) > 0 &&
      origin.kind !== "derived" &&
      "The background knowledge listed below was not enforced on it.",
  );
}

export function drawingSentence(
  asClass: boolean,
  {
    cpdag,
    pdag,
    pag,
    directedByShape = [],
  }: Pick<LearnReport, "cpdag" | "pdag" | "pag" | "directedByShape">,
): string {
  if (pag) {
    return asClass
      ? "The figure shows a partial ancestral graph: a tail marks a cause of the other variable, an arrowhead a variable that is none, and a circle leaves that open."
      : "The figure shows the starting network, which allows for no hidden cause.";
  }
  if (!asClass) {
    return `The figure shows one member of the network's equivalence class ${cite("chickering")}, so some of its directions may be arbitrary.`;
  }
  const isRuled = pdag.directed.length > cpdag.directed.length + directedByShape.length;
  const shapes =
    directedByShape.length > 0
      ? ", or is decided by a curve or a product, which assumes additive noise"
      : "";
  const rules = isRuled ? `, or follows from the background knowledge ${cite("meek")}` : "";
  return `The figure shows the network's equivalence class ${cite("chickering")}: an edge has an arrow only if its direction is the same in every equivalent network${rules}${shapes}.`;
}

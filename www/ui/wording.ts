// The page's account of what a run proved.

import { learnerOf, scoreOf, VERDICTS } from "../engine/catalogue";
import type { LearnReport } from "../engine/index";
import type { GivenRun, LearnedRun } from "../state/document/runs";
import { counted, formatGap, formatScore, formatSeconds } from "./numbers";

export function describeScore({ name, ess, penalty }: LearnReport["settings"]["score"]): string {
  const label = scoreOf(name).name;
  if (typeof penalty === "number") return `${label}, penalty ${penalty}`;
  return typeof ess === "number" ? `${label}, ESS ${ess}` : label;
}

export const STATUSES: Record<LearnReport["status"], string> = {
  optimal: "Proved best",
  heuristic: "Not proved",
  stopped: "Stopped",
};

export function describeOrigin(origin: GivenRun["origin"]): string {
  if (origin.kind !== "edited") return origin.name;
  return origin.runId === null ? "Drawn by hand" : `Edited from run ${origin.runId}`;
}

const STOP_CAUSES = { time: "Time ran out.", memory: "Memory ran out.", user: "You stopped it." };

export function describeLimit(parents: number | "none"): string {
  return parents === "none" ? "any number of parents" : `at most ${counted(parents, "parent")}`;
}

/** A run's own limit, or "none" if it ruled no network out. */
export function limitOf({ settings, variables }: LearnReport): number | "none" {
  return settings.maxParents < variables.length - 1 ? settings.maxParents : "none";
}

/** What a run found, in a headline that claims exactly what its status does, and the small print. */
export function verdict(
  report: LearnReport,
  constrained = false,
): { headline: string; detail: string } {
  const { status, settings, score, upperBound, provedLimit, stoppedBy, seconds } = report;
  const worded = (text: string, limit = limitOf(report)) =>
    text
      .replace("{rules}", constrained ? "that obey your rules, " : "")
      .replace("{limit}", describeLimit(limit))
      .replace("{time}", formatSeconds(seconds))
      .replace("{gap}", formatGap((upperBound ?? score) - score));
  const said = (headline: string, detail = "") => ({ headline: worded(headline), detail });
  if (status === "optimal" && report.coversAllNetworks) {
    const [headline, remark] = VERDICTS.provedForAll;
    return said(headline, limitOf(report) === "none" ? "" : remark);
  }
  if (status === "optimal") return said(VERDICTS.proved);
  if (status === "heuristic" && report.estimated) return said(...VERDICTS.estimated);
  if (status === "heuristic" && report.eliminationOrder) return said(VERDICTS.withinTreewidth);
  if (status === "heuristic") return said(learnerOf(settings.algorithm).headline);
  const details = [
    stoppedBy ? STOP_CAUSES[stoppedBy] : "It was interrupted.",
    upperBound !== null &&
      worded(`The bound is for {limit} per variable${constrained ? ", under your rules" : ""}.`),
    provedLimit && worded(VERDICTS.provedBelow, provedLimit),
  ];
  return said(VERDICTS.stopped[upperBound === null ? 0 : 1], details.filter(Boolean).join(" "));
}

/** In the place of "a better one may exist", where another run has settled that. */
export function againstProof({ report }: LearnedRun, proved: LearnedRun): string {
  const gap = formatScore(proved.report.score - report.score);
  const own = learnerOf(report.settings.algorithm).name;
  return gap === formatScore(0)
    ? `${own} ties with run ${proved.id}, the proved best`
    : `${own} scores ${gap} below run ${proved.id}, the proved best`;
}

const LIST = new Intl.ListFormat("en-GB");

export function listed(parts: string[]): string {
  return LIST.format(parts);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name within a sentence. One that starts with an acronym or a person's name keeps its capital. */
export function inSentence({ name, phrase }: { name: string; phrase: string }): string {
  const [first = ""] = name.split(" ");
  return phrase.includes(first) ? name : name.charAt(0).toLowerCase() + name.slice(1);
}

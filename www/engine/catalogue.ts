// Looking things up in the engine's catalogue, which is the page's only list of scores, learners
// and options. Ids come as plain text, since a project from a later release can name others.

import { CATALOGUE } from "./generated/catalogue";
import type {
  Algorithm,
  LearnerEntry,
  OptionEntry,
  ScoreEntry,
  VariableSummary,
} from "./generated/types";

export const {
  scores: SCORES,
  learners: LEARNERS,
  references: REFERENCES,
  studies: STUDIES,
  verdicts: VERDICTS,
} = CATALOGUE;

/** The learner that adds no arc, and so says nothing about a table. */
export const BASELINE = "empty" satisfies Algorithm;

/** The learner behind the switch for hidden causes. */
export const FOR_HIDDEN_CAUSES = LEARNERS.find(({ allowsHidden }) => allowsHidden)?.id ?? "";

export function scoreOf(id: string): Omit<ScoreEntry, "id"> {
  const unknown = {
    name: id,
    phrase: `the ${id} score`,
    hasPrior: false,
    hasPenalty: false,
    takes: "categories" as const,
  };
  return SCORES.find((score) => score.id === id) ?? unknown;
}

/** Those that can score these variables. */
export function scoresFor(variables: VariableSummary[]): ScoreEntry[] {
  const numbers = variables.filter(({ continuous }) => continuous).length;
  const needed = numbers === 0 ? "categories" : numbers === variables.length && "numbers";
  return SCORES.filter(({ takes }) => takes === "both" || takes === needed);
}

export function learnerOf(id: string): Omit<LearnerEntry, "id"> {
  return (
    LEARNERS.find((learner) => learner.id === id) ?? {
      ...{ name: id, phrase: id, shortName: id, about: "This release lacks that method." },
      ...{ headline: `${id} found this network; a better one may exist`, builds: null },
      ...{ options: [], proves: false, needsRows: true },
      ...{ averages: false, allowsHidden: false },
    }
  );
}

export function solverOf(id: string): { name: string; phrase: string } {
  return CATALOGUE.solvers.find((solver) => solver.id === id) ?? { name: id, phrase: id };
}

/** Whether it searches within a parent limit. */
export function hasLimit(algorithm: string): boolean {
  return learnerOf(algorithm).builds === null;
}

export function takesOption(algorithm: string, field: string): boolean {
  return learnerOf(algorithm).options.includes(field);
}

/** Those of a learner's options that a form offers. */
export function optionsOf(algorithm: string): (OptionEntry & { label: string })[] {
  return CATALOGUE.options.flatMap(({ label, ...option }) =>
    label !== null && takesOption(algorithm, option.field) ? { ...option, label } : [],
  );
}

/** The chosen learner if it can start from given arcs, and otherwise the first that can. */
export function startingLearner(algorithm: string): string {
  const starts = (id: string) => takesOption(id, "start");
  return starts(algorithm) ? algorithm : (LEARNERS.find(({ id }) => starts(id))?.id ?? algorithm);
}

// What a comparison is to try, and the jobs that follow from that.

import { hasLimit, STUDIES, scoresFor, takesOption } from "../../engine/catalogue";
import type { Algorithm, Job, StrategyChoice } from "../../engine/index";
import type { Table } from "../../state/document/store";
import { tableFields, typedNumber } from "../../state/jobs/fields";
import { defineForm, defineTableForm } from "../../state/session/forms";
import { scoreChoice } from "../../state/session/learning";
import type { State } from "../../state/session/store";

export interface PlannedStrategy {
  /** Follows the strategy as others are removed. */
  key: number;
  algorithm: string;
  maxParents: string;
  score: string;
  ess: string;
  /** Absent from earlier projects. */
  maxTreewidth?: string;
}

/** Numbers stay as they were typed, so that the engine is the one to judge them. */
export interface Plan {
  strategies: PlannedStrategy[];
  folds: string;
  timeLimit: string;
  seed: string;
  /** Seconds for all tables and curves together. A blank sets no limit. */
  budget: string;
  curve: boolean;
  sizes: string;
}

export const compareForm = defineForm(
  "compare",
  (defaults): Plan => ({
    strategies: defaults.strategies.map((strategy, key) => ({
      key,
      algorithm: strategy.algorithm ?? defaults.algorithm,
      maxParents: String(strategy.maxParents ?? defaults.maxParents),
      score: defaults.score.name,
      ess: String(defaults.score.ess),
    })),
    folds: String(defaults.folds),
    timeLimit: String(defaults.timeLimit),
    seed: String(defaults.seed),
    budget: String(STUDIES.compareBudget),
    curve: true,
    sizes: "",
  }),
);

/** Groups only arrange the charts, so they can be changed afterwards. */
export const tableChoices = defineTableForm("compare", { included: true, group: "" });

/** By table. */
export function groupNames(state: State): Record<number, string> {
  return Object.fromEntries(state.tables.map(({ id }) => [id, tableChoices.of(state, id).group]));
}

export function plannedTables(state: State): Table[] {
  const { tables } = state;
  return tables.filter(({ id }) => tables.length === 1 || tableChoices.of(state, id).included);
}

/** A score that cannot take the table's variables gives way to the engine's choice. */
function strategyChoice(strategy: PlannedStrategy, { report }: Table): StrategyChoice {
  const { algorithm, maxParents } = strategy;
  return {
    algorithm: algorithm as Algorithm,
    maxParents: hasLimit(algorithm) ? typedNumber(maxParents) : undefined,
    maxTreewidth: takesOption(algorithm, "maxTreewidth")
      ? typedNumber(strategy.maxTreewidth ?? "")
      : undefined,
    score: scoresFor(report.variables).some(({ id }) => id === strategy.score)
      ? scoreChoice(strategy)
      : undefined,
  };
}

export function compareJob(plan: Plan, table: Table): Extract<Job, { task: "compare" }> {
  return {
    task: "compare",
    ...tableFields(table),
    strategies: plan.strategies.map((strategy) => strategyChoice(strategy, table)),
    folds: typedNumber(plan.folds),
    timeLimit: typedNumber(plan.timeLimit),
    seed: typedNumber(plan.seed),
  };
}

export function curveSizes({ sizes }: Plan): number[] | undefined {
  const words = sizes.split(/[\s;]+|,(?:\s+|$)/).filter(Boolean);
  return words.length > 0 ? words.map((word) => Number(word.replaceAll(",", ""))) : undefined;
}

/** The most runs that a plan makes, or null while a number is blank or senseless. */
export function mostWork(plan: Plan, tables: number): { runs: number; timeLimit: number } | null {
  const [folds = 0, timeLimit = -1] = [plan.folds, plan.timeLimit].map(typedNumber);
  const sizes = plan.curve ? (curveSizes(plan)?.length ?? STUDIES.mostSizes) : 0;
  const runs = tables * plan.strategies.length * folds * (1 + sizes);
  return runs > 0 && timeLimit >= 0 ? { runs, timeLimit } : null;
}

import { NEAR_BEST_VIEW, PROBABILITIES_VIEW } from "../features/alternatives/view";
import { ASK_VIEW } from "../features/ask/view";
import { COMPARE_VIEW } from "../features/compare/view";
import { DATA_VIEW } from "../features/data/view";
import { EFFECT_VIEW } from "../features/effect/view";
import { GROUPS_VIEW } from "../features/groups/view";
import { KNOWLEDGE_VIEW } from "../features/knowledge/view";
import { LEARN_VIEW } from "../features/learn/view";
import { PREDICT_VIEW } from "../features/predict/view";
import { TRUST_VIEW } from "../features/trust/view";
import type { View } from "../features/view";
import type { State } from "../state/session/store";

/** In the order of the tabs, and of the report's sections. */
export const VIEWS: View[] = [
  DATA_VIEW,
  KNOWLEDGE_VIEW,
  LEARN_VIEW,
  COMPARE_VIEW,
  GROUPS_VIEW,
  TRUST_VIEW,
  PROBABILITIES_VIEW,
  NEAR_BEST_VIEW,
  ASK_VIEW,
  PREDICT_VIEW,
  EFFECT_VIEW,
];

export const TABS = VIEWS.filter(({ under }) => !under);

/** A project from a later release can name a view that this one lacks. */
export function currentView({ view }: State): View | undefined {
  return VIEWS.find(({ name }) => name === view) ?? VIEWS.find(({ name }) => name === "Learn");
}

/** Changes whenever other results come into view. */
export function resultsInView({ view, runId, chosen, results }: State): string {
  return JSON.stringify([view, runId, chosen, results.length]);
}

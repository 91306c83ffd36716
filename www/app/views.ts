import { type ComponentType, lazy } from "react";
import { NEAR_BEST, POSTERIOR } from "../features/alternatives/kinds";
import { foldOverlay } from "../features/compare/comparison";
import { effectOnRun } from "../features/effect/effect";
import { GROUPING } from "../features/groups/groups";
import { LearnPanel } from "../features/learn/LearnPanel";
import { PREDICTION } from "../features/predict/prediction";
import { CHECK } from "../features/trust/check";
import type { Table } from "../state/document/store";
import { currentDraft } from "../state/session/editing";
import type { State } from "../state/session/store";
import { shownId } from "../state/session/tasks";

type Part = ComponentType<{ table: Table }>;

interface View {
  /** Projects store it. */
  name: string;
  /** The view whose tab it shares. */
  under?: string;
  /** Beside the others of its tab, if that is not its name. */
  label?: string;
  Panel: Part;
  /** Takes the network's place, for a view that needs the room. */
  Wide?: Part;
  /** Leaves the network in place except while this holds. */
  wideWhen?: (state: State) => boolean;
  /** Widens the panel to about half the page, for charts that stand beside the network. */
  roomy?: boolean;
  /** Whether what is set here leads to a new run, so that the button belongs beneath it. */
  beforeLearning?: boolean;
  /** Whether it has nothing to show for a project that lacks its table. */
  needsTable?: boolean;
}

export const VIEWS: View[] = [
  {
    name: "Data",
    Panel: lazy(() => import("../features/data/DataPanel")),
    Wide: lazy(() => import("../features/data/review/Review")),
    needsTable: true,
    beforeLearning: true,
  },
  {
    name: "Knowledge",
    Panel: lazy(() => import("../features/knowledge/KnowledgePanel")),
    beforeLearning: true,
  },
  {
    name: "Learn",
    Panel: LearnPanel,
    Wide: lazy(() => import("../features/learn/edit/EditStage")),
    wideWhen: (state) => currentDraft(state) !== undefined,
  },
  {
    name: "Compare",
    label: "Strategies",
    Panel: lazy(() => import("../features/compare/ComparePanel")),
    Wide: lazy(() => import("../features/compare/FoldFigure")),
    wideWhen: (state) => foldOverlay.of(state) !== null,
    roomy: true,
  },
  {
    name: "Groups",
    under: "Compare",
    Panel: lazy(() => import("../features/groups/GroupsPanel")),
    Wide: lazy(() => import("../features/groups/GroupsStage")),
    wideWhen: (state) => shownId(state, GROUPING) !== undefined,
    roomy: true,
  },
  {
    name: "Trust",
    label: "Verdicts",
    Panel: lazy(() => import("../features/trust/TrustPanel")),
    Wide: lazy(() => import("../features/trust/figure/TrustStage")),
    wideWhen: (state) => shownId(state, CHECK) !== undefined,
    roomy: true,
  },
  {
    name: "Probabilities",
    under: "Trust",
    Panel: lazy(() => import("../features/alternatives/PosteriorPanel")),
    Wide: lazy(() => import("../features/alternatives/PosteriorStage")),
    wideWhen: (state) => shownId(state, POSTERIOR) !== undefined,
    roomy: true,
  },
  {
    name: "Near-best",
    under: "Trust",
    Panel: lazy(() => import("../features/alternatives/NearBestPanel")),
    Wide: lazy(() => import("../features/alternatives/NearBestStage")),
    wideWhen: (state) => shownId(state, NEAR_BEST) !== undefined,
    roomy: true,
  },
  {
    name: "Ask",
    label: "What if",
    Panel: lazy(() => import("../features/ask/AskPanel")),
    Wide: lazy(() => import("../features/ask/AskStage")),
    needsTable: true,
    wideWhen: ({ runId }) => runId !== null,
  },
  {
    name: "Predict",
    under: "Ask",
    Panel: lazy(() => import("../features/predict/PredictPanel")),
    Wide: lazy(() => import("../features/predict/PredictStage")),
    wideWhen: (state) => shownId(state, PREDICTION) !== undefined,
    roomy: true,
  },
  {
    name: "Effect",
    under: "Ask",
    Panel: lazy(() => import("../features/effect/EffectPanel")),
    Wide: lazy(() => import("../features/effect/EffectStage")),
    wideWhen: (state) => effectOnRun(state) !== undefined,
    roomy: true,
  },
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

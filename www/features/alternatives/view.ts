import { lazy } from "react";
import { shownId } from "../../state/session/tasks";
import type { View } from "../view";
import { NEAR_BEST, POSTERIOR } from "./kinds";

export const PROBABILITIES_VIEW: View = {
  name: "Probabilities",
  under: "Trust",
  Panel: lazy(() => import("./PosteriorPanel")),
  Wide: lazy(() => import("./PosteriorStage")),
  wideWhen: (state) => shownId(state, POSTERIOR) !== undefined,
  roomy: true,
  section: async () => (await import("./sections")).posteriorSection,
};

export const NEAR_BEST_VIEW: View = {
  name: "Near-best",
  under: "Trust",
  Panel: lazy(() => import("./NearBestPanel")),
  Wide: lazy(() => import("./NearBestStage")),
  wideWhen: (state) => shownId(state, NEAR_BEST) !== undefined,
  roomy: true,
  section: async () => (await import("./sections")).shortlistSection,
};

import { lazy } from "react";
import { shownId } from "../../state/session/tasks";
import type { View } from "../view";
import { PREDICTION } from "./prediction";

export const PREDICT_VIEW: View = {
  name: "Predict",
  under: "Ask",
  Panel: lazy(() => import("./PredictPanel")),
  Wide: lazy(() => import("./PredictStage")),
  wideWhen: (state) => shownId(state, PREDICTION) !== undefined,
  roomy: true,
  section: async () => (await import("./section")).section,
};

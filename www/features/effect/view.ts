import { lazy } from "react";
import type { View } from "../view";
import { effectOnRun } from "./effect";

export const EFFECT_VIEW: View = {
  name: "Effect",
  under: "Ask",
  Panel: lazy(() => import("./EffectPanel")),
  Wide: lazy(() => import("./EffectStage")),
  wideWhen: (state) => effectOnRun(state) !== undefined,
  roomy: true,
  section: async () => (await import("./section")).section,
};

import { lazy } from "react";
import type { View } from "../view";
import { foldOverlay } from "./comparison";

export const COMPARE_VIEW: View = {
  name: "Compare",
  label: "Strategies",
  Panel: lazy(() => import("./ComparePanel")),
  Wide: lazy(() => import("./FoldFigure")),
  wideWhen: (state) => foldOverlay.of(state) !== null,
  roomy: true,
  section: async () => (await import("./section")).section,
};

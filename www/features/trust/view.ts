import { lazy } from "react";
import { shownId } from "../../state/session/tasks";
import type { View } from "../view";
import { CHECK } from "./check";

export const TRUST_VIEW: View = {
  name: "Trust",
  label: "Verdicts",
  Panel: lazy(() => import("./TrustPanel")),
  Wide: lazy(() => import("./figure/TrustStage")),
  wideWhen: (state) => shownId(state, CHECK) !== undefined,
  roomy: true,
  section: async () => (await import("./section")).section,
};

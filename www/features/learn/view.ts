import { lazy } from "react";
import { currentDraft } from "../../state/session/editing";
import type { View } from "../view";
import { LearnPanel } from "./LearnPanel";

export const LEARN_VIEW: View = {
  name: "Learn",
  Panel: LearnPanel,
  Wide: lazy(() => import("./edit/EditStage")),
  wideWhen: (state) => currentDraft(state) !== undefined,
};

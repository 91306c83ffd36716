import { lazy } from "react";
import { shownId } from "../../state/session/tasks";
import type { View } from "../view";
import { GROUPING } from "./groups";

export const GROUPS_VIEW: View = {
  name: "Groups",
  under: "Compare",
  Panel: lazy(() => import("./GroupsPanel")),
  Wide: lazy(() => import("./GroupsStage")),
  wideWhen: (state) => shownId(state, GROUPING) !== undefined,
  roomy: true,
  section: async () => (await import("./section")).section,
};

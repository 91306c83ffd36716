import { lazy } from "react";
import type { View } from "../view";

export const ASK_VIEW: View = {
  name: "Ask",
  label: "What if",
  Panel: lazy(() => import("./AskPanel")),
  Wide: lazy(() => import("./AskStage")),
  needsTable: true,
  wideWhen: ({ runId }) => runId !== null,
};

import { lazy } from "react";
import type { View } from "../view";

export const DATA_VIEW: View = {
  name: "Data",
  Panel: lazy(() => import("./DataPanel")),
  Wide: lazy(() => import("./review/Review")),
  needsTable: true,
  beforeLearning: true,
};

import { lazy } from "react";
import type { View } from "../view";

export const KNOWLEDGE_VIEW: View = {
  name: "Knowledge",
  Panel: lazy(() => import("./KnowledgePanel")),
  beforeLearning: true,
};

import type { Kind } from "../../state/jobs/store";
import type { Result } from "../../storage/result";

export const PREDICTION: Kind = {
  name: "prediction",
  doing: "predicting",
  failure: "Could not predict",
};

export type Prediction = Result<"predict">;

import type { Kind } from "../../state/jobs/store";
import type { Result } from "../../storage/result";

export const POSTERIOR: Kind = {
  name: "posterior",
  doing: "weighing all networks",
  failure: "Could not work out the probabilities",
};

export const NEAR_BEST: Kind = {
  name: "shortlist",
  doing: "listing near-best networks",
  failure: "Could not list the networks",
};

export type Posterior = Result<"arc-posterior">;
export type Shortlist = Result<"near-best">;

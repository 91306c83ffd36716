import type { Kind } from "../../state/jobs/store";
import type { Result } from "../../storage/result";

export const GROUPING: Kind = {
  name: "grouping",
  doing: "comparing groups",
  failure: "Could not compare the groups",
};

export type Grouped = Result<"compare-groups">;

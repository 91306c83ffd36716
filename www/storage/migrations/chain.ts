// The chain that brings a project of any released version to the current one. What a step can
// finish only with the table at hand, it marks as `migrated`, for earlierRecipes.ts.

import { fromVersion1 } from "./version1";
import { fromVersion2 } from "./version2";

/** A project as it was parsed. Nothing about it has been checked but its version. */
export type Unchecked = Record<string, unknown>;

/**
 * The step at index n takes version n + 1 to the next. A step passes damaged parts on, for the
 * checks of the current version to leave out and name, and it never seals a damaged result.
 */
const STEPS: ((project: Unchecked) => Unchecked)[] = [fromVersion1, fromVersion2];

export function migrated(project: Unchecked, version: number): Unchecked {
  return STEPS.slice(version - 1).reduce((older, step) => step(older), project);
}

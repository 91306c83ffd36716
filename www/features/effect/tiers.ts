// The answer to what came before a cause, as tiers.

import type { Constraints } from "../../state/document/constraints";

/**
 * With `cause` in a tier of its own, after those that come `before` and ahead of all other `names`. The tiers that were
 * there keep their order on either side, and a variable that had none joins the nearest.
 */
export function aroundCause(
  known: Constraints,
  cause: string,
  before: string[],
  names: string[],
): Constraints {
  const side = (wanted: boolean) => {
    const own = names.filter((name) => name !== cause && before.includes(name) === wanted);
    const tiers = known.tiers
      .map((tier) => tier.filter((name) => own.includes(name)))
      .filter((tier) => tier.length > 0);
    const [free, nearest] = [
      own.filter((name) => !tiers.flat().includes(name)),
      wanted ? Math.max(0, tiers.length - 1) : 0,
    ];
    return own.length === 0
      ? []
      : tiers.toSpliced(nearest, 1, [...(tiers[nearest] ?? []), ...free]);
  };
  return { ...known, tiers: [...side(true), [cause], ...side(false)] };
}

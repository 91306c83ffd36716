// A person's own network as they drew it, with what the rows have against it.

import type { Independence, ScoreReport } from "../../engine/index";
import { assumptionsIn } from "../../state/document/runs";
import { type Drawing, type Edge, nodeEntry } from "../edges";
import type { NodeLook } from "../geometry";

type Own = Pick<ScoreReport, "arcs" | "unmeasured">;

const UNMEASURED: NodeLook = {
  fill: "var(--sheet)",
  ink: "var(--soft-ink)",
  dash: "2 3",
  weight: 1.4,
};
/** More lines than this would hide the network. */
const MOST_DRAWN = 8;

export function namesIn({
  variables,
  unmeasured,
}: Pick<ScoreReport, "variables" | "unmeasured">): string[] {
  return [...variables, ...(unmeasured?.variables ?? [])];
}

export function withUnmeasured(drawing: Drawing, { unmeasured }: Own): Drawing {
  if (!unmeasured) return drawing;
  return {
    ...drawing,
    looks: new Map(unmeasured.variables.map((name) => [name, UNMEASURED])),
    legend: [...drawing.legend, nodeEntry("Not measured", UNMEASURED)],
  };
}

export function ownDrawing(network: Own, tests: Independence[] = []): Drawing {
  const { arcs } = assumptionsIn(network);
  const failed = tests.filter(({ fails }) => fails);
  const [assumed, against] = [
    { kind: "learned", directed: true },
    { kind: "refused", directed: false },
  ] as const;
  const edges = [
    ...arcs.map(([from, to]): Edge => ({ ...assumed, from, to })),
    ...failed.slice(0, MOST_DRAWN).map(
      ({ first, second }): Edge => ({
        ...against,
        from: first,
        to: second,
        note: "a failed test",
      }),
    ),
  ];
  const worst = failed.length > MOST_DRAWN ? ` (the worst ${MOST_DRAWN})` : "";
  const legend = [
    { ...assumed, label: "Cause to effect, as you assume" },
    ...(failed.length > 0
      ? [{ ...against, label: `Related in the rows, but not in the network${worst}` }]
      : []),
  ];
  return withUnmeasured(
    { arcs, edges, legend, caption: "The arrows are your own assumptions." },
    network,
  );
}

// A network being edited, against the one that it started from.

import type { Arc } from "../../../engine/index";
import type { Drawing, Edge, EdgeKind } from "../../../network/edges";
import { pairKey } from "../../../network/edges";
import { withUnmeasured } from "../../../network/own/drawing";
import type { Draft, Edit } from "../../../state/document/models";
import { arcsAt, hasArc, reportAt, turned } from "../../../state/session/editing";

const LABELS: [EdgeKind, string][] = [
  ["learned", "Unchanged"],
  ["added", "Added"],
  ["reversed", "Reversed"],
  ["removed", "Deleted"],
  ["refused", "Refused"],
  ["cycle", "The cycle it would close"],
];

const VERBS = { add: "Add", delete: "Delete", reverse: "Reverse" };

export function editName({ verb, arc, name }: Edit): string {
  if (verb === "confound") return `Add ${arc.join(` ← ${name} → `)}`;
  return `${VERBS[verb]} ${arc.join(" → ")}`;
}

export function draftDrawing(draft: Draft): Drawing {
  const [{ refused }, start, arcs] = [draft, arcsAt(draft, 0), arcsAt(draft)];
  // Two variables have one line between them, and the last word on it wins.
  const lines = new Map<string, Edge>();
  const draw = (arc: Arc, kind: EdgeKind) =>
    lines.set(pairKey(arc), { from: arc[0], to: arc[1], directed: true, kind });

  for (const arc of start) draw(arc, "removed");
  for (const arc of arcs) {
    if (hasArc(start, arc)) draw(arc, "learned");
    else draw(arc, hasArc(start, turned(arc)) ? "reversed" : "added");
  }
  if (refused) {
    const { verb, arc } = refused.edit;
    for (const link of refused.cycle) draw(link, "cycle");
    draw(verb === "reverse" ? turned(arc) : arc, "refused");
  }
  const edges = [...lines.values()];
  const used = LABELS.filter(([kind]) => edges.some((edge) => edge.kind === kind));
  const legend = used.map(([kind, label]) => ({ kind, label, directed: true }));
  return withUnmeasured({ arcs, edges, legend }, reportAt(draft, draft.done));
}

// What the user has chosen for a table's figure, and the nodes that follow from it.

import type { Prepare } from "../../engine/index";
import { defineTableForm } from "../../state/session/forms";
import { columnRecipe } from "../../storage/columns";
import { type Drawing, type LegendEntry, nodeEntry } from "../edges";
import type { NodeLook, NodeShape } from "../geometry";
import type { LayoutRequest } from "../layout/request";
import { MARKER_ROOM, nodeShape } from "../shapes";

const GROUP_COLOURS = 7;
/** Beyond this, layers spread so far that labels are hard to read. */
const MOST_IN_LAYERS_UNASKED = 60;
const NO_TEXTS: Record<string, string> = {};

const PLAIN = {
  /** A manner of layout, or a blank for whichever suits the network. */
  manner: "",
  title: "",
  legend: true,
  strength: false,
  millimetres: "170",
  /** By the column's name in the file, so that they hold for it under any other. */
  labels: NO_TEXTS,
  groups: NO_TEXTS,
  /** By the tier's number. */
  tierNames: NO_TEXTS,
};

export type FigureStyle = typeof PLAIN;

export const figureStyle = defineTableForm("figure", PLAIN);

export function textFor(texts: Record<string, string>, key: string): string {
  return (Object.hasOwn(texts, key) && texts[key]?.trim()) || "";
}

/** Stored labels or groups, by the names that the variables have under a recipe. */
function byVariable(texts: Record<string, string>, prepare: Prepare): Record<string, string> {
  const renamed = Object.entries(prepare.columns ?? {}).flatMap(([source, { name, include }]) => {
    if (name === undefined || include === false) return [];
    // Release 0.2.0 stored them by the new name, which is safe to read unless a column has that too.
    const isSource = Object.keys(columnRecipe(prepare, name)).length > 0;
    return [[name, textFor(texts, Object.hasOwn(texts, source) || isSource ? source : name)]];
  });
  return { ...texts, ...Object.fromEntries(renamed) };
}

export function styleUnder(style: FigureStyle, prepare: Prepare = {}): FigureStyle {
  const { labels, groups } = style;
  return { ...style, labels: byVariable(labels, prepare), groups: byVariable(groups, prepare) };
}

export function groupsOf(names: string[], { groups }: Pick<FigureStyle, "groups">): string[] {
  return [...new Set(names.map((name) => textFor(groups, name)))].filter(Boolean);
}

const groupLook = (group: number): NodeLook => ({
  fill: `var(--group-${(group % GROUP_COLOURS) + 1})`,
  marker: group,
});

export function styledShapes(
  names: string[],
  style: Pick<FigureStyle, "labels" | "groups">,
): NodeShape[] {
  const groups = groupsOf(names, style);
  return names.map((name) => {
    const shape = { ...nodeShape(textFor(style.labels, name) || name), name };
    const group = groups.indexOf(textFor(style.groups, name));
    return group < 0
      ? shape
      : { ...shape, width: shape.width + MARKER_ROOM, look: groupLook(group) };
  });
}

export function groupLegend(names: string[], style: FigureStyle): LegendEntry[] {
  return groupsOf(names, style).map((group, index) => nodeEntry(group, groupLook(index)));
}

/** Unless the user has chosen, a network is in layers if most of its edges have a direction. */
export function mannerOf(
  { manner }: FigureStyle,
  { edges, arrows = edges.filter(({ directed }) => directed).length }: Drawing,
  variables: number,
): LayoutRequest["manner"] {
  if (manner === "down" || manner === "right" || manner === "compact") return manner;
  const mostlyDirected = 2 * arrows > edges.length;
  return mostlyDirected && variables <= MOST_IN_LAYERS_UNASKED ? "layers" : undefined;
}

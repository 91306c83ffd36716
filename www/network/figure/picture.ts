// Everything that a figure shows, in its place, and how it is set on a sheet with its title and legend.

import { sameData } from "../../state/document/sameData";
import type { Layers } from "../../state/document/store";
import { textWidth } from "../../ui/typeface";
import { type Drawing, type LegendEntry, nodeEntry } from "../edges";
import type { PlacedNode } from "../geometry";
import { SWATCH_WIDTH } from "../marks";
import { extent, type Route, routeEdges } from "../route";
import { LABEL_SIZE } from "../shapes";
import { type Band, bandsOf } from "./bands";
import { type FigureStyle, groupLegend, textFor } from "./style";

export const LEGEND_TYPE = 12;
export const HEADING_TYPE = 16;
const MARGIN = 14;
const LINE = 19;
/** A legend is broken into rows at the drawing's width, but never narrower than this. */
const NARROWEST = 380;
const NO_TIER = { dash: "3 2" };

export const POINTS_PER_MILLIMETRE = 72 / 25.4;
/** A small drawing is centred on a wide sheet, and not blown up. */
const LARGEST_POINTS = 11;

export interface Picture {
  nodes: PlacedNode[];
  routes: Route[];
  legend: LegendEntry[];
  bands?: Band[];
  /** Printed above it. */
  heading?: string;
  /** Lines of text beneath the legend. */
  notes?: string[];
}

export function pictureOf(
  { edges, legend, looks, notes }: Drawing,
  { nodes, layers }: { nodes: PlacedNode[]; layers?: Layers },
  style: FigureStyle,
  tiers: string[][] = [],
): Picture {
  const routes = routeEdges(edges, nodes, layers);
  const members = tiers.map((tier, index) => ({
    label: textFor(style.tierNames, String(index + 1)) || `Tier ${index + 1}`,
    nodes: nodes.filter(({ name }) => tier.includes(name)),
  }));
  const bands = layers ? bandsOf(members, extent(nodes, routes, 10), layers) : [];
  const loose = bands.length > 0 ? nodes.filter(({ name }) => !tiers.flat().includes(name)) : [];
  return {
    routes,
    bands,
    notes,
    heading: style.title.trim(),
    nodes: nodes.map((node) => ({
      ...node,
      look: { ...node.look, ...(loose.includes(node) && NO_TIER), ...looks?.get(node.name) },
    })),
    legend: [
      ...legend,
      ...groupLegend(
        nodes.map(({ name }) => name),
        style,
      ),
      ...(loose.length > 0 ? [nodeEntry("In no tier", NO_TIER)] : []),
    ],
  };
}

/** On the page a legend keeps its height, so that nothing moves. In print it lists only what is drawn. */
export function forPrint(picture: Picture): Picture {
  const { nodes, routes } = picture;
  const isDrawn = ({ look, lag, stroke, marks, kind, directed }: LegendEntry) => {
    if (look) return nodes.some((node) => sameData({ ...node.look, ...look }, node.look));
    return routes.some((route) => {
      if (lag) return route.lag;
      if (marks) return sameData(marks, route.marks);
      if (stroke?.colour) return stroke.colour === route.stroke?.colour;
      if (stroke) return !stroke.dash || stroke.dash === route.stroke?.dash;
      return kind === route.kind && (kind !== "learned" || directed === route.directed);
    });
  };
  return { ...picture, legend: picture.legend.filter(isDrawn) };
}

export function frameOf({ nodes, routes, bands = [] }: Picture, margin: number) {
  return extent([...nodes, ...bands], routes, margin);
}

function inRows(legend: LegendEntry[], room: number) {
  const rows: { entries: { entry: LegendEntry; left: number }[]; width: number }[] = [];
  for (const entry of legend) {
    const width = SWATCH_WIDTH + 6 + textWidth(entry.label, LEGEND_TYPE);
    const row = rows.at(-1);
    if (row && row.width + MARGIN + width <= room) {
      row.entries.push({ entry, left: row.width + MARGIN });
      row.width += MARGIN + width;
    } else rows.push({ entries: [{ entry, left: 0 }], width });
  }
  return rows;
}

/** Places are from the sheet's top left corner, and each line of text is given by its middle. */
export function sheetOf(picture: Picture, millimetres?: number) {
  const { legend, heading = "", notes = [] } = picture;
  const frame = frameOf(picture, MARGIN);
  const least = ((millimetres ?? 0) * POINTS_PER_MILLIMETRE * LABEL_SIZE) / LARGEST_POINTS;
  const rows = inRows(legend, Math.max(frame.width, least, NARROWEST) - 2 * MARGIN);
  const lines = [
    ...rows.map((row) => row.width),
    ...notes.map((note) => textWidth(note, LEGEND_TYPE)),
    textWidth(heading, HEADING_TYPE),
  ];
  const width = Math.ceil(Math.max(frame.width, least, Math.max(...lines) + 2 * MARGIN));
  const top = heading === "" ? 0 : MARGIN + HEADING_TYPE;
  const line = (index: number) => top + frame.height + (index + 0.4) * LINE;
  const texts = notes.map((text, index) => ({
    text,
    y: line(rows.length + index),
    size: LEGEND_TYPE,
  }));
  return {
    width,
    height: Math.ceil(line(rows.length + notes.length)),
    origin: { x: width / 2 - frame.x, y: top + frame.height / 2 - frame.y },
    legend: rows.flatMap((row, index) =>
      row.entries.map(({ entry, left }) => ({
        entry,
        x: left + (width - row.width) / 2,
        y: line(index),
      })),
    ),
    texts:
      heading === ""
        ? texts
        : [{ text: heading, y: top - HEADING_TYPE / 2, size: HEADING_TYPE }, ...texts],
  };
}

// A figure as a TikZ picture, whose nodes and edges can be edited by name.

import type { Point } from "../../state/document/store";
import { pointOn } from "../curves";
import { type Edge, marksOf } from "../edges";
import type { NodeLook } from "../geometry";
import { LAG_RADIUS, LAG_TYPE, lagPlace, lookOf, SWATCH_WIDTH, strokeOf } from "../marks";
import { ARROW_LENGTH, cornerRadius } from "../route";
import { LABEL_SIZE, LINE_HEIGHT } from "../shapes";
import { BAND_TYPE } from "./bands";
import { LEGEND_TYPE, type Picture, POINTS_PER_MILLIMETRE, sheetOf } from "./picture";
import { asTex, needsUnicodeFont } from "./tex";

/** In the order of the page's own markers. */
const MARKERS = ["*", "square*", "triangle*", "diamond*"];

/** `hexOf` gives a theme token's colour on paper, such as `#1c5a9e`. */
export function tikzOf(
  picture: Picture,
  millimetres: number,
  hexOf: (token: string) => string,
): string {
  const sheet = sheetOf(picture, millimetres);
  const unit = millimetres / sheet.width;
  const length = (units: number) => `${(units * unit).toFixed(2)}mm`;
  const at = ({ x, y }: Point, from: Point = sheet.origin) =>
    `(${((x + from.x) * unit).toFixed(2)},${((y + from.y) * unit).toFixed(2)})`;
  const onSheet = (x: number, y: number) => at({ x, y }, { x: 0, y: 0 });
  const points = (units: number) => (units * unit * POINTS_PER_MILLIMETRE).toFixed(1);
  const font = (size: number) =>
    `font=\\sffamily\\fontsize{${points(size)}}{${points((size * LINE_HEIGHT) / LABEL_SIZE)}}\\selectfont`;

  const colours = new Map<string, string>();
  function colour(token: string): string {
    const name = `bn${token.slice("var(".length, -1).replaceAll("-", "")}`;
    colours.set(
      name,
      hexOf(token)
        .slice(1)
        .replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3")
        .toUpperCase(),
    );
    return name;
  }
  const pen = (token: string, width: number, dash?: string) => {
    const pattern = dash
      ?.split(" ")
      .map((part, index) => `${index % 2 ? "off" : "on"} ${length(Number(part))}`);
    return `draw=${colour(token)}, line width=${length(width)}${pattern ? `, dash pattern=${pattern.join(" ")}` : ""}`;
  };
  function line(edge: Pick<Edge, "kind" | "stroke" | "directed" | "marks">): string {
    const { colour: token, width, dash, opacity = 1 } = strokeOf(edge);
    const tips = marksOf(edge).map(
      (mark, side) => ({ tail: "", circle: "{Circle[open]}", arrow: "<>"[side] })[mark],
    );
    const faded = opacity < 1 ? `, draw opacity=${opacity.toFixed(2)}` : "";
    return `${pen(token, width, dash)}${faded}${tips.some(Boolean) ? `, ${tips.join("-")}` : ""}`;
  }
  function node(look: NodeLook | undefined, width: number, height: number): string {
    const { fill, ink, outline, weight, dash } = lookOf(look);
    const size = `minimum width=${length(width)}, minimum height=${length(height)}`;
    const corners = `rounded corners=${length(cornerRadius({ x: 0, y: 0, width, height }))}`;
    return `${pen(outline, weight, dash)}, fill=${colour(fill)}, text=${colour(ink)}, ${size}, ${corners}`;
  }
  const marker = (look: NodeLook | undefined, place: string) =>
    look?.marker === undefined
      ? []
      : `\\path plot[mark=${MARKERS[look.marker % MARKERS.length]}, mark size=${length(2.8)}] coordinates {${place}};`;
  const lagNumber = (edge: Pick<Edge, "kind" | "stroke" | "lag">, place: string) =>
    edge.lag === undefined
      ? []
      : `\\node[circle, draw=${colour(strokeOf(edge).colour)}, fill=white, minimum size=${length(2 * LAG_RADIUS)}, ${font(LAG_TYPE)}] at ${place} {${edge.lag.steps}};`;
  const id = (variable: string) =>
    `(v${picture.nodes.findIndex(({ name }) => name === variable) + 1})`;
  const small = (size: number) => `${font(size)}, text=${colour("var(--soft-ink)")}`;

  const body = [
    `\\useasboundingbox (0,0) rectangle ${onSheet(sheet.width, sheet.height)};`,
    ...(picture.bands ?? []).flatMap(({ x, y, width, height, label, labelAt }) => [
      `\\fill[${colour("var(--wash)")}!60, rounded corners=${length(6)}] ${at({ x: x - width / 2, y: y - height / 2 })} rectangle ${at({ x: x + width / 2, y: y + height / 2 })};`,
      `\\node[${small(BAND_TYPE)}] at ${at(labelAt)} {${asTex(label)}};`,
    ]),
    ...picture.nodes.flatMap(({ name, lines, look, x, y, width, height }) => {
      // A bracket after a line break would be read as its length.
      const label = lines.map((text) => asTex(text.trim())).join("\\\\{}");
      const indent = look?.marker === undefined ? "" : "\\enspace ";
      const mark = marker(look, at({ x: x - width / 2 + 12, y }));
      return [
        `\\node[${node(look, width, height)}] ${id(name)} at ${at({ x, y })} {${indent}${label}};`,
        mark,
      ].flat();
    }),
    ...picture.routes.map((route) => {
      const { from, to, curve, tip } = route;
      const [start, middle] = [pointOn(curve, 0), pointOn(curve, 0.3)];
      const bend =
        (middle.x - start.x) * (tip.y - start.y) - (middle.y - start.y) * (tip.x - start.x);
      if (curve.length === 1 && Math.abs(bend) < 1)
        return `\\draw[${line(route)}] ${id(from)} -- ${id(to)};`;
      const spans = curve.map(([, near, far, end], index) => {
        return ` .. controls ${at(near)} and ${at(far)} .. ${index + 1 < curve.length ? at(end) : id(to)}`;
      });
      return `\\draw[${line(route)}] ${id(from)}${spans.join("")};`;
    }),
    ...picture.routes.flatMap((route) => {
      const place = lagPlace(route);
      return place ? lagNumber(route, at(place)) : [];
    }),
    ...sheet.legend.flatMap(({ entry, x, y }) =>
      [
        entry.look
          ? `\\node[${node(entry.look, SWATCH_WIDTH - 2, 12)}] at ${onSheet(x + SWATCH_WIDTH / 2, y)} {};`
          : `\\draw[${line(entry)}] ${onSheet(x, y)} -- ${onSheet(x + SWATCH_WIDTH, y)};`,
        marker(entry.look, onSheet(x + SWATCH_WIDTH / 2, y)),
        lagNumber(entry, onSheet(x + SWATCH_WIDTH / 3, y)),
        `\\node[anchor=west, ${small(LEGEND_TYPE)}] at ${onSheet(x + SWATCH_WIDTH + 6, y)} {${asTex(entry.label)}};`,
      ].flat(),
    ),
    ...sheet.texts.map(
      ({ text, y, size }) =>
        `\\node[${font(size)}] at ${onSheet(sheet.width / 2, y)} {${asTex(text)}};`,
    ),
  ];
  const arrow = `>={Triangle[length=${length(ARROW_LENGTH)}, width=${length(6.5)}]}`;
  return [
    "% Needs \\usepackage{tikz} and \\usetikzlibrary{arrows.meta, plotmarks}.",
    ...(needsUnicodeFont(body.join(""))
      ? [
          "% Its labels also need XeLaTeX or LuaLaTeX, and a sans-serif font that has their letters.",
        ]
      : []),
    `\\begin{tikzpicture}[x=1mm, y=-1mm, inner sep=0pt, align=center, ${arrow}, ${font(LABEL_SIZE)}]`,
    ...[...colours].map(([name, hex]) => `  \\definecolor{${name}}{HTML}{${hex}}`),
    ...body.map((command) => `  ${command}`),
    "\\end{tikzpicture}\n",
  ].join("\n");
}

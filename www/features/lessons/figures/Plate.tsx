// A network enlarged to fill its room, without the tools that would crowd a projector.

import type { KeyboardEvent, ReactNode } from "react";
import { type Drawing, type Edge, edgeName } from "../../../network/edges";
import type { PlacedNode } from "../../../network/geometry";
import { Legend } from "../../../network/Legend";
import { curvePath, EdgeMark, edgeKey, NodeMark } from "../../../network/marks";
import { extent, routeEdges } from "../../../network/route";
import { SavedFigure } from "../../../network/SavedFigure";
import { SaveButton } from "../../../ui/buttons";
import { fileStem, saveSvg } from "../../../ui/save";
import { FIGURE_FONT } from "../../../ui/typeface";
import "../../../network/network.css";

/** Keeps three nodes from being blown up like a poster. */
const NARROWEST = 340;

/** The attributes that make a mark a button. */
export function pressable(label: string, press: () => void) {
  return {
    role: "button",
    "aria-label": label,
    tabIndex: 0,
    onClick: press,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    },
  };
}

interface Props {
  title: string;
  nodes: PlacedNode[];
  drawing: Pick<Drawing, "edges" | "legend">;
  /** Called with the edge's place in the drawing. */
  onEdge?: (index: number) => void;
  /** Drawn in place of the plain nodes. */
  children?: ReactNode;
}

export function Plate({ title, nodes, drawing: { edges, legend }, onEdge, children }: Props) {
  const labelOf = (name: string) =>
    nodes.find((node) => node.name === name)?.lines.join("") ?? name;
  const edgeLabel = ({ from, to, directed }: Edge) =>
    edgeName({ from: labelOf(from), to: labelOf(to), directed });
  const routes = routeEdges(edges, nodes);
  const { x, y, height, ...frame } = extent(nodes, routes, 10);
  const width = Math.max(frame.width, NARROWEST);
  const saved = <SavedFigure {...{ title, nodes, routes, legend }}>{children}</SavedFigure>;
  return (
    <figure className="plate">
      <svg
        viewBox={`${x - width / 2} ${y - height / 2} ${width} ${height}`}
        fontFamily={FIGURE_FONT}
        aria-label={title}
      >
        <desc>{edges.map(edgeLabel).join("; ") || "No edges"}</desc>
        {routes.map((route, index) => (
          <g key={onEdge ? index : edgeKey(route)} className="edge" data-kind={route.kind}>
            <title>{edgeLabel(route)}</title>
            {onEdge && (
              <path
                className="edge-target"
                d={curvePath(route.curve)}
                {...pressable(`Reverse ${edgeLabel(route)}`, () => onEdge(index))}
              />
            )}
            <EdgeMark {...route} />
          </g>
        ))}
        {children ?? nodes.map((node) => <NodeMark key={node.name} node={node} />)}
      </svg>
      <Legend legend={legend}>
        <SaveButton
          format="SVG"
          label="the network"
          onClick={() => saveSvg(fileStem(title, "lesson"), saved)}
        />
      </Legend>
    </figure>
  );
}

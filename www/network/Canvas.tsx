// The network on the page: marks that can be selected and moved, by pointer or keyboard.

import { useState } from "react";
import type { Arc } from "../engine/index";
import { useStore } from "../state/session/store";
import { selectArc, selectVariable } from "../state/session/view";
import { FIGURE_FONT } from "../ui/typeface";
import { edgeName, endsOf } from "./edges";
import { BandMarks } from "./figure/bands";
import type { Picture } from "./figure/picture";
import { curvePath, EdgeMark, edgeKey, NodeMark } from "./marks";
import { type Route, routeEdges } from "./route";
import type { Camera } from "./useCamera";
import { useNodeControls } from "./useNodeControls";
import type { Placement } from "./usePlacement";

interface Props {
  placement: Placement;
  picture: Picture;
  camera: Camera;
  /** Whether to fade what does not touch the selected variable. */
  spotlight: boolean;
  /** While it is given, pressing one variable and then another joins them. */
  onJoin?: (arc: Arc) => void;
}

export function Canvas({ placement, picture, camera, spotlight, onJoin }: Props) {
  const { nodes, routes, bands = [] } = picture;
  const selected = useStore(
    ({ variable }) => nodes.find(({ name }) => name === variable)?.name ?? null,
  );
  const arc = useStore((state) => state.arc);
  const [aim, setAim] = useState<string | null>(null);
  const handle = useNodeControls({ ...placement, nodes }, camera, (name) => {
    if (onJoin && selected !== null && name !== selected) onJoin([selected, name]);
    else selectVariable(name === selected ? null : name);
  });
  const [proposed] =
    onJoin && selected !== null && aim !== null && aim !== selected
      ? routeEdges([{ from: selected, to: aim, directed: true, kind: "added" }], nodes)
      : [];

  const touches = ({ from, to }: Route) => from === selected || to === selected;
  const near = new Set([selected, ...routes.filter(touches).flatMap(({ from, to }) => [from, to])]);
  const fading = spotlight && selected !== null;

  return (
    <svg
      ref={camera.attach}
      className="canvas"
      role="application"
      aria-label="Network"
      fontFamily={FIGURE_FONT}
      onClick={({ target, currentTarget }) => target === currentTarget && selectVariable(null)}
      onKeyDown={({ key }) => key === "Escape" && selectVariable(null)}
    >
      <desc>
        Arrow keys go from variable to variable. Shift with an arrow key moves one.{" "}
        {onJoin
          ? "Enter on one and then another joins them."
          : "Enter shows one's parents and children."}
      </desc>
      <g className="scene">
        <BandMarks bands={bands} />
        {routes.map((route) => (
          <g
            key={edgeKey(route)}
            className="edge"
            data-kind={route.kind}
            data-faded={fading && !touches(route)}
          >
            {/* biome-ignore lint/a11y/noStaticElementInteractions: the Knowledge view sets the same rules by keyboard */}
            <path
              className="edge-target"
              d={curvePath(route.curve)}
              data-selected={arc !== null && endsOf(route).every((end) => arc.includes(end))}
              onClick={() => selectArc(endsOf(route))}
            >
              <title>{edgeName(route) + (route.note ? `: ${route.note}` : "")}</title>
            </path>
            <EdgeMark {...route} />
          </g>
        ))}
        {proposed && (
          <g className="proposed">
            <EdgeMark {...proposed} />
          </g>
        )}
        {nodes.map((node, index) => (
          // biome-ignore lint/a11y/useAriaPropsSupportedByRole: the handle's role is button
          <g
            key={node.name}
            className="node"
            {...handle(node, index)}
            aria-pressed={node.name === selected}
            data-faded={fading && !near.has(node.name)}
            onFocusCapture={() => onJoin && setAim(node.name)}
            onPointerEnter={() => onJoin && setAim(node.name)}
            onPointerLeave={() => setAim(null)}
          >
            <NodeMark node={node} />
          </g>
        ))}
      </g>
    </svg>
  );
}

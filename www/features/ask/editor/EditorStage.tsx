import { useMemo, useState } from "react";
import type { Arc } from "../../../engine/index";
import { Canvas } from "../../../network/Canvas";
import { DrawingChoice } from "../../../network/DrawingChoice";
import type { Edge } from "../../../network/edges";
import { FigureTools } from "../../../network/FigureTools";
import { frameOf } from "../../../network/figure/picture";
import { edgeList } from "../../../network/figure/tables";
import { nearestFreePlace } from "../../../network/geometry";
import { routeEdges } from "../../../network/route";
import { SavedFigure } from "../../../network/SavedFigure";
import { nodeShape } from "../../../network/shapes";
import { useCamera } from "../../../network/useCamera";
import { layOut, type Placement } from "../../../network/usePlacement";
import type { KnownNetwork, Typed } from "../../../state/document/models";
import { arcsOf, withArc, withVariable } from "../../../state/document/typed";
import { useStore } from "../../../state/session/store";
import { changeNetwork, moveVariables, undoChange } from "../../../state/session/typing";
import { selectVariable } from "../../../state/session/view";
import { fileStem } from "../../../ui/save";
import { capitalised } from "../../../ui/wording";
import "../../../network/network.css";

const TOOLS = [
  { value: false, label: "Select", about: "A press selects a variable, to edit it" },
  { value: true, label: "Draw arcs", about: "Press a parent, and then its child" },
];

/** A new variable leaves this much room for arcs, and for a longer name. */
const ROOM = 64;

export function EditorStage({ network, typed }: { network: KnownNetwork; typed: Typed }) {
  const { id, name: title } = network;
  const { variables, fault } = typed;
  const [joining, setJoining] = useState(false);
  const [arranged, setArranged] = useState(0);
  const undoable = useStore(({ typedBefore }) => Boolean(typedBefore[id]?.length));
  const arcs = arcsOf(variables);
  const arc = useStore((state) => state.arc);
  const picture = useMemo(() => {
    const nodes = variables.map(({ name, x, y }) => ({ ...nodeShape(name), x, y }));
    const edges = arcsOf(variables).map(
      ([from, to]): Edge => ({ from, to, directed: true, kind: "learned" }),
    );
    return { nodes, routes: routeEdges(edges, nodes), legend: [] };
  }, [variables]);
  const { nodes, routes } = picture;
  const placement: Placement = {
    nodes,
    ready: true,
    arrangement: `${nodes.length} ${arranged}`,
    move: (name, { x, y }) =>
      moveVariables(network, new Map([[name, { x: Math.round(x), y: Math.round(y) }]])),
    rearrange: () =>
      layOut({ shapes: nodes, arcs, manner: "down" }, 0, ({ positions }) => {
        moveVariables(network, positions);
        setArranged(arranged + 1);
      }),
  };
  const camera = useCamera(frameOf(picture, ROOM), placement.arrangement);

  function add(): void {
    const { x, y } = nearestFreePlace({ ...nodeShape("Variable"), x: 0, y: 0 }, nodes, ROOM);
    setJoining(false);
    changeNetwork(
      id,
      (now) => withVariable(now, { x: Math.round(x), y: Math.round(y) }),
      (now) => now.at(-1)?.name,
    );
  }
  const setArc = (one: Arc, present: boolean) =>
    changeNetwork(
      id,
      (now) => withArc(now, one, present),
      () => undefined,
    );

  return (
    <>
      <section className="summary stack" aria-label="Result">
        <div className="spread">
          <h2 className="headline">Editing {title}</h2>
          <div className="actions">
            {arc && (
              <button type="button" onClick={() => setArc(arc, false)}>
                Remove the arc
              </button>
            )}
            <button type="button" aria-disabled={!undoable} onClick={() => undoChange(id)}>
              Undo
            </button>
            <button type="button" onClick={add}>
              Add a variable
            </button>
          </div>
        </div>
        <p className={fault ? "account refusal" : "account"} role="status">
          {fault
            ? `${capitalised(fault)}. Mend that, or normalise, before you ask.`
            : joining
              ? "Press a parent, and then its child."
              : "Press a variable to edit it, or an arc to remove it. Drag to move."}
        </p>
      </section>
      <figure className="network" aria-busy={false}>
        <FigureTools
          {...{ camera, placement }}
          names={nodes.map(({ name }) => name)}
          onPick={selectVariable}
          stem={fileStem(`${title}.svg`, "network")}
          figure={<SavedFigure title={title} {...picture} />}
          csv={{ label: "arcs", rows: () => edgeList(routes) }}
        >
          <DrawingChoice
            label="Tool"
            options={TOOLS}
            value={joining}
            onChange={(chosen) => {
              setJoining(chosen);
              selectVariable(null);
            }}
          />
        </FigureTools>
        <div className="network-body">
          <div className="network-view">
            <Canvas
              {...{ placement, picture, camera }}
              spotlight={false}
              onJoin={joining ? (one) => setArc(one, true) : undefined}
            />
          </div>
        </div>
      </figure>
    </>
  );
}

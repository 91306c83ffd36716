// Decides where the nodes in view are, and when they may be laid out again.

import { useEffect, useMemo, useState } from "react";
import type { Arc, Prepare } from "../engine/index";
import { sourceOf } from "../state/document/recipe";
import { sameData } from "../state/document/sameData";
import type { Arrangement, Layers, Point, Positions } from "../state/document/store";
import { setLayout } from "../state/document/store";
import { reportProblem } from "../state/jobs/problems";
import { useStore } from "../state/session/store";
import { neighbourhood } from "./edges";
import { enclose, type NodeShape, nearestFreePlace, type PlacedNode, place } from "./geometry";
import { arrangeInBackground } from "./layout/background";
import type { LayoutRequest } from "./layout/request";

/** Lets a search that is improving fast, or nearly done, move on before nodes are placed for it. */
const PROVISIONAL_DELAY_MS = 250;
const NEWCOMER_GAP = 24;
/** A part is shown beside a card or a wide panel. */
const PART_ASPECT = 1.1;

export interface Placement {
  /** Empty until the first layout is ready. */
  nodes: PlacedNode[];
  layers?: Layers;
  /** Whether no node has been moved by hand. */
  automatic?: boolean;
  /** Changes with each new layout, but not when a node is dragged. */
  arrangement: unknown;
  /** False while the nodes still stand where an earlier network put them, and are about to move. */
  ready: boolean;
  move(name: string, to: Point): void;
  rearrange(): void;
}

/** Without the ways of a variable's edges, which lead to where it was. */
export function afterMoving(name: string, layers?: Layers): Layers | undefined {
  return (
    layers && {
      ...layers,
      bends: layers.bends.filter(({ from, to }) => from !== name && to !== name),
    }
  );
}

export function layOut(
  request: Omit<LayoutRequest, "aspect"> & { aspect?: number },
  delay: number,
  done: (found: Arrangement) => void,
) {
  const controller = new AbortController();
  const timer = setTimeout(() => {
    const aspect = innerWidth > innerHeight ? 2 : 0.85;
    arrangeInBackground({ aspect, ...request }, controller.signal).then(done, (error) =>
      reportProblem("Could not lay out the network", error),
    );
  }, delay);
  return () => {
    clearTimeout(timer);
    controller.abort();
  };
}

/** Keeps one value while its contents are equal: a search that only tightens its bound needs no layout. */
export function useStable<T extends object>(value: T): T {
  const text = JSON.stringify(value);
  return useMemo(() => JSON.parse(text), [text]);
}

/** Keep its lists memoised. */
interface Network extends Omit<LayoutRequest, "aspect"> {
  tiers: string[][];
  prepare: Prepare;
}

/** Finds room for variables that another recipe has brought: where they were, or by their relatives. */
export function withNewcomers(
  shapes: NodeShape[],
  positions: Positions,
  arcs: Arc[],
  prepare: Prepare,
) {
  const placed = place(shapes, positions);
  for (const shape of shapes.filter(({ name }) => !positions.has(name))) {
    const near = neighbourhood(shape.name, arcs);
    const { x, y } =
      positions.get(sourceOf(prepare, shape.name)) ??
      enclose(placed.filter(({ name }) => near.has(name)));
    placed.push({ ...shape, ...nearestFreePlace({ ...shape, x, y }, placed, NEWCOMER_GAP) });
  }
  return placed;
}

/**
 * The table's own layout. It settles on the first finished network that has arcs, and again on one
 * with new tiers or the first with weights, unless the user has moved a node.
 */
export function useTablePlacement(tableId: number, network: Network, finished: boolean): Placement {
  const { shapes, arcs, pulls, prepare, manner, tiers } = network;
  const layout = useStore(({ layouts }) => layouts[tableId]);
  const [arrangement, setArrangement] = useState<{ arcs: Arc[] }>();
  const wantsBands =
    finished && tiers.length > 1 && !pulls && manner !== undefined && manner !== "compact";
  const outgrown = wantsBands && !sameData(layout?.automaticFor ?? tiers, tiers);
  const unweighted = pulls && layout?.automaticFor && !layout.weighted;
  const settled = (layout?.settled ?? false) && !outgrown && !unweighted;

  useEffect(() => {
    if (settled) return;
    return layOut(
      { shapes, arcs, pulls, manner, tiers },
      finished ? 0 : PROVISIONAL_DELAY_MS,
      (found) => {
        const weighted = pulls && { weighted: true };
        setLayout(tableId, {
          ...found,
          ...weighted,
          settled: finished && arcs.length > 0,
          automaticFor: tiers,
        });
        setArrangement({ arcs });
      },
    );
  }, [tableId, shapes, arcs, pulls, manner, tiers, finished, settled]);

  const positions = layout?.positions;
  const nodes = useMemo(
    () => (positions ? withNewcomers(shapes, positions, arcs, prepare) : []),
    [shapes, positions, arcs, prepare],
  );
  const centres = () => nodes.map(({ name, x, y }) => [name, { x, y }] as const);
  return {
    nodes,
    layers: layout?.layers,
    automatic: layout?.automaticFor !== undefined,
    arrangement: useMemo(() => [arrangement, shapes], [arrangement, shapes]),
    ready: settled || (arcs.length === 0 && arrangement?.arcs === arcs),
    move: (name, to) =>
      setLayout(tableId, {
        positions: new Map([...(positions ?? []), ...centres(), [name, to]]),
        layers: afterMoving(name, layout?.layers),
        settled: true,
      }),
    rearrange: () => layout && setLayout(tableId, { ...layout, settled: false }),
  };
}

/** A passing layout of some of the variables, which leaves the table's own untouched. Keep `part` memoised. */
export function usePartPlacement(part: string[], all: NodeShape[], arcs: Arc[]): Placement | null {
  const [placed, setPlaced] = useState<PlacedNode[] | null>(null);

  useEffect(() => {
    if (part.length === 0) return setPlaced(null);
    const shapes = all.filter(({ name }) => part.includes(name));
    return layOut({ shapes, arcs, aspect: PART_ASPECT }, 0, ({ positions }) =>
      setPlaced(place(shapes, positions)),
    );
  }, [part, all, arcs]);

  return useGivenPlacement(placed);
}

/** A passing layout with the nodes where `placed` has them, until they are moved. Keep it memoised. */
export function useGivenPlacement(placed: PlacedNode[] | null): Placement | null {
  const [moved, setMoved] = useState<{ from: PlacedNode[]; nodes: PlacedNode[] }>();
  if (!placed) return null;
  const nodes = moved?.from === placed ? moved.nodes : placed;
  return {
    nodes,
    arrangement: placed,
    ready: true,
    move: (name, to) =>
      setMoved({ from: placed, nodes: nodes.map((n) => (n.name === name ? { ...n, ...to } : n)) }),
    rearrange: () => setMoved(undefined),
  };
}

// Nodes with bars are too large for a table's layout, so they get one of their own.

import { useEffect, useMemo, useState } from "react";
import type { Arc } from "../../engine/index";
import type { Arrangement } from "../../state/document/store";
import { reportProblem } from "../../state/jobs/problems";
import { type NodeShape, place } from "../geometry";
import { arrangeInBackground } from "../layout/background";
import { MOST_IN_LAYERS, ROW } from "../layout/request";
import { afterMoving, type Placement } from "../usePlacement";

/** The tallest node that the layout puts on neighbouring rows. */
const FLAT_HEIGHT = 36;
const ROOM_FOR_ARCS = 34;

/** By graph, so that a figure comes back as it was left. */
const remembered = new Map<string, Arrangement>();

/** Lays tall nodes out as if they were flat, then stretches the result. */
async function arrangeTall(
  shapes: NodeShape[],
  arcs: Arc[],
  signal: AbortSignal,
): Promise<Arrangement> {
  const inRows = shapes.length > MOST_IN_LAYERS;
  const tallest = Math.max(...shapes.map(({ height }) => height));
  const stretch = inRows ? (tallest + ROOM_FOR_ARCS) / ROW : 1;
  const flat = inRows ? shapes.map((shape) => ({ ...shape, height: FLAT_HEIGHT })) : shapes;
  const aspect = (innerWidth > innerHeight ? 2.2 : 0.85) * stretch;
  const found = await arrangeInBackground(
    { shapes: flat, arcs, aspect, manner: inRows || aspect < 1 ? undefined : "down" },
    signal,
  );
  if (!inRows) return found;
  return {
    positions: new Map(
      [...found.positions].map(([name, { x, y }]) => [name, { x, y: y * stretch }]),
    ),
  };
}

/** Keep both arguments memoised. */
export function useBeliefPlacement(shapes: NodeShape[], arcs: Arc[]): Placement {
  const key = useMemo(() => JSON.stringify([shapes, arcs]), [shapes, arcs]);
  const [, redraw] = useState({});
  const { positions, layers } = remembered.get(key) ?? {};
  const ready = positions !== undefined;

  useEffect(() => {
    if (ready) return;
    const controller = new AbortController();
    arrangeTall(shapes, arcs, controller.signal).then(
      (found) => {
        remembered.set(key, found);
        redraw({});
      },
      (error) => reportProblem("Could not lay out the network", error),
    );
    return () => controller.abort();
  }, [key, shapes, arcs, ready]);

  return {
    nodes: useMemo(() => (positions ? place(shapes, positions) : []), [shapes, positions]),
    layers,
    arrangement: ready && key,
    ready,
    move(name, to) {
      remembered.set(key, {
        positions: new Map(positions).set(name, to),
        layers: afterMoving(name, layers),
      });
      redraw({});
    },
    rearrange() {
      remembered.delete(key);
      redraw({});
    },
  };
}

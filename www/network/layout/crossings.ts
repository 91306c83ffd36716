// Orders each layer so that few edges cross: sweeps by the mean place of each slot's neighbours, then
// swaps of slots side by side (Gansner et al., 1993), from several starts.

import { fixedStream } from "./random";

/** A node, or the point at which a long edge passes a layer. */
export interface Slot {
  /** Its number within the layer, and later its coordinate across it. */
  place: number;
  before: Slot[];
  after: Slot[];
}

const SWEEPS = 10;
const MOST_STARTS = 40;
/** Starts times slots. */
const MOST_WORK = 5000;

function renumber(layer: Slot[]): void {
  for (const [place, slot] of layer.entries()) slot.place = place;
}

function sortBy<S extends Slot>(layer: S[], key: (slot: S) => number): void {
  const keys = layer.map(key);
  layer.sort((a, b) => (keys[a.place] ?? 0) - (keys[b.place] ?? 0));
  renumber(layer);
}

function inversions(left: Slot[], right: Slot[]): number {
  let count = 0;
  for (const a of left) for (const b of right) if (a.place > b.place) count++;
  return count;
}

const crossed = (left: Slot, right: Slot) =>
  inversions(left.before, right.before) + inversions(left.after, right.after);

function crossings(layers: Slot[][]): number {
  let count = 0;
  for (const layer of layers) {
    const passed: Slot[] = [];
    for (const { after } of layer) {
      count += inversions(passed, after);
      passed.push(...after);
    }
  }
  return count;
}

/** With `level`, a swap that gains nothing is made too, which can free a later one. */
function transpose(layers: Slot[][], level: boolean): void {
  for (let gained = true; gained; ) {
    gained = false;
    for (const layer of layers) {
      for (let place = 1; place < layer.length; place++) {
        const [left, right] = [layer[place - 1], layer[place]];
        if (!left || !right) continue;
        const [now, swapped] = [crossed(left, right), crossed(right, left)];
        if (swapped > now || (swapped === now && !(level && now > 0))) continue;
        gained ||= swapped < now;
        [layer[place - 1], layer[place], left.place, right.place] = [right, left, place, place - 1];
      }
    }
  }
}

function meanPlace(slot: Slot, side: "before" | "after"): number {
  const others = slot[side];
  return others.length > 0
    ? others.reduce((sum, { place }) => sum + place, 0) / others.length
    : slot.place;
}

export function uncrossed<S extends Slot>(layers: S[][]): S[][] {
  const random = fixedStream();
  const starts = Math.min(MOST_STARTS, MOST_WORK / layers.flat().length);
  let best = { layers, count: Infinity };
  layers.forEach(renumber);
  for (let start = 0; start < starts && best.count > 0; start++) {
    if (start > 0) for (const layer of layers) sortBy(layer, random);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const down = (start + sweep) % 2 === 0;
      for (const layer of down ? layers : layers.toReversed())
        sortBy(layer, (slot) => meanPlace(slot, down ? "before" : "after"));
      transpose(layers, sweep % 4 > 1);
      const count = crossings(layers);
      if (count < best.count) best = { layers: layers.map((layer) => [...layer]), count };
    }
  }
  return best.layers;
}

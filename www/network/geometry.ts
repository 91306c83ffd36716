// Nodes as boxes, and how to keep them apart.

import type { Point, Positions } from "../state/document/store";

interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are the centre. */
export interface Box extends Point, Size {}

export interface NodeShape extends Size {
  name: string;
  /** Its label, broken to fit. */
  lines: string[];
  look?: NodeLook;
}

/** Departures from a plain node. Colours are theme tokens. */
export interface NodeLook {
  fill?: string;
  ink?: string;
  outline?: string;
  weight?: number;
  dash?: string;
  /** A sign before the label, which tells groups apart where colour cannot. */
  marker?: number;
}

export type PlacedNode = NodeShape & Point;

export function place(shapes: NodeShape[], positions: Positions): PlacedNode[] {
  return shapes.flatMap((shape) => {
    const centre = positions.get(shape.name);
    return centre ? [{ ...shape, x: centre.x, y: centre.y }] : [];
  });
}

export function dot({ x, y }: Point): Box {
  return { x, y, width: 0, height: 0 };
}

export function overlaps(a: Box, b: Box, gap = 0): boolean {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap &&
    Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap
  );
}

export function enclose(boxes: Box[], margin = 0): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x - width / 2);
    right = Math.max(right, x + width / 2);
    top = Math.min(top, y - height / 2);
    bottom = Math.max(bottom, y + height / 2);
  }
  if (boxes.length === 0) [left, top, right, bottom] = [0, 0, 0, 0];
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
  };
}

/** The place nearest to `box` where it stays `gap` clear of all the others, among those `snap` gives. */
export function nearestFreePlace(
  box: Box,
  others: Box[],
  gap: number,
  snap = (x: number, y: number): Point => ({ x, y }),
): Point {
  const step = 8;
  for (let ring = 0; ; ring++) {
    const spokes = Math.min(1 + ring * 8, 48);
    for (let spoke = 0; spoke < spokes; spoke++) {
      const angle = (2 * Math.PI * spoke) / spokes;
      const radius = ring * step;
      const { x, y } = snap(box.x + radius * Math.cos(angle), box.y + radius * Math.sin(angle));
      const moved = { x, y, width: box.width, height: box.height };
      if (!others.some((other) => overlaps(moved, other, gap))) return { x, y };
    }
  }
}

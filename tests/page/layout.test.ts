import { expect, test } from "vitest";
import type { Arc } from "../../www/engine/index";
import { pointOn } from "../../www/network/curves";
import { neighbourhood } from "../../www/network/edges";
import { dot, enclose, overlaps, place } from "../../www/network/geometry";
import { arrange } from "../../www/network/layout/arrange";
import { fixedStream } from "../../www/network/layout/random";
import { routeEdges } from "../../www/network/route";

const shape = (name: string, width = 60) => ({ name, lines: [name], width, height: 28 });

test.for([1, 8, 37, 223])("%i variables are all placed, and none overlap", (count) => {
  const shapes = Array.from({ length: count }, (_, i) => shape(`v${i}`, 40 + ((i * 37) % 120)));
  // Every tenth variable is left without parents, to give several connected parts.
  const arcs = shapes.flatMap(({ name }, i): Arc[] =>
    i % 10 === 0 ? [] : [...new Set([i >> 1, i >> 2])].map((parent) => [`v${parent}`, name]),
  );
  const nodes = place(shapes, arrange({ shapes, arcs, aspect: 1.6 }).positions);
  expect(nodes).toHaveLength(count);
  expect(nodes.filter((a) => nodes.some((b) => a !== b && overlaps(a, b, 5)))).toEqual([]);
});

test("a broad family is laid sideways on an upright screen, and a chain is not", () => {
  const shapes = [..."abcdefg"].map((name) => shape(name, 140));
  const width = (arcs: Arc[], aspect: number) =>
    enclose(place(shapes, arrange({ shapes, arcs, aspect }).positions)).width;
  const family = [..."bcdefg"].map((child): Arc => ["a", child]);
  const chain = [..."bcdefg"].map((child, index): Arc => ["abcdef".charAt(index), child]);
  expect(width(family, 2)).toBeGreaterThan(6 * 140);
  expect(width(family, 0.85)).toBeLessThan(3 * 140);
  expect(width(chain, 0.85)).toBeLessThan(2 * 140);
});

test.for(["down", "right"] as const)(
  "in layers that run %s, arcs follow the flow and tiers their order",
  (manner) => {
    const random = fixedStream();
    const along = manner === "down" ? "y" : "x";
    for (let trial = 0; trial < 10; trial++) {
      const shapes = Array.from({ length: 20 }, (_, i) => shape(`v${i}`, 40 + 80 * random()));
      const names = shapes.map(({ name }) => name);
      const arcs = names.flatMap((to, i) =>
        names.slice(0, i).flatMap((from): Arc[] => (random() < 0.13 ? [[from, to]] : [])),
      );
      const tiers = trial % 2 ? [names.slice(0, 5), names.slice(7, 12), names.slice(14)] : [];
      const { positions, layers } = arrange({ shapes, arcs, aspect: 2, manner, tiers });
      const at = (name: string) => positions.get(name)?.[along] ?? Number.NaN;
      expect(arcs.filter(([from, to]) => !(at(from) < at(to)))).toEqual([]);
      const ends = tiers.flatMap((tier) => [
        Math.min(...tier.map(at)),
        Math.max(...tier.map(at)) + 1,
      ]);
      expect(ends).toEqual(ends.toSorted((a, b) => a - b));

      const nodes = place(shapes, positions);
      expect(nodes.filter((a) => nodes.some((b) => a !== b && overlaps(a, b, 5)))).toEqual([]);
      const edges = arcs.map(([from, to]) => ({
        from,
        to,
        directed: true,
        kind: "learned" as const,
      }));
      const hidden = routeEdges(edges, nodes, layers).filter(({ from, to, curve }) =>
        Array.from({ length: 100 }, (_, i) => dot(pointOn(curve, i / 100))).some((point) =>
          nodes.some((node) => node.name !== from && node.name !== to && overlaps(point, node)),
        ),
      );
      expect(hidden).toEqual([]);
    }
  },
);

test("an edge bends around a node in its way, and ends at its target's outline", () => {
  const [top, middle, bottom] = [0, 80, 160].map((y) => ({ ...shape(`at ${y}`), x: 0, y }));
  if (!top || !middle || !bottom) throw new Error("three nodes were made");
  const edge = { from: top.name, to: bottom.name, directed: true, kind: "learned" } as const;
  const routes = routeEdges([edge], [top, middle, bottom]);
  const samples = routes.flatMap(({ curve }) =>
    Array.from({ length: 51 }, (_, i) => dot(pointOn(curve, i / 50))),
  );
  expect(samples.filter((sample) => overlaps(sample, middle))).toEqual([]);
  expect(routes.map(({ tip }) => overlaps(dot(tip), bottom, 2))).toEqual([true]);
});

test("a neighbourhood is the Markov blanket", () => {
  const arcs = ["gp", "px", "xc", "sc", "cd", "pb"].map(([from = "", to = ""]): Arc => [from, to]);
  expect([...neighbourhood("x", arcs)].sort()).toEqual(["c", "p", "s", "x"]);
});

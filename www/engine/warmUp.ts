// Browsers first compile WebAssembly quickly, and compile it well only once it has run for a while.
// Running the main methods on a made-up table gets that done while the person is choosing a file.

import type { Source } from "./generated/single/dagsmith.js";
import type { Job } from "./generated/types";

const ROWS = 2500;

/** Each column mostly follows the two before it. Any such table would do. */
function madeUpTable(columns: number, rows = ROWS, cell = category): Uint8Array {
  const lines = [Array.from({ length: columns }, (_, column) => `v${column}`).join()];
  let noise = 1;
  for (let row = 0; row < rows; row++) {
    const cells = [0, 0];
    for (let column = 0; column < columns; column++) {
      noise = (noise * 48271) % 2147483647;
      cells.push(cell(cells.slice(-2), noise, column));
    }
    lines.push(cells.slice(2).join());
  }
  return new TextEncoder().encode(lines.join("\n"));
}

function category(before: number[], noise: number, column: number): number {
  return (noise % 4 === 0 ? noise >> 4 : Math.max(...before) + column) % (2 + (column % 3));
}

function number(before: number[], noise: number): number {
  return Math.round(0.7 * Math.max(...before) + (noise % 1000)) + 0.5;
}

/** Each on a table that leads its method down the usual paths. */
const EXERCISES: [() => Uint8Array, Job[]][] = [
  [
    () => madeUpTable(24),
    [
      { task: "learn", algorithm: "tabu", maxParents: 5 },
      { task: "learn", algorithm: "mmhc" },
      { task: "learn", algorithm: "ilp", maxParents: 2 },
    ],
  ],
  [() => madeUpTable(13), [{ task: "learn", algorithm: "exact", maxParents: 8 }]],
  [() => madeUpTable(60), Array(3).fill({ task: "learn", algorithm: "chow-liu" })],
  [
    () => madeUpTable(12, 1000, number),
    [1, 2].flatMap((lags): Job[] => [
      { task: "learn", algorithm: "fci" },
      { task: "learn", prepare: { time: true, lags } },
    ]),
  ],
];

/** One job at each step, so that real work can come between. */
export function* warmUp(create: (name: string, size: number) => Source): Generator<void> {
  for (const [make, jobs] of EXERCISES) {
    const table = make();
    const source = create("warm-up.csv", table.length);
    source.append(table);
    for (const job of jobs) {
      source.run({ ...job, timeLimit: 0.1 }, () => {});
      yield;
    }
    source.free();
  }
}

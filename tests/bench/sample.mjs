// Large tables, drawn with a fixed seed.

import { appendFileSync, writeFileSync } from "node:fs";

const ROWS_PER_WRITE = 20_000;
const items = (text) => text.split(",").map((item) => item.trim());

/** Reads the corpus's own layout of BIF only. */
function readNetwork(bif) {
  const nodes = new Map();
  for (const [, name, states] of bif.matchAll(/variable (\S+) \{[^{]*\{([^}]*)\}/g)) {
    nodes.set(name, { name, column: nodes.size, states: items(states), rows: [] });
  }
  const families = /probability \( (\S+) (?:\| ([^)]*))?\) \{([^}]*)\}/g;
  for (const [, name, parents, body] of bif.matchAll(families)) {
    const node = nodes.get(name);
    node.parents = parents ? items(parents).map((parent) => nodes.get(parent)) : [];
    for (const [, labels, values] of body.matchAll(/(?:table|\(([^)]*)\))([^;]*);/g)) {
      const row = node.parents.reduce(
        (index, { states }, at) => index * states.length + states.indexOf(items(labels)[at]),
        0,
      );
      node.rows[row] = items(values).map(Number);
    }
  }
  return [...nodes.values()];
}

function parentsFirst(nodes, placed = new Set()) {
  for (const node of nodes) if (!placed.has(node)) parentsFirst(node.parents, placed).add(node);
  return placed;
}

/** Marsaglia's xorshift128, as numbers in [0, 1). */
function uniform() {
  let [x, y, z, w] = [123456789, 362436069, 521288629, 88675123];
  return () => {
    const t = x ^ (x << 11);
    x = y;
    y = z;
    z = w;
    w ^= (w >>> 19) ^ t ^ (t >>> 8);
    return (w >>> 0) / 2 ** 32;
  };
}

/** Writes a CSV file. A smaller table is the start of a larger one. */
export function writeSample(bif, rows, file) {
  const nodes = readNetwork(bif);
  const order = [...parentsFirst(nodes)];
  const random = uniform();
  const codes = new Int32Array(nodes.length);
  function drawRow() {
    for (const node of order) {
      let row = 0;
      for (const { states, column } of node.parents) row = row * states.length + codes[column];
      const chances = node.rows[row];
      let state = 0;
      let left = random();
      while (state < chances.length - 1 && left >= chances[state]) left -= chances[state++];
      codes[node.column] = state;
    }
    return `${nodes.map(({ states, column }) => states[codes[column]]).join(",")}\n`;
  }
  writeRows(
    file,
    nodes.map(({ name }) => name),
    rows,
    drawRow,
  );
}

/** Each column leans on the one before it and on one further back. */
export function writeNumbers(columns, rows, file) {
  const [random, values] = [uniform(), new Array(columns).fill(0)];
  function drawRow() {
    for (let at = 0; at < columns; at++) {
      const noise = random() + random() + random() - 1.5;
      values[at] = noise + (at < 2 ? 0 : 0.5 * values[at - 1] - 0.4 * values[(at - 1) >> 1]);
    }
    return `${values.map((value) => value.toFixed(4)).join(",")}\n`;
  }
  writeRows(
    file,
    values.map((_, at) => `x${at}`),
    rows,
    drawRow,
  );
}

/** Unrelated columns. */
export function writeNoise(columns, rows, file) {
  const [random, names] = [uniform(), Array.from({ length: columns }, (_, at) => `x${at}`)];
  const drawRow = () => `${names.map(() => (random() + random() + random()).toFixed(4))}\n`;
  writeRows(file, names, rows, drawRow);
}

function writeRows(file, names, rows, drawRow) {
  writeFileSync(file, `${names.join(",")}\n`);
  for (let done = 0; done < rows; done += ROWS_PER_WRITE) {
    const length = Math.min(ROWS_PER_WRITE, rows - done);
    appendFileSync(file, Array.from({ length }, drawRow).join(""));
  }
}

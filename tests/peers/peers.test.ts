// Checks against bnlearn and pyAgrum themselves. `node scripts/peers.mjs` installs them.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findBnlearn, findPyagrum } from "../../scripts/peers.mjs";
import { runNatively } from "./native";

const [bnlearn, pyagrum] = [findBnlearn(), findPyagrum()];
const folder = mkdtempSync(join(tmpdir(), "dagsmith-"));
afterAll(() => rmSync(folder, { recursive: true }));

const prepare = { asIs: true };

function linesOf(peer, script: string, ...args: string[]): string[] {
  const output = execFileSync(peer.command, [join("tests/peers", script), ...args], {
    encoding: "utf8",
  });
  return output.trim().split("\n");
}

/** Each probability by its sorted `variable=state` pairs, in the names that the file has. */
function ourCells({ tables, renamed }): Map<string, number> {
  const written = (variable: string, state: string | null) =>
    renamed.find((change) => change.variable === variable && change.state === state)?.written ??
    state ??
    variable;
  const cells = tables.flatMap((table) => {
    const keys = [...table.parents, table].reduce(
      (starts, { name, states }) =>
        starts.flatMap((start) =>
          states.map((state) => [...start, `${written(name, null)}=${written(name, state)}`]),
        ),
      [[]],
    );
    const probabilities = table.probabilities.flat();
    return keys.map((key, index) => [key.sort().join(), probabilities[index]]);
  });
  return new Map(cells);
}

const READERS = [
  { name: "bnlearn", peer: bnlearn, script: "read.R", format: "bif", ending: "bif" },
  { name: "bnlearn", peer: bnlearn, script: "read.R", format: "net", ending: "net" },
  { name: "pyAgrum", peer: pyagrum, script: "read.py", format: "bif", ending: "bif" },
  { name: "pyAgrum", peer: pyagrum, script: "read.py", format: "xmlbif", ending: "bifxml" },
  { name: "pyAgrum", peer: pyagrum, script: "read.py", format: "net", ending: "net" },
  { name: "pyAgrum", peer: pyagrum, script: "read.py", format: "xdsl-pyagrum", ending: "xdsl" },
];

const TABLES = [
  "tests/fixtures/cases/awkward_names.csv",
  "tests/fixtures/cases/chinese_utf8.csv",
  "tests/peers/keywords.csv",
  "www/features/data/examples/zoo.csv",
];

test.for(READERS)(
  "$name reads our $format with the same probabilities",
  ({ name, peer, script, format, ending }, { skip }) => {
    skip(!peer, `${name} is not installed`);
    for (const table of TABLES) {
      const { arcs, variables } = runNatively(
        { task: "learn", score: { name: "aic" }, prepare },
        table,
      );
      const report = runNatively({ task: "fit", arcs, format, tables: variables, prepare }, table);
      const file = join(folder, `network.${ending}`);
      writeFileSync(file, report.text);
      // Of a NET file's states, pyAgrum keeps only the ASCII.
      if (peer === pyagrum && format === "net")
        for (const change of report.renamed) change.written = change.written.replace(/[^ -~]/g, "");
      const [ours, theirs] = [ourCells(report), linesOf(peer, script, file)];
      expect(theirs).toHaveLength(ours.size);
      for (const [probability, ...pairs] of theirs.map((line) => line.split(" "))) {
        expect(ours.get(pairs.sort().join()), `${table}: ${pairs}`).toBeCloseTo(
          Number(probability),
          6,
        );
      }
    }
  },
);

test.for(["tests/fixtures/cases/sparse_counts.csv", "www/features/data/examples/asia.csv"])(
  "bootstrap support agrees with bnlearn's on %s",
  (table, { skip }) => {
    skip(!bnlearn, "bnlearn is not installed");
    const [few, many] = [200, 2000];
    const { edges } = runNatively(
      { task: "arc-strength", plain: true, replicates: many, prepare },
      table,
    );
    const rows = linesOf(bnlearn, "bootstrap.R", table, `${few}`).map((line) => line.split("\t"));
    expect(rows.length).toBeGreaterThan(5);
    for (const [from, to, strength] of rows) {
      const same = (edge) => [from, to].includes(edge.from) && [from, to].includes(edge.to);
      const [ours, theirs] = [edges.find(same)?.strength ?? 0, Number(strength)];
      // Four standard errors, with a share that is kept off 0 and 1.
      const share = (ours * many + theirs * few + 2) / (many + few + 4);
      const allowed = 4 * Math.sqrt(share * (1 - share) * (1 / few + 1 / many));
      expect
        .soft(Math.abs(ours - theirs), `${from} and ${to}: ${ours} for ${theirs}`)
        .toBeLessThan(allowed);
    }
  },
);

test("predictions agree with bnlearn's, within its sampling error", ({ skip }) => {
  skip(!bnlearn, "bnlearn is not installed");
  const table = "www/features/data/examples/asia.csv";
  const newRows = readFileSync(table, "utf8");
  const job = { task: "predict", target: "Bronchitis", folds: 0, newRows, prepare };
  const { arcs, rows } = runNatively(job, table);
  const lines = linesOf(bnlearn, "predict.R", table, "Bronchitis", "20", ...arcs.flat());
  expect(lines).toHaveLength(40);
  for (const [row, state, probability] of lines.map((line) => line.split("\t"))) {
    const ours = rows[Number(row) - 1].probabilities[state];
    expect(Math.abs(ours - Number(probability)), `row ${row}`).toBeLessThan(0.015);
  }
});

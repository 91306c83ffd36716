// The examples that lessons run on, and the jobs run on them. Nothing here changes the user's work.

import type { Job, Prepare, ReportOf } from "../../engine/index";
import { isAbsent } from "../../state/document/absentFile";
import type { Truth } from "../../state/document/models";
import type { Table } from "../../state/document/store";
import { engine } from "../../state/jobs/engine";
import { useProject } from "../../state/project/status";
import { fetchFile } from "../../state/session/fetchFile";
import { ASIA_NETWORK } from "../../state/session/networks";
import { SAMPLE_RECIPE, sampleName } from "../../state/session/sampling";
import { currentTable, type State, useStore } from "../../state/session/store";
import kidneyStones from "./kidney-stones.csv?url";
import twoSwitches from "./two-switches.csv?url";

export interface ExampleFile {
  name: string;
  credit: string;
  url: string;
}

export interface Source {
  name: string;
  credit?: string;
  file: File;
  prepare?: Prepare;
  truth?: Truth;
  /** If it is one of the user's own. */
  tableId?: number;
  /** Aborted once the step that uses it is left. */
  signal?: AbortSignal;
}

/** The example that is the table in view. */
export const OWN_TABLE = "your-table";
/** A class is waiting, and its table can be of any size. */
const OWN_LIMITS = { timeLimit: 5, budget: 30 };

export function ownTable(state: State): Table | undefined {
  return [currentTable(state), ...state.tables.toReversed()].find(
    (table) => table && !isAbsent(table),
  );
}

/** The lessons' scores are for categories, and their proofs need every cell to be a state. */
const CATEGORIES: Prepare = { numbers: "bin", missing: "category", read: {} };

function ownSource(): Source {
  const table = ownTable(useStore.getState());
  if (!table)
    throw new Error("It runs on a table of your own. Open one, and come back to this link.");
  const { id: tableId, name, file, prepare } = table;
  return {
    tableId,
    name,
    file,
    prepare: { ...prepare, numbers: "bin" },
  };
}

const OWN = new Map<string, ExampleFile>([
  ["asia", ASIA_NETWORK],
  [
    "kidney-stones",
    {
      name: "Kidney stones",
      credit: "Counts from Charig, Webb, Payne and Wickham (1986).",
      url: kidneyStones,
    },
  ],
  [
    "two-switches",
    {
      name: "Two switches",
      credit: "A made-up table of two switches and a lamp.",
      url: twoSwitches,
    },
  ],
]);

const MOST_REMEMBERED = 300;
const remembered = new Map<string, Promise<unknown>>();

/**
 * Going back a step, or on by one move, need not compute again. Failures are not kept, and neither
 * is work that `signal` abandons.
 */
export function once<T>(
  key: unknown[],
  compute: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const text = JSON.stringify(key);
  signal?.throwIfAborted();
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(text)) {
    const result = compute();
    const forget = () => remembered.get(text) === result && remembered.delete(text);
    remembered.set(text, result);
    signal?.addEventListener("abort", forget);
    result.then(() => signal?.removeEventListener("abort", forget), forget);
  }
  return remembered.get(text) as Promise<T>;
}

export function exampleName(id: string): string {
  return id.replace("-", " ").replace(/^./, (first) => first.toUpperCase());
}

export async function loadExample(id: string, tables: ExampleFile[]): Promise<Source> {
  if (id === OWN_TABLE) return ownSource();
  return once(["example", id], async () => {
    const example = OWN.get(id) ?? tables.find(({ name }) => name === exampleName(id));
    if (!example) throw new Error(`There is no example called ${id}.`);
    const { name, credit, url } = example;
    const ending = example === ASIA_NETWORK ? "bif" : "csv";
    return { name, credit, prepare: CATEGORIES, file: await fetchFile(url, `${name}.${ending}`) };
  });
}

export function run<J extends Job>(
  { name, file, prepare, tableId, signal }: Source,
  job: J,
): Promise<ReportOf<J>> {
  const own = tableId === undefined ? null : [useProject.getState().opened, tableId];
  const whole = { ...job, ...(prepare && { prepare }), ...(own && OWN_LIMITS) };
  const compute = async () => (await engine()).run<J>(whole, file, { signal });
  return once(["job", name, own, prepare, job], compute, signal);
}

/** The file of a table that a lesson handed to the full tool, made again from its name. */
export async function lessonFile(name: string): Promise<File | undefined> {
  const [, source = name, rows, seed] = name.match(/^(.+), (\d+) rows, seed (\d+)$/) ?? [];
  const id = [...OWN].find(([, example]) => example.name === source)?.[0];
  if (id === undefined) return undefined;
  const example = await loadExample(id, []);
  return (rows ? await sampleOf(example, Number(rows), Number(seed)) : example).file;
}

export async function sampleOf(network: Source, rows: number, seed: number) {
  const [name, { signal }] = [sampleName(network.name, { rows, seed }), network];
  const { variables, arcs } = await run(network, { task: "describe" });
  const { text } = await run(network, { task: "sample", rows, seed, verbatim: true });
  // The engine keeps a file parsed for as long as it is the same object.
  const file = await once(["sample", name], async () => new File([text], "sample.csv"));
  const truth = { name: network.name, variables: variables.map((one) => one.name), arcs };
  return { name, file, prepare: SAMPLE_RECIPE, truth, signal };
}

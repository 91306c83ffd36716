// From text to a project and a list of what was too damaged to keep, or to a sentence that says
// why there is no project.

import * as v from "valibot";
import { migrated, type Unchecked } from "./migrations/chain";
import { extras, FORMAT, PARTS, type Part, type Project, type Saved, VERSION } from "./project";
import { isIntact } from "./seal";
import { id, isRecord } from "./values";

const heading = v.looseObject({ format: v.literal(FORMAT), version: id });

export interface Parsed {
  project: Project;
  /** Such as "run 2". */
  leftOut: string[];
}

export function damaged(how: string): Error {
  return new Error(`It is damaged: ${how}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged("it is cut short, or is not a project file");
  }
}

const shown = (value: unknown, otherwise = "") =>
  typeof value === "string" || typeof value === "number" ? String(value) : otherwise;

function resultName({ kind, id, step, job }: Unchecked): string {
  const name = `${shown(kind, "result")} ${shown(id)}`.trim();
  const task = shown(isRecord(job) && job.task);
  return step && task ? `part of ${name} (${task.replaceAll("-", " ")})` : name;
}

/** For each part: what a damaged entry is called, and what no two entries may share. */
const ENTRIES: { [P in Part]: [(entry: Unchecked) => string, ((entry: Saved<P>) => unknown)?] } = {
  tables: [({ name }) => `the table ${shown(name, "with no name")}`, ({ id }) => id],
  networks: [({ name }) => `the network ${shown(name, "with no name")}`, ({ id }) => id],
  results: [resultName, ({ kind, id, step }) => `${kind} ${id} ${step}`],
  layouts: [() => "the places of a network's nodes"],
  drafts: [() => "edits that were not yet kept as a run"],
  questions: [({ from, id }) => `the findings on ${shown(from, "network")} ${shown(id)}`.trim()],
  forms: [({ name }) => `the ${shown(name, "stored")} settings`],
};

function sound(data: Unchecked): Parsed {
  const leftOut = new Set<string>();

  function part<P extends Part>(name: P, usable = (_entry: Saved<P>) => true): Saved<P>[] {
    const list = data[name];
    if (!Array.isArray(list)) {
      leftOut.add(`the ${name}`);
      return [];
    }
    const [nameOf, keyOf] = ENTRIES[name];
    const keys = new Set<unknown>();
    // The entries themselves are kept: Valibot's copies would lose the fields that it does not know.
    return list.filter((entry) => {
      const valid = v.is(PARTS[name], entry) && usable(entry);
      const key = valid && keyOf ? keyOf(entry) : entry;
      if (valid && !keys.has(key)) return keys.add(key);
      leftOut.add(nameOf(isRecord(entry) ? entry : {}));
      return false;
    });
  }

  const tables = part("tables");
  const onTable = ({ inputs }: Saved<"results" | "drafts">) =>
    tables.some((table) => table.id === inputs.table);
  const project: Project = {
    ...({ format: FORMAT, version: VERSION } as const),
    ...v.parse(extras, data),
    tables,
    networks: part("networks"),
    results: part("results", (result) => isIntact(result) && onTable(result)),
    layouts: part("layouts"),
    drafts: part("drafts", onTable),
    questions: part("questions"),
    forms: part("forms"),
  };
  return { project, leftOut: [...leftOut] };
}

export function parseProject(text: string): Parsed {
  const data = parseJson(text);
  if (!v.is(heading, data)) throw new Error("It is not a Dagsmith project.");
  if (data.version > VERSION) {
    throw new Error(
      `It was saved by a newer Dagsmith, in format ${data.version}; this one reads up to format ${VERSION}. Open it in the newer one.`,
    );
  }
  const parsed = sound(migrated(data, data.version));
  const { tables, networks } = parsed.project;
  if (tables.length + networks.length === 0 && parsed.leftOut.length > 0) {
    throw damaged("none of its tables and networks can be read");
  }
  return parsed;
}

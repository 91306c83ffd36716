// From the document to the project format.

import type { Prepare } from "../../engine/index";
import { fingerprintOf, toBase64 } from "../../storage/bytes";
import { withoutLeftOutValues } from "../../storage/discretion";
import { FORMAT, type Project, type Saved, type SetAside, VERSION } from "../../storage/project";
import { type Inputs, interrupted, type Result } from "../../storage/result";
import { sealed } from "../../storage/seal";
import { summarise } from "../../storage/summary";
import type { Summary } from "../../storage/values";
import { AbsentFile, isAbsent } from "../document/absentFile";
import { countRules } from "../document/constraints";
import { findRun, isRun } from "../document/runs";
import { sameData } from "../document/sameData";
import { type Document, type Table, useDocument } from "../document/store";
import { engine } from "../jobs/engine";
import { bestSoFar, type State } from "../session/store";

export interface Contents {
  /** Whether the user has agreed to the tables' values being stored. */
  values: boolean;
  /** Whether their bytes go inside the project. */
  bytes: boolean;
}

const DOCUMENT_KEYS = Object.keys(useDocument.getInitialState()) as (keyof Document)[];

function shownIn(state: State): Project["shown"] {
  const { tableId: table, networkId: network, chosen, view, drawnAs: arcs } = state;
  return { table, run: bestSoFar(state)?.id ?? state.runId, network, chosen, view, arcs };
}

/** Whether two states make the same project, so that progress and selections cause no saving. */
export function sameWork(a: State, b: State): boolean {
  return DOCUMENT_KEYS.every((key) => a[key] === b[key]) && sameData(shownIn(a), shownIn(b));
}

export async function fingerprintIn({ file }: Table) {
  return file instanceof AbsentFile ? file.fingerprint : fingerprintOf(file);
}

export function projectTitle({ tables, networks }: Document): string {
  return [...tables, ...networks].map(({ name }) => name).join(" · ");
}

function discreet<R extends Prepare | undefined>(
  recipe: R,
  gave: Pick<Summary, "variables"> & Partial<Summary>,
  { values }: Contents,
): R | Prepare {
  return values || !recipe ? recipe : withoutLeftOutValues(recipe, gave);
}

const gaveIn = ({ variables, preparation }: Inputs) => ({ ...preparation, variables });

const savedInputs = (inputs: Inputs, contents: Contents) => ({
  ...inputs,
  recipe: discreet(inputs.recipe, gaveIn(inputs), contents),
});

/** A record never changes, so its checksum is worked out once. */
const checked = new WeakMap<Result, { values: boolean; saved: Saved<"results"> }>();

/** Work that is running is stored as it would be left if the page went now. */
function savedResult(result: Result, contents: Contents): Saved<"results"> {
  const known = checked.get(result);
  if (known?.values === contents.values) return known.saved;
  const { job, inputs } = result;
  const saved = sealed({
    ...interrupted(result),
    job: { ...job, prepare: discreet(job.prepare, gaveIn(inputs), contents) },
    inputs: savedInputs(inputs, contents),
  });
  checked.set(result, { values: contents.values, saved });
  return saved;
}

/** Under a wrong header, the names of columns are a row. So a reading that holds no work is let go. */
function savedSetAside({ setAside = [], report }: Table, contents: Contents) {
  const holdsWork = ({
    recipe: { columns = {}, where = [], join, group, counts },
    constraints,
  }: SetAside) =>
    Object.keys(columns).length + where.length + countRules(constraints) > 0 ||
    join ||
    group ||
    counts;
  const isLatestOfItsSheet = (one: SetAside) =>
    one.sheet !== report.reading.sheet && one === setAside.find(({ sheet }) => sheet === one.sheet);
  const kept = setAside
    .filter((one) => holdsWork(one) || isLatestOfItsSheet(one))
    .map((one) => ({
      ...one,
      recipe: discreet(one.recipe, { columns: one.columns, variables: [] }, contents),
    }));
  return kept.length > 0 ? kept : undefined;
}

async function savedTable(table: Table, contents: Contents): Promise<Saved<"tables">> {
  const { id, name, openedAs, credit, truth, file, constraints } = table;
  const { prepare, resolved, report } = table.unmatched ?? table;
  const base64 = contents.bytes && !isAbsent(table) ? await toBase64(file) : undefined;
  return {
    ...{ id, name, openedAs, credit, truth, constraints },
    file: { name: file.name, ...(await fingerprintIn(table)), base64 },
    recipe: discreet(prepare, report, contents),
    resolved: discreet(resolved, report, contents),
    migrated: table.migrated,
    summary: summarise(report),
    setAside: savedSetAside(table, contents),
  };
}

function savedDrafts(state: State, contents: Contents): Saved<"drafts">[] {
  return Object.values(state.drafts).flatMap((draft) => {
    if (!draft || (draft.runId !== null && !findRun(state, draft.runId))) return [];
    const { runId, inputs, fields, start, steps, done } = draft;
    const prepare = discreet(fields.prepare, gaveIn(inputs), contents);
    const made = { inputs: savedInputs(inputs, contents), fields: { ...fields, prepare } };
    return { runId, ...made, start, steps, done };
  });
}

function savedQuestions({ questions, results, networks }: Document): Saved<"questions">[] {
  const subjects = [
    ...results.filter(isRun).map(({ id }) => ({ from: "run" as const, id })),
    ...networks.map(({ id }) => ({ from: "network" as const, id })),
  ];
  return subjects.flatMap((subject) => {
    const question = questions[`${subject.from} ${subject.id}`];
    return question ? { ...subject, ...question } : [];
  });
}

export async function toProject(state: State, contents: Contents): Promise<Project> {
  const release = (await engine()).defaults.version;
  const isOpen = (tableId: number) => state.tables.some(({ id }) => id === tableId);
  const networks = state.networks.map(async ({ id, name, credit, file, read, typed }) => ({
    ...{ id, name, credit, read, typed },
    file: { name: file.name, base64: await toBase64(file) },
  }));
  const [savedTables, savedNetworks] = await Promise.all([
    Promise.all(state.tables.map((table) => savedTable(table, contents))),
    Promise.all(networks),
  ]);
  return {
    format: FORMAT,
    version: VERSION,
    release,
    tables: savedTables,
    networks: savedNetworks,
    results: state.results.map((result) => savedResult(result, contents)),
    layouts: state.tables.flatMap(({ id: table }) => {
      const { settled, positions, ...rest } = state.layouts[table] ?? {};
      const nodes = [...(positions ?? [])].map(([name, { x, y }]) => ({ name, x, y }));
      return settled === undefined ? [] : { table, settled, nodes, ...rest };
    }),
    drafts: savedDrafts(state, contents).filter(({ inputs }) => isOpen(inputs.table)),
    questions: savedQuestions(state),
    forms: state.forms.filter(({ table }) => table === undefined || isOpen(table)),
    lastIds: state.lastIds,
    shown: shownIn(state),
  };
}

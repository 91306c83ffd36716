// From the project format to a document. Nothing is changed here, so a failure costs nothing.

import { EngineError, isFatal } from "../../engine/failure";
import { fromBase64, matches } from "../../storage/bytes";
import type { Parsed } from "../../storage/parse";
import type { Project, Saved, SavedTable } from "../../storage/project";
import { blankReport } from "../../storage/summary";
import { AbsentFile } from "../document/absentFile";
import { draftKey } from "../document/models";
import { inOrder } from "../document/results";
import { runsOf } from "../document/runs";
import { type Document, type Table, useDocument } from "../document/store";
import { engine } from "../jobs/engine";
import { inspect } from "../jobs/reading";
import { readModel } from "../session/networks";
import { type Session, useSession } from "../session/store";
import { reopened, withRecipes } from "./reopening";

/** Offers a file that may be the table. Its fingerprint decides. */
export type TableSource = (table: SavedTable) => Promise<File | undefined>;

export interface Opened {
  document: Document;
  session: Session;
  leftOut: string[];
}

export const NO_WORK: Opened = {
  document: useDocument.getInitialState(),
  session: useSession.getInitialState(),
  leftOut: [],
};

const ownCopy: TableSource = async ({ file: { name, base64 } }) =>
  base64 === undefined ? undefined : fromBase64(base64, name);

async function fileOf(saved: SavedTable, sources: TableSource[]): Promise<File | undefined> {
  for (const source of sources) {
    const file = await source(saved).catch(() => undefined);
    if (file && (await matches(file, saved.file).catch(() => false))) return file;
  }
  return undefined;
}

function absentTable(saved: SavedTable): Table {
  const { id, name, openedAs, credit, truth, constraints, recipe: prepare, resolved } = saved;
  const { sha256, bytes } = saved.file;
  return {
    ...{ id, name, openedAs, credit, truth, constraints, prepare, resolved, rulesLost: 0 },
    setAside: saved.setAside,
    migrated: saved.migrated,
    file: new AbsentFile(saved.file.name, { sha256, bytes }),
    report: blankReport(saved.summary),
  };
}

async function networkOf({ id, name, credit, file, read, typed }: Saved<"networks">) {
  const found = await readModel(fromBase64(file.base64, file.name), read);
  // Version 1 stored no `read`, and took any text that was not Unicode for Windows-1252.
  const isGuessed = !read && !found.report.encoding?.startsWith("utf");
  const model = isGuessed ? await readModel(found.file, { encoding: "windows-1252" }) : found;
  return { id, name, credit, typed, ...model };
}

/** Whatever is left of a damaged entry counts too, so that no newcomer inherits it. */
function lastIdsOf(project: Project): Document["lastIds"] {
  const { lastIds, tables, networks, results, questions, drafts, layouts } = project;
  const used = [
    ...Object.entries(lastIds),
    ...tables.map(({ id }) => ["table", id] as const),
    ...networks.map(({ id }) => ["network", id] as const),
    ...results.map(({ kind, id }) => [kind, id] as const),
    ...questions.map(({ from, id }) => [from, id] as const),
    ...drafts.flatMap(({ runId }) => (runId === null ? [] : [["run", runId] as const])),
    ...layouts.map(({ table }) => ["table", table] as const),
  ];
  return Object.fromEntries(used.sort(([, a], [, b]) => a - b));
}

/** With every table absent, and no networks. */
function documentOf(project: Project): Document {
  return {
    tables: project.tables.map(absentTable),
    networks: [],
    results: inOrder(project.results.map(({ checksum: _checksum, ...result }) => result)),
    layouts: Object.fromEntries(
      project.layouts.map(({ table, nodes, ...rest }) => [
        table,
        { ...rest, positions: new Map(nodes.map(({ name, x, y }) => [name, { x, y }])) },
      ]),
    ),
    drafts: Object.fromEntries(
      project.drafts.map((draft) => [
        draftKey(draft.inputs.table, draft.runId),
        { ...draft, refused: null },
      ]),
    ),
    questions: Object.fromEntries(
      project.questions.map(({ from, id, ...question }) => [`${from} ${id}`, question]),
    ),
    forms: project.forms,
    lastIds: lastIdsOf(project),
  };
}

/** If what was in view has been left out, its neighbour takes its place. */
function sessionOf({ shown }: Project, document: Document): Session {
  const nearest = (list: { id: number }[], wanted: number | null) =>
    wanted === null ? null : ((list.find(({ id }) => id === wanted) ?? list.at(-1))?.id ?? null);
  const tableId = nearest(document.tables, shown.table);
  return {
    ...NO_WORK.session,
    tableId,
    networkId: tableId === null ? nearest(document.networks, shown.network) : null,
    runId: nearest(runsOf(document, tableId), shown.run),
    chosen: shown.chosen,
    view: shown.view,
    drawnAs: shown.arcs,
  };
}

export async function fromProject(parsed: Parsed, sources: TableSource[]): Promise<Opened> {
  await engine();
  const { project } = parsed;
  const leftOut = [...parsed.leftOut];
  let document = documentOf(project);

  /** An engine that has broken down says nothing about the project. */
  const leavingOut = (what: string) => (error: unknown) => {
    if (error instanceof EngineError && isFatal(error)) throw error;
    leftOut.push(what);
  };

  for (const saved of project.tables) {
    const stored = absentTable(saved);
    const file = await fileOf(saved, [ownCopy, ...sources]);
    const rows = `the rows of ${saved.name}`;
    if (!file && saved.file.base64 !== undefined) leftOut.push(rows);
    const found = file && (await reopened(stored, file, inspect).catch(leavingOut(rows)));
    if (!found) continue;
    document = {
      ...document,
      ...(await withRecipes(document, stored, found, inspect))(document),
      tables: document.tables.map((one) => (one.id === saved.id ? { ...one, ...found } : one)),
    };
  }
  const networks = await Promise.all(
    project.networks.map((saved) =>
      networkOf(saved).catch(leavingOut(`the network ${saved.name}`)),
    ),
  );
  document = { ...document, networks: networks.filter((network) => network !== undefined) };
  return { document, session: sessionOf(project, document), leftOut };
}

// Saving, opening and restoring whole projects. Loaded after the first screen.

import { messageOf } from "../../engine/failure";
import { LINK_START, networkIn } from "../../storage/link";
import { parseProject } from "../../storage/parse";
import type { Entry } from "../../storage/shelf";
import { rememberedId } from "../../storage/tab";
import { isAbsent } from "../document/absentFile";
import { hasWork } from "../document/store";
import { attempt, reportProblem } from "../jobs/problems";
import { inTurn } from "../jobs/reading";
import { leaveLessons, lessonHash } from "../session/address";
import { useStore } from "../session/store";
import { addTyped } from "../session/typing";
import { justForgot, listKept, saveNow, shelf, startAutosave, switchTo } from "./autosave";
import type { Opened, TableSource } from "./fromProject";
import { fromProject, NO_WORK } from "./fromProject";
import { useProject } from "./status";
import { fingerprintIn, toProject } from "./toProject";

/** As base64, more would come near the longest text that browsers can read back. */
const MOST_INCLUDED_MEGABYTES = 300;

let builtIn: TableSource = async () => undefined;

const alreadyOpen: TableSource = async ({ file }) => {
  for (const table of useStore.getState().tables) {
    if (!isAbsent(table) && (await fingerprintIn(table)).sha256 === file.sha256) return table.file;
  }
  return undefined;
};

export async function projectText(withTables: boolean): Promise<string> {
  const state = useStore.getState();
  const bytes = state.tables.reduce((sum, { file }) => sum + file.size, 0);
  if (withTables && bytes > MOST_INCLUDED_MEGABYTES * 1e6) {
    throw new Error(
      `A project file holds at most ${MOST_INCLUDED_MEGABYTES} MB of tables. Save it without them.`,
    );
  }
  return JSON.stringify(await toProject(state, { values: withTables, bytes: withTables }));
}

async function readKept({ id }: Entry): Promise<Opened> {
  const open = await shelf();
  const text = await open.project(id);
  if (text === undefined) throw new Error("It is no longer in this browser.");
  const kept: TableSource = async ({ file }) => {
    const bytes = await open.table(id, file.sha256);
    return bytes && new File([bytes], file.name);
  };
  return fromProject(parseProject(text), [kept, alreadyOpen, builtIn]);
}

/** A job that ended after the switch would put its result in the wrong project. */
function refuseIfBusy(): void {
  const { works, asking } = useStore.getState();
  if (works.length > 0 || asking) {
    throw new Error("Wait for the work that is running, or stop it, and try again.");
  }
}

/** The open work stays in the browser. If it cannot, the user decides. */
async function replaceWork(read: () => Promise<Opened>, kept?: Entry): Promise<void> {
  refuseIfBusy();
  const work = await read().catch((error) => {
    throw new Error(`${messageOf(error)} Nothing was changed.`);
  });
  await saveNow();
  refuseIfBusy();
  const atRisk = useProject.getState().trouble !== null && hasWork(useStore.getState());
  if (atRisk && !confirm("The open work could not be kept in this browser. Close it anyway?"))
    return;
  leaveLessons();
  await switchTo(work, kept);
}

export function openProject(file: File): Promise<void> {
  return inTurn({ name: file.name, opening: true }, `Could not open ${file.name}`, () =>
    replaceWork(async () => fromProject(parseProject(await file.text()), [alreadyOpen, builtIn])),
  );
}

export function openKept(entry: Entry): Promise<void> {
  return inTurn({ name: entry.title, opening: true }, `Could not open ${entry.title}`, () =>
    replaceWork(() => readKept(entry), entry),
  );
}

export function startAfresh(): Promise<void> {
  return attempt("Could not start a new project", () => replaceWork(async () => NO_WORK));
}

/** Whoever has brought a file, or followed a link to a lesson, came for that. */
function cameForMore(): boolean {
  const state = useStore.getState();
  return (
    lessonHash() !== null || hasWork(state) || state.reading !== null || state.problem !== null
  );
}

/** A reloaded tab gets its own work back, and a new one the latest that no other tab has. */
async function restore(): Promise<void> {
  const own = rememberedId();
  const entry = useProject
    .getState()
    .kept.find(({ id, openElsewhere }) => (own === null ? !openElsewhere : id === own));
  if (!entry || cameForMore()) return;
  try {
    const work = await readKept(entry);
    if (cameForMore()) return;
    await switchTo(work, entry);
    if (own === null) useProject.setState({ notice: "restored" });
  } catch (error) {
    const message = `${messageOf(error)} It has been left as it was.`;
    reportProblem(`Could not restore your work on ${entry.title}`, new Error(message));
  }
}

/** Adds it to the open work, and leaves the address plain, so that a reload does not add it again. */
async function openLinkedNetwork(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_START)) return;
  history.replaceState(null, "", pathname + search);
  await attempt("Could not open the network in this link", async () => {
    const { name, variables } = await networkIn(hash);
    await addTyped(name, variables);
  });
}

/** `examples` finds the tables that the site itself has. */
export async function startProjects(examples: TableSource): Promise<void> {
  builtIn = examples;
  if (justForgot()) useProject.setState({ notice: "forgotten" });
  startAutosave();
  await listKept();
  await restore();
  useProject.setState({ started: true });
  addEventListener("hashchange", openLinkedNetwork);
  await openLinkedNetwork();
}

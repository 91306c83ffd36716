// Renaming, removing and changing tables, and undoing and redoing those one at a time. A change is
// undone by its own inverse, so that results which came meanwhile stay.

import { create } from "zustand";
import { interrupted, type Result, titleOf } from "../../storage/result";
import type { KnownNetwork } from "../document/models";
import { belongsTo, putResults } from "../document/results";
import { runsOf } from "../document/runs";
import { type Table, updateTable, useDocument } from "../document/store";
import { inTurn } from "../jobs/reading";
import { abandonResult, abandonTable } from "../jobs/runner";
import { RUN, useSession } from "./store";
import { showResult } from "./tasks";
import { showNetwork, showRun, showTable } from "./view";

export interface Change {
  /** Follows "Undo" and "Redo", such as "removing run 2". */
  doing: string;
  /** What to say once it has been made, and once it has been undone. */
  done: string;
  undone: string;
  /** A removal takes away the control that made it. A routine change does not bring up the bar. */
  manner?: "removal" | "routine";
  make(): void;
  revert(): void;
}

interface History {
  /** The latest last. They last until the page or the project is closed. */
  changes: Change[];
  /** Those that were undone since the last change, the next to redo last. */
  undone: Change[];
  notice: { text: string; manner?: Change["manner"] | "undone" } | null;
}

export const useHistory = create<History>(() => ({ changes: [], undone: [], notice: null }));

/** `undone` is given for a change that is made again. */
function perform(change: Change, undone?: Change[]): void {
  const { done: text, manner } = change;
  change.make();
  useHistory.setState(({ changes, notice }) => ({
    changes: [...changes, change],
    undone: undone ?? [],
    notice: notice || undone || manner !== "routine" ? { text, manner } : null,
  }));
}

/** After the changes that the engine is still judging, since those came first. */
function step(verb: string, take: (history: History) => void): Promise<void> {
  return inTurn({ name: verb, opening: false }, `Could not ${verb}`, async () =>
    take(useHistory.getState()),
  );
}

export function undo(): Promise<void> {
  return step("undo", ({ changes, undone }) => {
    const last = changes.at(-1);
    if (!last) return;
    last.revert();
    useHistory.setState({
      changes: changes.slice(0, -1),
      undone: [...undone, last],
      notice: { text: last.undone, manner: "undone" },
    });
  });
}

export function redo(): Promise<void> {
  return step("redo", ({ undone }) => {
    const next = undone.at(-1);
    if (next) perform(next, undone.slice(0, -1));
  });
}

export function dismissNotice(): void {
  useHistory.setState({ notice: null });
}

function rename(before: string, after: string, make: () => void, revert: () => void): void {
  const [done, undone] = [`Renamed ${before} to ${after}.`, `Renamed ${after} back to ${before}.`];
  perform({ doing: `renaming ${before}`, done, undone, make, revert });
}

/** `take` returns the way to bring back what it took. */
function remove(what: string, take: () => () => void, also = ""): void {
  let bringBack = () => {};
  perform({
    doing: `removing ${what}`,
    done: `Removed ${what}${also}.`,
    undone: `Brought back ${what}${also}.`,
    manner: "removal",
    make() {
      bringBack = take();
    },
    revert: () => bringBack(),
  });
}

/** Every change to a table's recipe or rules comes here. `loss` says what it takes with it. */
export function changeTable(table: Table, change: Partial<Table>, what: string, loss?: string) {
  const { id, name } = table;
  const before = Object.fromEntries(
    Object.keys(change).map((key) => [key, table[key as keyof Table]]),
  );
  perform({
    doing: `the change to ${name}`,
    done: loss ?? `Changed ${what} of ${name}.`,
    undone: `Took back the change to ${what} of ${name}.`,
    manner: loss ? undefined : "routine",
    make: () => updateTable(id, () => change),
    revert: () => updateTable(id, () => before),
  });
}

/** With the entry that an earlier form of the list had. */
const withEntry = <T extends { id: number }>(list: T[], earlier: T[], id: number) =>
  [...list, ...earlier.filter((entry) => entry.id === id)].sort((a, b) => a.id - b.id);

/** Returns them as they will be if they are brought back, with nothing running on them. */
function takeResults(unwanted: (result: Result) => boolean): Result[] {
  const { results } = useDocument.getState();
  useDocument.setState({ results: results.filter((result) => !unwanted(result)) });
  return results.filter(unwanted).map(interrupted);
}

/** A blank leaves it with its number alone. */
export function renameResult(result: Result, typed: string): void {
  const name = typed.trim() || undefined;
  if (name === result.name) return;
  const call = (name?: string) => {
    const own = useDocument.getState().results.filter(belongsTo(result));
    putResults(...own.map((one) => ({ ...one, name })));
  };
  rename(
    titleOf(result),
    titleOf({ ...result, name }),
    () => call(name),
    () => call(result.name),
  );
}

export function removeResult(result: Result): void {
  remove(titleOf(result), () => takeResult(result));
}

function takeResult(result: Result): () => void {
  const { kind, id, inputs } = result;
  abandonResult(result);
  const taken = takeResults(belongsTo(result));
  const { runId, tableId, overlay, watching } = useSession.getState();
  if (kind !== RUN.name) showResult(kind, id);
  else if (runId === id) {
    showRun(runsOf(useDocument.getState(), tableId).at(-1)?.id ?? null);
    useSession.setState({ watching });
  } else if (overlay?.second.id === id) useSession.setState({ overlay: null });
  return () => {
    putResults(...taken);
    const inView = useSession.getState().tableId;
    if (!taken.some((one) => one.inputs.table === inView)) showTable(inputs.table);
    if (kind === RUN.name) showRun(id);
    else showResult(kind, id);
  };
}

function showWhatIsLeft(): void {
  const { tables, networks } = useDocument.getState();
  const [table, network] = [tables.at(-1), networks.at(-1)];
  if (!table && network) showNetwork(network.id);
  else showTable(table?.id ?? null);
}

export function renameTable({ id, name: before, openedAs }: Table, typed: string): void {
  const name = typed.trim();
  if (name === "" || name === before) return;
  rename(
    before,
    name,
    () => updateTable(id, () => ({ name, openedAs: openedAs ?? before })),
    () => updateTable(id, () => ({ name: before, openedAs })),
  );
}

function takeTable(id: number): () => void {
  abandonTable(id);
  const taken = takeResults(({ inputs }) => inputs.table === id);
  const { tables } = useDocument.getState();
  useDocument.setState({ tables: tables.filter((table) => table.id !== id) });
  showWhatIsLeft();
  return () => {
    useDocument.setState((now) => ({ tables: withEntry(now.tables, tables, id) }));
    putResults(...taken);
    showTable(id);
  };
}

/** Its results go with it. */
export function removeTable({ id, name }: Table): void {
  const hasResults = useDocument.getState().results.some(({ inputs }) => inputs.table === id);
  remove(name, () => takeTable(id), hasResults ? " and its results" : "");
}

export function renameNetwork({ id, name: before }: KnownNetwork, typed: string): void {
  const name = typed.trim();
  if (name === "" || name === before) return;
  const call = (name: string) =>
    useDocument.setState(({ networks }) => ({
      networks: networks.map((network) => (network.id === id ? { ...network, name } : network)),
    }));
  rename(
    before,
    name,
    () => call(name),
    () => call(before),
  );
}

export function removeNetwork({ id, name }: KnownNetwork): void {
  remove(name, () => {
    const { networks } = useDocument.getState();
    useDocument.setState({ networks: networks.filter((network) => network.id !== id) });
    showWhatIsLeft();
    return () => {
      useDocument.setState((now) => ({ networks: withEntry(now.networks, networks, id) }));
      showNetwork(id);
    };
  });
}

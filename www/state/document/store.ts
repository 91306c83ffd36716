// The document: everything that a project saves, and nothing else. This folder imports neither
// the jobs nor the session, and never calls the engine.

import { create } from "zustand";
import type { InspectReport, Prepare } from "../../engine/index";
import type { Saved, SetAside } from "../../storage/project";
import type { Result } from "../../storage/result";
import type { Constraints } from "./constraints";
import type { Draft, KnownNetwork, Question, Truth } from "./models";

export interface Table {
  id: number;
  name: string;
  /** Its first name, once the user has given it another. */
  openedAs?: string;
  file: File;
  /** The recipe as the user chose it, which the engine has accepted, and what it gives. */
  prepare: Prepare;
  report: InspectReport;
  /** With every guess spelled out. Only an absent table from a version-1 project lacks it. */
  resolved?: Prepare;
  /** Its recipes are from an earlier format, and have not yet been tried on the file. */
  migrated?: boolean;
  /** By the variables' names under that recipe. */
  constraints: Constraints;
  /** How many rules the last change of recipe took with it. */
  rulesLost: number;
  /** The work on its other sheets and layouts, latest first. */
  setAside?: SetAside[];
  /**
   * What a project stored, if the file no longer gives that. It is saved in the place of the present
   * until the recipe is mended, or the user takes the table as it is.
   */
  unmatched?: Pick<Table, "prepare" | "resolved" | "report">;
  /** Who collected it, for the built-in examples. */
  credit?: string;
  /** For a sample, the network that it was drawn from. */
  truth?: Truth;
}

export interface Point {
  x: number;
  y: number;
}

/** Node centres by variable name. A Map, because a column may be called `constructor`. */
export type Positions = ReadonlyMap<string, Point>;

/** Which way a drawing in layers runs, and the points at which its long edges pass the layers. */
export type Layers = NonNullable<Saved<"layouts">["layers"]>;

export interface Arrangement {
  positions: Positions;
  layers?: Layers;
}

export interface Layout extends Arrangement {
  /** Once settled, nodes move only when the user asks, or gives new tiers. */
  settled: boolean;
  /** The tiers that it was laid out for. Absent once the user has moved a node. */
  automaticFor?: string[][];
  /** Whether it was laid out by the weights of the edges. */
  weighted?: boolean;
}

/**
 * Ids are never used twice. So the layouts, drafts, questions and forms of something that was
 * removed can stay, unseen and unsaved, in case it is brought back.
 */
export interface Document {
  tables: Table[];
  networks: KnownNetwork[];
  results: Result[];
  /** By table. */
  layouts: Record<number, Layout>;
  /** By `draftKey`. */
  drafts: Record<string, Draft | undefined>;
  /** The last that the engine accepted, by subject, such as "run 2". */
  questions: Record<string, Question | undefined>;
  forms: Saved<"forms">[];
  /** For "table", "network" and each kind of result. */
  lastIds: Record<string, number>;
}

export const useDocument = create<Document>(() => ({
  tables: [],
  networks: [],
  results: [],
  layouts: {},
  drafts: {},
  questions: {},
  forms: [],
  lastIds: {},
}));

export const hasWork = ({ tables, networks }: Document) => tables.length + networks.length > 0;

export function newId(kind: string): number {
  const { lastIds } = useDocument.getState();
  const id = (lastIds[kind] ?? 0) + 1;
  useDocument.setState({ lastIds: { ...lastIds, [kind]: id } });
  return id;
}

export function findTable(tableId: number | null): Table | undefined {
  return useDocument.getState().tables.find(({ id }) => id === tableId);
}

export function updateTable(tableId: number, change: (table: Table) => Partial<Table>): void {
  useDocument.setState(({ tables }) => ({
    tables: tables.map((table) => (table.id === tableId ? { ...table, ...change(table) } : table)),
  }));
}

export function setLayout(tableId: number, layout: Layout): void {
  useDocument.setState(({ layouts }) => ({ layouts: { ...layouts, [tableId]: layout } }));
}

// What is in view. This folder holds the user's actions, and imports the document and the jobs.

import { create } from "zustand";
import type {
  Arc,
  DescribeReport,
  DistanceReport,
  Progress,
  QueryReport,
} from "../../engine/index";
import type { Finding, Typed } from "../document/models";
import { findRun, type LearnedRun, type Run } from "../document/runs";
import { type Document, useDocument } from "../document/store";
import { type Jobs, type Kind, useJobs } from "../jobs/store";

export interface Overlay {
  first: Run;
  second: Run;
  /** Those of either run, by their names in the first. */
  variables: string[];
  distance: DistanceReport;
  /**
   * The second network's score by the first run's measure and recipe, so that the two can be
   * subtracted. Null if the runs have different variables.
   */
  secondScore: number | null;
}

export interface Answers {
  network: DescribeReport | null;
  /** To the document's question. */
  answer: QueryReport | null;
  /** The answer before this one, and the answer with no findings. */
  previous: QueryReport | null;
  prior: QueryReport | null;
  /** Why the last change was not made. */
  refusal: string | null;
}

export type ArcStyle = "class" | "dag";

/** How a run is drawn. `automatic` is `weights` where few arrows hold, and otherwise `holding`. */
export type DrawnAs = ArcStyle | "holding" | "weights" | "automatic";

/** For a drawing that has no check behind it. */
export const arcStyleOf = (drawnAs: DrawnAs): ArcStyle => (drawnAs === "dag" ? "dag" : "class");

export interface Session {
  tableId: number | null;
  /** Set only while no table is in view. */
  networkId: number | null;
  /** Whether that network is being edited, and not asked. */
  typing: boolean;
  /** By network: its variables before each change, the latest last. */
  typedBefore: Record<number, Typed["variables"][] | undefined>;
  /** One of the names in app/views.ts. */
  view: string;
  /** Never a search that is still going. */
  runId: number | null;
  /** Whether a search on this table stands in front of that run. */
  watching: boolean;
  /** By kind, for all results but runs. Without an entry, the latest is shown. */
  chosen: Record<string, number>;
  /** By kind: what the user has picked within the result in view. */
  picks: Record<string, unknown>;
  overlay: Overlay | null;
  /** Whether runs on a sample are drawn over its true network. */
  truthShown: boolean;
  /** The selected variable. */
  variable: string | null;
  /** The selected arc. At most one of the two is set. */
  arc: Arc | null;
  drawnAs: DrawnAs;
  /** Whether the choices for print are open. */
  printing: boolean;
  /** Whether a variable's earlier steps are drawn beside it. */
  unrolled: boolean;
  /** By subject, such as "run 2". */
  answers: Record<string, Answers | undefined>;
  asking: { progress: Progress | null } | null;
  /** What a click on a state does. */
  findingKind: Finding["kind"];
  baseline: "previous" | "prior";
}

export const useSession = create<Session>(() => ({
  tableId: null,
  networkId: null,
  typing: false,
  typedBefore: {},
  view: "Learn",
  runId: null,
  watching: true,
  chosen: {},
  picks: {},
  overlay: null,
  truthShown: false,
  variable: null,
  arc: null,
  drawnAs: "automatic",
  printing: false,
  unrolled: false,
  answers: {},
  asking: null,
  findingKind: "observed",
  baseline: "previous",
}));

export type State = Document & Jobs & Session;

const layers = [useDocument, useJobs, useSession];
const together = (): State => ({
  ...useDocument.getState(),
  ...useJobs.getState(),
  ...useSession.getState(),
});
const mirror = create(together);
for (const layer of layers) layer.subscribe(() => mirror.setState(together()));

/** The three layers as one, for reading. Each is changed only through its own store. */
export const useStore: (<T>(select: (state: State) => T) => T) &
  Pick<typeof mirror, "getState" | "subscribe"> = mirror;

export const RUN: Kind = { name: "run", doing: "learning", failure: "Could not learn a network" };

export const currentTable = (state: State) => state.tables.find(({ id }) => id === state.tableId);

export const currentNetwork = (state: State) =>
  state.networks.find(({ id }) => id === state.networkId);

export const currentRun = (state: State) => findRun(state, state.runId);

/** A search that is running or waiting on the table in view. */
export const searchOnTable = ({ works, tableId }: State) =>
  works.find(({ kind, tables }) => kind === RUN && tables[0] === tableId);

/** That search, unless the user has turned to another run. */
export const currentSearch = (state: State) => (state.watching ? searchOnTable(state) : undefined);

/** The best network that it has found. */
export function bestSoFar(state: State): LearnedRun | undefined {
  const run = findRun(state, currentSearch(state)?.id ?? null);
  return run?.origin ? undefined : run;
}

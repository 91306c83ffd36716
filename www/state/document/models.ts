// Networks as data: those opened from files, the questions put to them, and edits in progress.

import type { Arc, DescribeReport, ReadChoice, ScoreReport } from "../../engine/index";
import type { Saved, SavedTable } from "../../storage/project";

/** A network with its probabilities, as the engine reads it. */
export interface Model {
  file: File;
  /** How every job reads the file. */
  read: ReadChoice;
  report: DescribeReport;
}

/** A network that came from a file or was typed in, and has no table. */
export interface KnownNetwork extends Model {
  id: number;
  name: string;
  credit?: string;
  /** If it was made in the page. While it has a `fault`, it cannot be asked, and the file's tables are uniform. */
  typed?: Typed;
}

export type Typed = NonNullable<Saved<"networks">["typed"]>;

/**
 * The network that a table was drawn from, by the names in the table's file. `drawn` says how to
 * draw the same rows again, for a project that was saved without them.
 */
export type Truth = NonNullable<SavedTable["truth"]>;

/**
 * `estimator` is for a run, since a file brings its own probabilities. `sampling` has the numbers
 * of likelihood weighting as they were typed, and is null for exact inference.
 */
export type Question = Omit<Saved<"questions">, "from" | "id">;

/** The kind `set` is an intervention. */
export type Finding = Question["findings"][number];

export interface Edit {
  /** `confound` gives the two ends an unmeasured common cause. */
  verb: "add" | "delete" | "reverse" | "confound";
  /** As it was before a reversal. */
  arc: Arc;
  /** Of that cause. */
  name?: string;
}

/** `fields` are what each step is scored with. */
export interface Draft extends Pick<Saved<"drafts">, "inputs" | "fields"> {
  /** The run that it started from, or null for no arcs. */
  runId: number | null;
  start: ScoreReport;
  steps: { edit: Edit; report: ScoreReport }[];
  /** How many of the steps are in force; the rest can be redone. */
  done: number;
  refused: { edit: Edit; message: string; cycle: Arc[] } | null;
}

export const draftKey = (tableId: number | null, runId: number | null) => `${tableId} ${runId}`;

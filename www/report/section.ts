// What a feature gives the printed report.

import type { ReactNode } from "react";
import type { LearnReport, StoppedBy, StudyStatus } from "../engine/index";
import type { Drawing } from "../network/edges";
import type { Picture } from "../network/figure/picture";
import type { Made } from "../state/document/results";
import type { Table } from "../state/document/store";
import type { Kind } from "../state/jobs/store";
import type { State } from "../state/session/store";
import type { Result } from "../storage/result";
import { STOPS } from "./searchMethods";

/** What a section is made from. */
export interface Sheet {
  state: State;
  table: Table;
  /** The results of the press that is in view. */
  shown(kind: Kind): Result[];
  /** Lays the nodes out for `drawing`, and then draws anything on them. */
  laidOut(drawing: Drawing, made: Made, names?: string[]): Promise<(shown: Drawing) => Picture>;
  pictured(drawing: Drawing, made: Made): Promise<Picture>;
}

export interface Section {
  /** Names the section for assistive technology, and heads it unless there is a `title`. */
  name: string;
  title?: string;
  made: Pick<Result, "kind" | "id" | "name" | "inputs" | "release"> & Made & { report: object };
  /** Its paragraph of the methods, from its own record. The report adds its recipe and its seed. */
  methods: string;
  /** It reads no store, and is drawn once. */
  body: ReactNode;
  /** Whether its job's rules did nothing. */
  ignoresRules?: boolean;
  /** A network of its own, which leads the report if there is no run. */
  network?: LearnReport;
}

/** Gives nothing if the feature has no result in view. */
export type SectionOf = (sheet: Sheet) => Promise<Section | undefined>;

export function stopSentence(
  report: { status: StudyStatus; stoppedBy: StoppedBy | null },
  what: string,
): string | false {
  if (report.status === "finished") return false;
  return report.stoppedBy
    ? `The ${what} was stopped ${STOPS[report.stoppedBy]}, and only the completed part is reported.`
    : `The ${what} was not finished, and only the completed part is reported.`;
}

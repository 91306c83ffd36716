// The engine's notes on a table, merged by kind and ranked by how much they can change a result.

import type { Warning } from "../../engine/index";
import { counted } from "../../ui/numbers";
import { listed } from "../../ui/wording";

const MOST_NAMED = 5;

/** By code, the weightiest first, each with what is said of several columns at once. */
type Kinds = Record<string, string | null>;

/** Nothing was done about these, or what was done may well be wrong. */
const TO_DECIDE: Kinds = {
  "guessed-encoding": null,
  "malformed-text": null,
  unweighted: null,
  "determined-column": "are fixed by others, wholly or in a state, and will outweigh the rest",
  "duplicate-column": "say the same as another",
  "one-hot-columns": null,
  "possible-gap-code": "have a value that may be a code for a missing one",
  "ambiguous-number": "have numbers that can be read in two ways",
  "text-among-numbers": "have text among their numbers",
  "unknown-order": "may be scales, in an order that is not known",
  "scale-ends": null,
  "case-matters": "have states that differ only in their capitals",
  "more-columns-than-rows": null,
  "nearly-empty-column": "are nearly empty",
};

const DONE: Kinds = {
  "repeated-people": null,
  "time-series": null,
  "group-level": null,
  "shifted-conditions": null,
  "counted-rows": null,
  "chosen-rows": null,
  "missing-values": null,
  "ordered-scales": null,
  "gap-code": "have a code that is read as a gap",
  outliers: "have values far beyond the others",
  "binned-number": "are cut into bins",
  "related-gaps": "are blank by design, as skipped questions are",
  "nominal-codes": "have digits that are read as categories",
  "count-column": "have few values, and are taken as counts",
  "identifier-column": "look like identifiers, and are left out",
  "constant-column": "never vary, and are left out",
  "empty-column": "are empty, and are left out",
  "date-column": "hold dates, and are left out",
  "text-column": "hold free text, and are left out",
};

/** A matter of course, which comes after any kind that is not listed. */
const ROUTINE: Kinds = {
  "missing-marker": "have a marker that is read as a gap",
  "merged-spellings": "have spellings that are merged",
};

const KINDS = { ...TO_DECIDE, ...DONE, other: null, ...ROUTINE } as Kinds;
const ORDER = Object.keys(KINDS);

export interface Merged {
  code: string;
  notes: Warning[];
  /** Stands for them all, if there are several. */
  summary: string;
}

function summaryOf(code: string, notes: Warning[]): string {
  const columns = [...new Set(notes.flatMap(({ column }) => column ?? []))];
  if (!KINDS[code] || columns.length < 2)
    return `${notes[0]?.message} There ${notes.length > 2 ? "are" : "is"} ${notes.length - 1} more like this.`;
  const rest = columns.length > MOST_NAMED ? [counted(columns.length - MOST_NAMED, "other")] : [];
  return `${columns.length} columns ${KINDS[code]}: ${listed([...columns.slice(0, MOST_NAMED), ...rest])}.`;
}

export function ranked(warnings: Warning[]): { toDecide: Merged[]; done: Merged[] } {
  const distinct = [...new Map(warnings.map((one) => [one.message, one])).values()];
  const rank = (code: string) => ORDER.indexOf(code in KINDS ? code : "other");
  const merged = [...new Set(distinct.map(({ code }) => code))]
    .sort((a, b) => rank(a) - rank(b))
    .map((code) => {
      const notes = distinct.filter((one) => one.code === code);
      return { code, notes, summary: summaryOf(code, notes) };
    });
  return {
    toDecide: merged.filter(({ code }) => code in TO_DECIDE),
    done: merged.filter(({ code }) => !(code in TO_DECIDE)),
  };
}

// The recipes that version 1 did not write out, from the summaries that it stored.

import type { ColumnChoice, Prepare, ReadChoice } from "../../engine/index";
import type { Summary } from "../values";

const MARKERS = [
  "",
  "?",
  "NA",
  "N/A",
  "n.a.",
  "NaN",
  "null",
  "<NA>",
  "#N/A",
  "#NULL!",
  "#DIV/0!",
  "#VALUE!",
];
const NUMBER_MARKERS = [".", "-", "--", "–", "—", "Missing", "Unknown"];

/** The texts that version 1 took for gaps, in their usual cases. */
function version1Markers(kind: Summary["columns"][number]["kind"]): string[] {
  const all = kind === "number" ? [...MARKERS, ...NUMBER_MARKERS] : MARKERS;
  return [...new Set(all.flatMap((text) => [text, text.toLowerCase(), text.toUpperCase()]))];
}

/** How else version 1 may have read a file than a later release guesses. */
export const VERSION_1_READINGS: ReadChoice[] = [
  { encoding: "windows-1252" },
  { encoding: "utf-16le" },
  { encoding: "utf-16be" },
  { footerRows: 0 },
  { subheaderRows: 0 },
];

/**
 * A recipe for a table that was summarised but never resolved, with the guesses that the summary
 * shows written into it. `used` are the variables that it gave.
 */
export function recipeFrom(summary: Summary, chosen: Prepare, used: Summary["variables"]): Prepare {
  const names = new Map(used.map(({ name, states }) => [name, states]));
  const own = new Map(Object.entries(chosen.columns ?? {}));
  const columns = summary.columns.map(({ source, kind, bins, gaps }): [string, ColumnChoice] => {
    const column = own.get(source) ?? {};
    const include = column.include ?? names.has(column.name ?? source);
    const cut = bins && bins.method !== "cuts" && !chosen.bins;
    const guessed = { kind, ...(cut && { bins: { method: bins.method, count: bins.count } }) };
    const literal = chosen.asIs || summary.format === "arff" || summary.format === "gobnilp";
    const read = {
      ...(!chosen.asIs && {
        missingMarkers: gaps === 0 ? [] : version1Markers(column.kind ?? kind),
      }),
      ...(!literal && { mergeSpellings: true }),
      order: names.get(column.name ?? source),
    };
    return [
      source,
      {
        ...(include && read),
        ...(include && !column.kind && !column.bins && guessed),
        ...column,
        include,
      },
    ];
  });
  const read = { format: summary.format, ...chosen.read };
  // Version 1 knew no counted rows.
  return { counts: false, ...chosen, read, columns: Object.fromEntries(columns) };
}

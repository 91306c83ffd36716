// What was done to the table, and what was assumed, in sentences.

import type { ConstraintsChoice, Prepare } from "../engine/index";
import { blankMarkOf, columnsOfFile, keepsNumbers } from "../state/document/recipe";
import { columnRecipe } from "../storage/columns";
import type { Preparation } from "../storage/values";
import { counted, formatCount } from "../ui/numbers";
import { whereClause } from "../ui/RowsInUse";
import { listed } from "../ui/wording";
import { cite } from "./citations";
import { designSentences } from "./designMethods";
import type { Prepared } from "./prepared";

type Column = Preparation["columns"][number];

/** Past this many names a sentence points to the table that has them all. */
const MOST_NAMED = 6;

const were = (count: number) => (count === 1 ? "was" : "were");

export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

function named(columns: Column[]): string {
  return columns.length > MOST_NAMED
    ? counted(columns.length, "column")
    : listed(columns.map(({ name }) => name));
}

function gapSentence({ gaps, sourceRows, rows, columns }: Preparation): string {
  const { incompleteRows, cells, missing } = gaps;
  if (incompleteRows === 0) return "No value was treated as missing.";
  const gappy = columns.filter(
    (column) => column.included && column.role !== "lag" && column.gaps > 0,
  );
  const fates = {
    category: "a missing value was treated as a state of its own",
    drop: `incomplete rows were left out, leaving ${formatCount(rows)}`,
    impute: `each was filled with its variable's ${gappy.some(({ continuous }) => continuous) ? "mean or " : ""}most common state`,
    em: `they were estimated by structural EM ${cite("structuralEm")}, which assumes that they are missing at random`,
  };
  const wayOf = (column: Column) => column.missing ?? missing;
  const ways = [...new Set(gappy.map(wayOf))].map(
    (way) => [way, gappy.filter((column) => wayOf(column) === way)] as const,
  );
  const fate = ways.map(([way, own]) =>
    ways.length > 1 ? `in ${named(own)}, ${fates[way]}` : fates[way],
  );
  return `${counted(cells, "value")} ${were(cells)} missing, in ${formatCount(incompleteRows)} of the ${counted(sourceRows, "row")}; ${fate.join("; ")}.`;
}

function numberSentences(used: Column[], { numbers }: Prepare): string {
  const kept = (wanted: Column["kind"]) =>
    used.filter(({ kind, continuous }) => continuous && kind === wanted);
  const [measured, ordered] = [kept("number"), kept("ordered")];
  const how =
    numbers === "rank" ? "replaced by the normal scores of their ranks" : "kept as numbers";
  return sentences(
    measured.length > 0 && `Measurements and counts were ${how} (${named(measured)}).`,
    ordered.length > 0 &&
      `Ordered scales (${named(ordered)}) entered as numbers, with their correlations moved toward the polychoric ones.`,
  );
}

function countSentence({ columns }: Preparation): string | undefined {
  const counts = columns.find(({ role }) => role === "counts");
  return counts && `Each line stands for as many rows as its ${counts.name} says.`;
}

const MOST_SUBSTITUTES = 6;

/** What was made of columns that did not mean what they seemed to. */
function recodingSentences({ columns }: Preparation, resolved: Prepare): string {
  const [split = [], joined = []] = ["split", "joined"].map((wanted) =>
    columns.filter(({ role }) => role === wanted),
  );
  const markedBy = (isWanted: (marker: string) => boolean) =>
    columns.filter(
      ({ source, included }) =>
        included &&
        columnRecipe(resolved, source).missingMarkers?.some(
          (text) => text.trim() && isWanted(text),
        ),
    );
  const isCode = (marker: string) => /^[-−+]?[\d.,]*\d$/.test(marker.trim());
  const [coded, worded] = [markedBy(isCode), markedBy((marker) => !isCode(marker))];
  const substituted = columns.flatMap(({ source, name, included }) =>
    Object.entries((included && columnRecipe(resolved, source).standsFor) || {}).map(
      ([text, number]) => `“${text}” as ${number} in ${name}`,
    ),
  );
  const marked = columns.filter(({ source }) =>
    columns.some((other) => other.included && other.source === blankMarkOf(source)),
  );
  const further = substituted.length > MOST_SUBSTITUTES ? ["others likewise"] : [];
  return sentences(
    substituted.length > 0 &&
      `We read ${listed([...substituted.slice(0, MOST_SUBSTITUTES), ...further])}.`,
    marked.length > 0 &&
      `Beside ${named(marked)}, a yes/no variable says whether the value is blank.`,
    split.length > 0 && `Each option of ${named(split)} became a yes/no variable.`,
    joined.length > 0 && `Indicator columns (${named(joined)}) were joined into categories.`,
    coded.length > 0 && `Numeric codes for missing values were read as missing in ${named(coded)}.`,
    worded.length > 0 &&
      `Texts that mark a missing value were read as missing in ${named(worded)}.`,
  );
}

export function binning({ method, cuts }: NonNullable<Column["bins"]>): string {
  const bins = counted(cuts.length + 1, "bin");
  return {
    median: "at the median",
    "equal-count": `into ${bins} of about equal counts`,
    "equal-width": `into ${bins} of equal width`,
    cuts: `into ${bins} at chosen points`,
  }[method];
}

function binSentence(used: Column[]): string | false {
  const ways = new Map<string, Column[]>();
  for (const column of used) {
    const way = !column.continuous && column.bins && binning(column.bins);
    if (way) ways.set(way, [...(ways.get(way) ?? []), column]);
  }
  const parts = [...ways].map(([way, columns]) => `${way} (${named(columns)})`);
  return parts.length > 0 && `Numbers were cut ${listed(parts)}.`;
}

function skippedSentence({ read = {} }: Prepare): string | false {
  const { titleRows, subheaderRows = 0, subheaderNames, footerRows } = read;
  const underNames = subheaderRows - (subheaderNames && subheaderRows ? 1 : 0);
  const parts = [
    titleRows && `${counted(titleRows, "line")} above the table`,
    underNames && `${counted(underNames, "line")} under its names`,
    footerRows && `${counted(footerRows, "line")} below it`,
  ].filter((part) => typeof part === "string");
  return parts.length > 0 && `In reading the file we skipped ${listed(parts)}.`;
}

export function dataSentences(tableName: string, prepared: Prepared): string {
  const { chosen, resolved, variables, preparation } = prepared;
  const { sheet } = resolved.read ?? {};
  const name = sheet === undefined ? tableName : `${tableName} (sheet ${sheet})`;
  const where = whereClause(chosen);
  const size = counted(
    variables.filter(({ lag }) => !lag).length,
    keepsNumbers(variables) ? "variable" : "discrete variable",
  );
  if (!preparation) {
    return `The analysis used ${size} of the table ${name}${where ? `, in rows ${where}` : ""}. How they were prepared can be told only from the table as it was then.`;
  }
  const { columns, notes, rows, design } = preparation;
  const sourceRows = design?.fileRows ?? preparation.sourceRows;
  const width = counted(columnsOfFile(columns, chosen).length, "column");
  const used = columns.filter(({ included, role }) => included && role !== "lag");
  const leftOut = columns.filter(({ included, role }) => !included && !role);
  const merged = columns.filter(
    ({ source, included }) =>
      (included || chosen.where?.some(({ column }) => column === source)) &&
      Object.keys(columnRecipe(chosen, source).merge ?? {}).length > 0,
  );
  const respelled = used.filter(({ source }) =>
    notes.some(({ code, column }) => code === "merged-spellings" && column === source),
  );
  return sentences(
    where
      ? `Of the table ${name}, which has ${width}, we used the ${counted(sourceRows, "row")} ${where}.`
      : `The table ${name} has ${counted(sourceRows, "row")} and ${width}.`,
    leftOut.length > 0 && `We left out ${named(leftOut)}.`,
    skippedSentence(resolved),
    countSentence(preparation),
    ...designSentences(prepared, preparation),
    recodingSentences(preparation, resolved),
    gapSentence(preparation),
    numberSentences(used, chosen),
    binSentence(used),
    respelled.length > 0 &&
      `Spellings that differ only in case, spacing or a final full stop were merged in ${named(respelled)}.`,
    merged.length > 0 && `States were merged or renamed in ${named(merged)}.`,
    `The analysis used ${counted(rows, "row")} of ${size}.`,
  );
}

export function constraintSentence(constraints: ConstraintsChoice = {}): string {
  const { required = [], forbidden = [] } = constraints;
  const tiers = (constraints.tiers ?? []).filter((tier) => tier.length > 0);
  const arcs = (verb: string, all: string[][]) =>
    all.length > 0 &&
    `${verb} ${all.length > MOST_NAMED ? counted(all.length, "arc") : listed(all.map((arc) => arc.join(" → ")))}`;
  const rules = [
    arcs("required", required),
    arcs("forbade", forbidden),
    tiers.length > 1 &&
      `put ${counted(tiers.flat().length, "variable")} in ${tiers.length} tiers, with no arc to an earlier tier`,
  ].filter((rule) => rule !== false);
  return rules.length === 0
    ? "No arc was required or forbidden in this analysis."
    : `Background knowledge ${rules.join("; it ")}.`;
}

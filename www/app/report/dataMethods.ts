// What was done to the table, and what was assumed, in sentences.

import type { ColumnReview, ConstraintsChoice, InspectReport, Prepare } from "../../engine/index";
import { columnRecipe, keepsNumbers } from "../../state/document/recipe";
import { counted, formatCount } from "../../ui/numbers";
import { chosenRows } from "../../ui/RowsInUse";
import { listed } from "../../ui/wording";
import { cite } from "./citations";

/** Past this many names a sentence points to the table that has them all. */
const MOST_NAMED = 6;

const were = (count: number) => (count === 1 ? "was" : "were");

export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

function named(columns: ColumnReview[]): string {
  return columns.length > MOST_NAMED
    ? counted(columns.length, "column")
    : listed(columns.map(({ name }) => name));
}

function gapSentence({ gaps, sourceRows, rows, columns }: InspectReport): string {
  const { incompleteRows, cells, missing } = gaps;
  if (incompleteRows === 0) return "No value was treated as missing.";
  const gappy = columns.filter((column) => column.included && column.gaps > 0);
  const fates = {
    category: "a missing value was treated as a state of its own",
    drop: `incomplete rows were left out, leaving ${formatCount(rows)}`,
    impute: `each was filled with its variable's ${gappy.some(({ continuous }) => continuous) ? "mean or " : ""}most common state`,
    em: `they were estimated by structural EM ${cite("structuralEm")}, which assumes that they are missing at random`,
  };
  const wayOf = (column: ColumnReview) => column.missing ?? missing;
  const ways = [...new Set(gappy.map(wayOf))].map(
    (way) => [way, gappy.filter((column) => wayOf(column) === way)] as const,
  );
  const fate = ways.map(([way, own]) =>
    ways.length > 1 ? `in ${named(own)}, ${fates[way]}` : fates[way],
  );
  return `${counted(cells, "value")} ${were(cells)} missing, in ${formatCount(incompleteRows)} of the ${counted(sourceRows, "row")}; ${fate.join("; ")}.`;
}

function numberSentences(used: ColumnReview[], { numbers }: Prepare): string {
  const kept = (wanted: ColumnReview["kind"]) =>
    used.filter(({ kind, continuous }) => continuous && kind === wanted);
  const [measured, ordered] = [kept("number"), kept("ordered")];
  const how =
    numbers === "rank" ? "replaced by the normal scores of their ranks" : "kept as they are";
  return sentences(
    measured.length > 0 && `Numbers were ${how} (${named(measured)}).`,
    ordered.length > 0 &&
      `Ordered scales (${named(ordered)}) entered as numbers, with their correlations moved toward the polychoric ones.`,
  );
}

function rowSentences({ columns }: InspectReport): string {
  const [counts, group] = ["counts", "group"].map((wanted) =>
    columns.find(({ role }) => role === wanted),
  );
  return sentences(
    counts && `Each line stands for as many rows as its ${counts.name} says.`,
    group &&
      `Rows with the same ${group.name} were kept together in folds and resamples, but count as independent in the score.`,
  );
}

/** What was made of columns that did not mean what they seemed to. */
function recodingSentences({ columns, warnings }: InspectReport): string {
  const [split = [], joined = []] = ["split", "joined"].map((wanted) =>
    columns.filter(({ role }) => role === wanted),
  );
  const coded = columns.filter(({ source }) =>
    warnings.some(({ code, column }) => code === "gap-code" && column === source),
  );
  return sentences(
    split.length > 0 && `Each option of ${named(split)} became a yes/no variable.`,
    joined.length > 0 && `Indicator columns (${named(joined)}) were joined into categories.`,
    coded.length > 0 && `Numeric codes for missing values were read as missing in ${named(coded)}.`,
  );
}

export function binning({ method, cuts }: NonNullable<ColumnReview["bins"]>): string {
  const bins = counted(cuts.length + 1, "bin");
  return {
    median: "at the median",
    "equal-count": `into ${bins} of about equal counts`,
    "equal-width": `into ${bins} of equal width`,
    cuts: `into ${bins} at chosen points`,
  }[method];
}

function binSentence(used: ColumnReview[]): string | false {
  const ways = new Map<string, ColumnReview[]>();
  for (const column of used) {
    const way = !column.continuous && column.bins && binning(column.bins);
    if (way) ways.set(way, [...(ways.get(way) ?? []), column]);
  }
  const parts = [...ways].map(([way, columns]) => `${way} (${named(columns)})`);
  return parts.length > 0 && `Numbers were cut ${listed(parts)}.`;
}

export function dataSentences(name: string, report: InspectReport, recipe: Prepare): string {
  const [chosen, columns] = [
    chosenRows(recipe, report.sourceRows),
    counted(report.columns.length, "column"),
  ];
  const used = report.columns.filter(({ included }) => included);
  const leftOut = report.columns.filter(({ included, role }) => !included && !role);
  const merged = used.filter(
    ({ source }) => Object.keys(columnRecipe(recipe, source).merge ?? {}).length > 0,
  );
  const respelled = used.filter(({ source }) =>
    report.warnings.some(({ code, column }) => code === "merged-spellings" && column === source),
  );
  return sentences(
    chosen
      ? `Of the table ${name}, which has ${columns}, we used ${chosen}.`
      : `The table ${name} has ${counted(report.sourceRows, "row")} and ${columns}.`,
    leftOut.length > 0 && `We left out ${named(leftOut)}.`,
    rowSentences(report),
    recodingSentences(report),
    gapSentence(report),
    numberSentences(used, recipe),
    binSentence(used),
    respelled.length > 0 &&
      `Spellings that differ only in case, spacing or a final full stop were merged in ${named(respelled)}.`,
    merged.length > 0 && `States were merged or renamed in ${named(merged)}.`,
    `The analysis used ${counted(report.rows, "row")} of ${counted(used.length, keepsNumbers(report.variables) ? "variable" : "discrete variable")}.`,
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
    ? "No arc was required or forbidden."
    : `Background knowledge ${rules.join("; it ")}.`;
}

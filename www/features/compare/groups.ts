// Tables in named groups, and the means that their charts draw. One table is a group of one.

import { shallow } from "zustand/shallow";
import type { CompareReport, Spread } from "../../engine/index";
import type { ComparedTable } from "./comparison";
import { markedName, type Tried } from "./marks";

export interface Group {
  name: string;
  tables: ComparedTable[];
}

export function inGroups(tables: ComparedTable[], names: Record<number, string>): Group[] {
  const typed = ({ tableId }: ComparedTable) => names[tableId]?.trim() ?? "";
  const rest = tables.some(typed) ? "other tables" : "all tables";
  const groupOf = (table: ComparedTable) => typed(table) || rest;
  return [...new Set(tables.map(groupOf))].map((name) => ({
    name,
    tables: tables.filter((table) => groupOf(table) === name),
  }));
}

const lists = new WeakMap<CompareReport, CompareReport[][]>();

/** The same list for the same reports, so that the engine sums them up once. None for a single table. */
export function reportsOf({ tables }: Group): CompareReport[] | undefined {
  const reports = tables.map(({ report }) => report);
  const last = reports.at(-1);
  if (!last || reports.length === 1) return undefined;
  const earlier = lists.get(last) ?? [];
  const same = earlier.find((list) => shallow(list, reports));
  if (!same) lists.set(last, [...earlier, reports]);
  return same ?? reports;
}

/** Null unless every value is known: means over different tables could not be compared. */
export function meanOf(values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === "number");
  if (known.length === 0 || known.length < values.length) return null;
  return known.reduce((sum, value) => sum + value) / known.length;
}

export function meanSpread(spreads: (Spread | null | undefined)[]): Spread | null {
  const of = (key: keyof Spread) => meanOf(spreads.map((spread) => spread?.[key])) ?? Number.NaN;
  if (Number.isNaN(of("mean"))) return null;
  const [mean, min, max] = [of("mean"), of("min"), of("max")];
  return { mean, min, q1: of("q1"), median: of("median"), q3: of("q3"), max };
}

export function triedOn(tables: ComparedTable[], strategy: number): Tried[] {
  return tables.flatMap(({ report: { strategies, folds } }) => {
    const result = strategies[strategy];
    return result ? [{ result, folds }] : [];
  });
}

/** The strategies that the tables share, each with its marked name and its results. */
export function strategiesOf(tables: ComparedTable[]) {
  return (tables[0]?.report.strategies ?? []).map(({ name, algorithm }, index) => {
    const tried = triedOn(tables, index);
    const results = tried.map(({ result }) => result);
    return { index, name, algorithm, label: markedName(tried), results };
  });
}

/** Those with the least value. Values that print alike are not told apart. */
export function least<T>(items: T[], value: (item: T) => number, print: (n: number) => string) {
  const lowest = Math.min(...items.map(value));
  return items.filter((item) => print(value(item)) === print(lowest));
}

// The plain values that every version of a project is made of.

import * as v from "valibot";
import type {
  ColumnReview,
  DesignSummary,
  InspectReport,
  Prepare,
  Role,
  ScoreReport,
} from "../engine/index";

export const text = v.string();
export const texts = v.array(text);
export const number = v.pipe(v.number(), v.finite());
export const numbers = v.array(number);
export const flag = v.boolean();
export const id = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
export const arc = v.strictTuple([text, text]);
export const arcs = v.array(arc);
export const point = v.object({ x: number, y: number });
export const pdag = v.object({ directed: arcs, undirected: arcs });
export const variables = v.array(
  v.object({
    name: text,
    states: texts,
    counts: numbers,
    continuous: v.optional(flag),
    lag: v.optional(v.strictTuple([text, number])),
    isTrait: v.optional(flag),
    isSet: v.optional(flag),
  }),
);
export const constraints = v.object({ required: arcs, forbidden: arcs, tiers: v.array(texts) });

export function isRecord(input: unknown): input is Record<string, unknown> {
  return typeof input === "object" && input !== null && !Array.isArray(input);
}

export const record = v.custom<Record<string, unknown>>(isRecord);

/** Valibot's own record skips keys such as `__proto__`, and a column may be called that. */
export function byName<S extends v.GenericSchema>(value: S) {
  return v.custom<Record<string, v.InferOutput<S>>>(
    (input) => isRecord(input) && Object.values(input).every((entry) => v.is(value, entry)),
  );
}

/** A value of one of the engine's types. Beyond `outline`, it is the engine's to judge. */
export function engineValue<T>(outline: v.GenericSchema) {
  return v.custom<T>((input) => v.is(outline, input));
}

export const recipe = engineValue<Prepare>(
  v.pipe(record, v.object({ read: v.optional(record), columns: v.optional(byName(record)) })),
);

/** What is kept of an inspect report. It has no place for a cell, or for a left-out value. */
export const summary = v.object({
  format: engineValue<InspectReport["reading"]["format"]>(text),
  sourceRows: number,
  rows: number,
  variables,
  gaps: v.object({
    missing: engineValue<InspectReport["gaps"]["missing"]>(text),
    incompleteRows: number,
    cells: number,
  }),
  design: v.optional(
    v.object({
      level: engineValue<DesignSummary["level"]>(v.nullable(text)),
      ...{ people: number, lags: number, fileRows: number },
      ...{ hasTime: flag, hasTrend: flag, hasShifts: flag, samplesByTime: flag },
    }),
  ),
  columns: v.array(
    v.object({
      source: text,
      name: text,
      included: flag,
      kind: engineValue<ColumnReview["kind"]>(text),
      flag: engineValue<ColumnReview["flag"]>(v.nullable(text)),
      gaps: number,
      continuous: v.optional(flag),
      missing: v.optional(engineValue<NonNullable<ColumnReview["missing"]>>(text)),
      dayStart: v.optional(number),
      role: v.optional(engineValue<Role>(text)),
      bins: engineValue<ColumnReview["bins"]>(
        v.nullable(v.object({ method: text, count: number, cuts: numbers })),
      ),
    }),
  ),
});

/** What a recipe made of a table. Of each warning it has the kind, and not the words, which quote cells. */
export const preparation = v.object({
  ...v.omit(summary, ["variables"]).entries,
  notes: v.array(v.object({ code: text, column: v.nullable(text) })),
});

export type Summary = v.InferOutput<typeof summary>;
export type Preparation = v.InferOutput<typeof preparation>;

/** A network whose arcs join its own variables, as the figure needs. */
export const scoredNetwork = engineValue<ScoreReport>(
  v.pipe(
    v.object({
      ...{ variables: texts, arcs, pdag, cpdag: pdag, families: byName(number) },
      ...{ rows: number, score: number, parameters: number },
      unmeasured: v.optional(v.object({ variables: texts, arcs })),
    }),
    v.check((network) => {
      const names = new Set(network.variables);
      const classes = [network.cpdag, network.pdag].flatMap((one) => Object.values(one));
      return [network.arcs, ...classes].flat(2).every((name) => names.has(name));
    }),
  ),
);

/** The variables of a network that was typed in. Each table has the shape that its family asks for. */
export const typedVariables = v.pipe(
  v.array(
    v.object({ name: text, states: texts, parents: texts, rows: v.array(texts), ...point.entries }),
  ),
  v.check((all) => {
    const arities = new Map(all.map(({ name, states }) => [name, states.length]));
    const fits = ({ states, parents, rows }: (typeof all)[number]) =>
      rows.length === parents.reduce((count, parent) => count * (arities.get(parent) ?? NaN), 1) &&
      rows.every((row) => row.length === states.length);
    return arities.size === all.length && all.every(fits);
  }),
);

// From version 1 to version 2. Version 1 nested each kind of result in its table, and had no
// checksums, so its results are checked here in outline. It is released, and this never changes.

import * as v from "valibot";
import { endingOf } from "../result";
import { sealed } from "../seal";
import { constraints, isRecord, number, record, scoredNetwork, text, texts } from "../values";
import { entries, type Fields, fields } from "./fields";

const maybeNumber = v.nullable(number);
const score = v.object({ name: text });
const lists = (...keys: string[]) => v.entriesFromList(keys, v.array(record));

const learned = v.intersect([
  scoredNetwork,
  v.object({
    status: v.picklist(["optimal", "heuristic", "stopped"]),
    ...{ upperBound: maybeNumber, provedLimit: maybeNumber, seconds: number },
    settings: v.object({ algorithm: text, score, maxParents: number }),
  }),
]);

const study = (more: v.ObjectEntries) =>
  v.object({ report: v.object({ variables: texts, status: text, seconds: number, ...more }) });

const OUTLINES = {
  learn: v.object({ job: v.object({ constraints }), report: learned, ...lists("trace") }),
  score: v.object({
    job: v.object({ constraints, score }),
    report: scoredNetwork,
    origin: v.variant("kind", [
      v.object({ kind: v.literal("edited"), runId: maybeNumber }),
      v.object({ kind: v.literal("imported"), name: text }),
    ]),
  }),
  compare: study({
    best: number,
    strategies: v.array(v.object({ name: text, score, ...lists("folds") })),
    ...v.entriesFromList(["distances", "differences"], v.array(v.array(v.unknown()))),
  }),
  "learning-curve": study({ points: v.array(v.object(lists("strategies"))) }),
  trust: study({
    ...lists("edges", "methods"),
    costs: v.object({ network: learned, ...lists("edges") }),
    strength: v.object(lists("edges")),
    sweep: v.nullable(v.object(lists("points", "classes", "sizes"))),
  }),
  "prior-sweep": study(lists("points", "classes", "sizes")),
};

function result(task: keyof typeof OUTLINES, old: Fields, place: Fields): Fields {
  const { job, report, trace, origin } = old;
  const status = endingOf(fields(report));
  const made = { ...place, job, report, status, trace, origin };
  return fields(job).task === task && v.is(OUTLINES[task], old) ? sealed(made) : made;
}

/** `compared` has the tables of the project's one comparison, and `check` numbers a table's check. */
function resultsOf(table: Fields, compared: unknown[], check: number): Fields[] {
  function place(kind: string, id: unknown, step: number, made: Fields, tables?: unknown[]) {
    const inputs = { table: table.id, variables: made.variables, tables };
    return { kind, id, step, inputs, release: made.release };
  }

  const results = entries(table.runs).map((run) =>
    result(run.kind === "given" ? "score" : "learn", run, place("run", run.id, 0, run)),
  );
  if (table.comparison !== undefined) {
    const made = fields(table.comparison);
    const at = (step: number) =>
      place("comparison", 1, step, made, compared.length > 1 ? compared : undefined);
    const step = compared.indexOf(table.id);
    results.push(result("compare", made, at(step)));
    if (made.curve)
      results.push(result("learning-curve", fields(made.curve), at(compared.length + step)));
  }
  if (table.trust !== undefined) {
    const made = fields(table.trust);
    results.push(result("trust", made, place("check", check, 0, made)));
    if (made.ordered)
      results.push(result("prior-sweep", fields(made.ordered), place("check", check, 1, made)));
  }
  return results;
}

function formsOf(settings: Fields, tables: Fields[]): Fields[] {
  const { restarts, alpha, work, ...learn } = fields(settings.learn);
  const compare = fields(settings.compare);
  const strategies = entries(compare.strategies).map((strategy, key) => ({ ...strategy, key }));
  return [
    settings.learn && { name: "learn", values: { ...learn, options: { restarts, alpha, work } } },
    settings.compare && { name: "compare", values: { ...compare, strategies } },
    settings.trust && { name: "trust", values: settings.trust },
    ...tables.flatMap(({ id: table, toCompare, group = "", order }) => [
      { name: "compare", table, values: { included: toCompare, group } },
      order && { name: "trust", table, values: { ordered: true, first: order } },
    ]),
  ].filter(isRecord);
}

function tableOf(table: Fields): Fields {
  const { id, name, credit, truth, file, recipe, constraints, summary } = table;
  return { id, name, credit, truth, file, recipe, constraints, summary };
}

export function fromVersion1(project: Fields): Fields {
  const [tables, networks] = [entries(project.tables), entries(project.networks)];
  const unanswered: unknown[] = Array.isArray(project.notCompared) ? project.notCompared : [];
  const compared = tables.filter((one) => one.comparison || unanswered.includes(one.name));
  const checked = tables.filter(({ trust }) => trust !== undefined);
  const asked = (from: string, subjects: Fields[]) =>
    subjects.flatMap(({ id, question }) =>
      question === undefined ? [] : [{ from, id, ...fields(question) }],
    );
  const comparedIds = compared.map(({ id }) => id);
  const runs = tables.flatMap((table) => entries(table.runs));
  return {
    format: project.format,
    version: 2,
    release: project.release,
    tables: tables.map(tableOf),
    networks: networks.map(({ question: _question, ...network }) => network),
    results: tables.flatMap((table) => resultsOf(table, comparedIds, checked.indexOf(table) + 1)),
    layouts: tables.flatMap(({ id, layout }) => (layout ? [{ table: id, ...fields(layout) }] : [])),
    drafts: tables.flatMap(({ id, drafts }) =>
      entries(drafts).map(({ variables, ...draft }) => ({
        ...draft,
        inputs: { table: id, variables },
      })),
    ),
    questions: [...asked("run", runs), ...asked("network", networks)],
    forms: formsOf(fields(project.settings), tables),
    lastIds: {},
    shown: { ...fields(project.shown), chosen: {} },
  };
}

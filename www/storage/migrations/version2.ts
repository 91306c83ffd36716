// From version 2 to version 3. Until then a recipe that said nothing meant bins and gaps as a state,
// with the rows pooled and in no order, and a job that said nothing meant three parents. Those are
// written in, so that nothing changes its meaning. Once it is released, this never changes.

import { isIntact, sealed } from "../seal";
import { isRecord } from "../values";
import { type Fields, fields } from "./fields";

const OLD_TREATMENT = { numbers: "bin", missing: "category", group: false, time: false };
const OLD_LIMIT = 3;
/** `learn` already chose its own. */
const LIMITED_TASKS = [
  ...["compare", "learning-curve", "trust", "prior-sweep", "predict", "compare-groups"],
  ...["arc-posterior", "near-best"],
];

/** Changes each record of a list, and passes on whatever is damaged. */
function each(list: unknown, change: (entry: Fields) => Fields): unknown {
  return Array.isArray(list) ? list.map((one) => (isRecord(one) ? change(one) : one)) : list;
}

/** `skipRows` left empty rows out of its count, so it is only the least that `titleRows` can be. */
function recipe(old: unknown): unknown {
  if (!isRecord(old)) return old;
  const { skipRows, ...read } = fields(old.read);
  const titled = skipRows !== undefined && { read: { titleRows: skipRows, ...read } };
  const pooled = typeof old.group === "string" && { level: "pooled" };
  return { ...OLD_TREATMENT, ...old, ...titled, ...pooled };
}

/** Version 1 resolved no recipe, and version 2 could lose what a condition needs. */
function inputs(old: unknown): unknown {
  if (!isRecord(old)) return old;
  const { where, read } = fields(old.recipe);
  const isDoubtful = !old.recipe || where !== undefined || Boolean(fields(read).skipRows);
  return { ...old, recipe: recipe(old.recipe), ...(isDoubtful && { migrated: true }) };
}

function job(old: unknown): unknown {
  if (!isRecord(old)) return old;
  const isLimited = LIMITED_TASKS.includes(String(old.task));
  return {
    ...(isLimited && { maxParents: OLD_LIMIT }),
    ...old,
    prepare: recipe(old.prepare ?? {}),
  };
}

function result(old: Fields): Fields {
  if (!isIntact(old)) return old;
  const { checksum: _checksum, ...rest } = old;
  return sealed({ ...rest, job: job(old.job), inputs: inputs(old.inputs) });
}

function table(old: Fields): Fields {
  return {
    ...old,
    recipe: recipe(old.recipe),
    resolved: recipe(old.resolved),
    setAside: each(old.setAside, (one) => ({ ...one, recipe: recipe(one.recipe) })),
    migrated: true,
  };
}

/** A form that was never touched was not stored. */
function forms(old: unknown): unknown {
  const isLearn = (form: unknown) => fields(form).name === "learn";
  if (!Array.isArray(old) || old.some(isLearn)) return old;
  return [...old, { name: "learn", values: { maxParents: String(OLD_LIMIT) } }];
}

export function fromVersion2(project: Fields): Fields {
  return {
    ...project,
    version: 3,
    tables: each(project.tables, table),
    results: each(project.results, result),
    drafts: each(project.drafts, (one) => ({
      ...one,
      fields: job(one.fields),
      inputs: inputs(one.inputs),
    })),
    forms: forms(project.forms),
  };
}

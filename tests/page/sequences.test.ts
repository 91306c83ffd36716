// Seeded random sequences of edits, undoing, saving and reopening, with and without the table.

import { expect, test, vi } from "vitest";
import type { Arc, ColumnReview, Prepare } from "../../www/engine/index";
import { fixedStream } from "../../www/network/layout/random";
import { inTier, withRule } from "../../www/state/document/constraints";
import { sameData } from "../../www/state/document/sameData";
import { redo, undo } from "../../www/state/session/history";
import { changeConstraints } from "../../www/state/session/knowledge";
import { changeRecipe } from "../../www/state/session/tables";
import { GAP_STATE } from "../../www/storage/columns";
import * as work from "./work";

vi.mock("../../www/engine/connection", async () =>
  (await import("./inProcess")).connectionInProcess(),
);

const { table, edit } = work;
const STEPS = 30;
/** An identifier, which is edited but never used or chosen by. */
const SECRET = { column: "patient", value: /PT-7/ };

type Pick = <T>(items: readonly T[]) => T;

function picker(seed: number): Pick {
  const random = fixedStream();
  for (let skipped = 0; skipped < 1000 * seed; skipped++) random();
  return (items) => items[Math.floor(random() * items.length)] as (typeof items)[number];
}

function changes(pick: Pick): (() => unknown)[] {
  const { id, report } = table();
  const open = report.columns.filter(({ source }) => source !== SECRET.column);
  // Most edits go to a few columns, so that they meet each other.
  const column: ColumnReview = pick([...open, ...open.slice(0, 4), ...open.slice(0, 2)]);
  const { source, states, histogram, missingMarkers } = column;
  const state = () => pick(states)?.name ?? "";
  const number = () => pick(histogram?.edges ?? [0]);
  const variable = () => pick(report.variables)?.name ?? "";
  const set = (change: Prepare) => changeRecipe(table(), (now) => ({ ...now, ...change }));
  const condition = () =>
    column.kind === "number"
      ? { [pick(["min", "max"])]: number() }
      : { in: pick([[state()], [state()], [state(), state()], [GAP_STATE]]) };
  const chooseRows = () => work.choose({ column: source, ...condition() });
  const mergeStates = () => work.merge(source, [state(), state()], pick([state(), "other"]));
  const marker = () => (column.kind === "number" ? String(histogram?.edges[0]) : state());
  const arc: Arc = [variable(), variable()];
  return [
    ...[chooseRows, chooseRows, mergeStates, mergeStates],
    work.chooseAll,
    () => edit(source, { name: pick(["first", "second", "third"]) }),
    () => edit(source, { include: !column.included }),
    () => edit(source, { mergeSpellings: pick([true, false]) }),
    () => edit(source, { kind: pick(["category", "ordered"] as const), bins: undefined }),
    () => edit(source, { order: states.map(({ name }) => name).reverse() }),
    () => edit(source, { missingMarkers: [...missingMarkers.map(({ text }) => text), marker()] }),
    () => edit(source, { bins: { method: "cuts", cuts: [number()] } }),
    () => edit(SECRET.column, { merge: { "PT-7001": "PT-7002" } }),
    () => set({ missing: pick(["category", "drop", "impute"] as const) }),
    () => set({ numbers: pick(["bin", "keep"] as const) }),
    () => changeConstraints(id, (known) => withRule(known, "forbidden", arc, arc[0] !== arc[1])),
    () => changeConstraints(id, (known) => inTier(known, [arc[0]], known.tiers.length)),
    ...report.reading.sheets.flatMap((sheet) => Array(2).fill(() => work.showSheet(sheet))),
  ];
}

function analysed() {
  const { report, constraints } = table();
  const { rows, sourceRows, variables, reading } = report;
  return { sheet: reading.sheet, rows, sourceRows, variables, constraints };
}

/** Visits each sheet, and ends on the first that was in view. */
async function everySheet() {
  const { sheet: first, sheets } = table().report.reading;
  const seen = [];
  for (const sheet of first === null ? [] : [...sheets, first]) {
    await work.showSheet(sheet);
    seen.push(analysed());
  }
  return seen;
}

async function checkReopening(file: File, withTable: boolean): Promise<void> {
  const sheets = await everySheet();
  const [before, reports] = [analysed(), work.runs().map(({ report }) => report)];
  const text = await work.saved(withTable);
  if (!withTable) expect(text).not.toMatch(SECRET.value);
  await work.reopen(text, withTable ? undefined : file);
  expect(analysed()).toEqual(before);
  expect(table().unmatched).toBeUndefined();
  expect(work.runs().map(({ report }) => report)).toEqual(reports);
  expect(await work.rescored()).toEqual(
    reports.map(({ rows, score }) => [rows, expect.closeTo(score, 6)]),
  );
  expect(await everySheet()).toEqual(sheets);
}

async function checkUndoing(change: () => unknown): Promise<void> {
  const whole = () => ({ ...analysed(), prepare: table().prepare });
  const before = whole();
  await change();
  const after = whole();
  if (sameData(after, before)) return;
  await undo();
  expect(whole()).toEqual(before);
  await redo();
  expect(whole()).toEqual(after);
}

const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

test.for([
  ...seeds(20).map((seed) => ({ file: work.SITES, seed })),
  ...seeds(6).map((seed) => ({ file: work.WARDS, seed })),
])("no work is lost on $file.name, seed $seed", async ({ file, seed }) => {
  const pick = picker(seed);
  await work.start(file);
  if (file === work.SITES) await edit(SECRET.column, { include: false });
  for (let step = 1; step <= STEPS; step++) {
    const action = pick(["change", "change", "change", "change", "learn", "reopen"] as const);
    if (action === "change") await checkUndoing(pick(changes(pick)));
    else if (action === "learn") await work.learnQuickly();
    else await checkReopening(file, pick([false, false, true]));
  }
  await checkReopening(file, false);
});

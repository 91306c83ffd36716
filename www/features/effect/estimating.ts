// The Effect form, and the estimates that it starts.

import { dataChanged } from "../../state/document/results";
import { assumptionsIn, isOwn, type Run } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { engine } from "../../state/jobs/engine";
import { tableFields, typedNumber } from "../../state/jobs/fields";
import { attempt } from "../../state/jobs/problems";
import { defineTableForm } from "../../state/session/forms";
import { changeConstraints } from "../../state/session/knowledge";
import { learnForm } from "../../state/session/learning";
import { currentRun, type State, useStore } from "../../state/session/store";
import { startTask } from "../../state/session/tasks";
import { GAP_STATE } from "../../storage/columns";
import { EFFECT } from "./effect";
import { aroundCause } from "./tiers";

/** A state that its variable lacks gives way to the usual one. */
export const effectForm = defineTableForm("effect", {
  cause: "",
  outcome: "",
  from: "",
  to: "",
  state: "",
  by: "",
  /** Whether `picked` is a set to adjust for, and not what came before the cause. */
  isOwnSet: false,
  /** While this is false, the proposal stands in the place of `picked`. */
  hasPicked: false,
  picked: [] as string[],
  /** Whether an estimate has used that choice. */
  isAnswered: false,
});

export function chooseCause({ id }: Table, cause: string): void {
  effectForm.change(id, { cause, from: "", to: "", hasPicked: false, isAnswered: false });
}

/** None for a number. A gap is no value that a cause could be set to. */
export function statesOf({ report }: Table, variable: string): string[] {
  const own = report.variables.find(({ name }) => name === variable);
  return own && !own.continuous ? own.states.filter((state) => state !== GAP_STATE) : [];
}

export function contrastOf(state: State, table: Table) {
  const { cause, outcome, ...form } = effectForm.of(state, table.id);
  const pick = (variable: string, chosen: string, usual: number) => {
    const states = statesOf(table, variable);
    return states.includes(chosen) ? chosen : states.at(usual);
  };
  const isGroup = form.by !== cause && form.by !== outcome && namesOf(table).includes(form.by);
  return {
    cause,
    outcome,
    from: pick(cause, form.from, 0) ?? (form.from.trim() || undefined),
    to: pick(cause, form.to, -1) ?? (form.to.trim() || undefined),
    state: pick(outcome, form.state, -1),
    by: isGroup ? form.by : undefined,
  };
}

export function namesOf({ report }: Table): string[] {
  return report.variables.map(({ name }) => name);
}

/** The run in view, if it is of the table as it is now. */
export function usableRun(state: State, table: Table): Run | undefined {
  const run = currentRun(state);
  return run && !dataChanged(run, table) ? run : undefined;
}

/** What the tiers, or else the run's network, put before the cause. */
export async function proposal(
  table: Table,
  run: Run | undefined,
  asked: { cause: string; outcome: string },
  signal?: AbortSignal,
): Promise<string[]> {
  const job = {
    task: "before-cause",
    ...tableFields(table),
    ...asked,
    arcs: run?.report.arcs,
  } as const;
  return (await (await engine()).run(job, table.file, { signal })).before;
}

/** Makes tiers of what came before the cause, unless they have the outcome there already. */
function record(table: Table, cause: string, outcome: string, before: string[]): void {
  const tierOf = (name: string) => table.constraints.tiers.findIndex((tier) => tier.includes(name));
  if (tierOf(outcome) >= 0 && tierOf(outcome) < tierOf(cause)) return;
  changeConstraints(table.id, (known) => aroundCause(known, cause, before, namesOf(table)));
  effectForm.change(table.id, { hasPicked: false });
}

export function estimate(table: Table): Promise<void> {
  const state = useStore.getState();
  const [contrast, run] = [contrastOf(state, table), usableRun(state, table)];
  const [{ cause, outcome }, form] = [contrast, effectForm.of(state, table.id)];
  return attempt(EFFECT.failure, async () => {
    const isAsked = form.isOwnSet || !isOwn(run);
    const chosen =
      form.hasPicked || !isAsked ? form.picked : await proposal(table, run, { cause, outcome });
    const picked = namesOf(table).filter(
      (name) => chosen.includes(name) && name !== cause && name !== outcome,
    );
    if (isAsked && !form.isOwnSet) record(table, cause, outcome, picked);
    effectForm.change(table.id, { isAnswered: isAsked });
    await startTask(EFFECT, (now) => {
      const job = {
        task: "effect",
        ...tableFields(now),
        ...contrast,
        ...assumptionsIn(run?.report ?? { arcs: [] }),
        directions: isOwn(run) ? "given" : undefined,
        adjust: form.isOwnSet ? picked : undefined,
        pag: run?.report.pag,
        seed: typedNumber(learnForm.of(state)?.seed ?? ""),
      } as const;
      return { steps: (start) => start(now, job) };
    });
  });
}

// Estimating an effect in the network of the run in view.

import type { Arc } from "../../engine/index";
import { withRule } from "../../state/document/constraints";
import type { Table } from "../../state/document/store";
import { tableFields, typedNumber } from "../../state/jobs/fields";
import { defineTableForm } from "../../state/session/forms";
import { changeConstraints } from "../../state/session/knowledge";
import { learnForm } from "../../state/session/learning";
import type { State } from "../../state/session/store";
import { startTask } from "../../state/session/tasks";
import { GAP_STATE } from "../../storage/columns";
import { EFFECT, type Estimated } from "./effect";

/** A state that its variable lacks gives way to the usual one. */
export const effectForm = defineTableForm("effect", {
  cause: "",
  outcome: "",
  from: "",
  to: "",
  state: "",
});

/** None for a number. A gap is no value that a cause could be set to. */
export function statesOf({ report }: Table, variable: string): string[] {
  const own = report.variables.find(({ name }) => name === variable);
  return own && !own.continuous ? own.states.filter((state) => state !== GAP_STATE) : [];
}

export function contrastOf(state: State, table: Table) {
  const form = effectForm.of(state, table.id);
  const pick = (variable: string, chosen: string, usual: number) => {
    const states = statesOf(table, variable);
    return states.includes(chosen) ? chosen : states.at(usual);
  };
  const { cause, outcome } = form;
  return {
    cause,
    outcome,
    from: pick(cause, form.from, 0),
    to: pick(cause, form.to, -1),
    state: pick(outcome, form.state, -1),
  };
}

type Asked = Pick<Estimated["job"], "arcs" | "cause" | "outcome" | "from" | "to" | "state">;

export function estimate({ arcs, cause, outcome, from, to, state }: Asked): Promise<unknown> {
  return startTask(EFFECT, (table, now) => {
    const seed = typedNumber(learnForm.of(now)?.seed ?? "");
    const job = {
      task: "effect",
      ...tableFields(table),
      arcs,
      cause,
      outcome,
      from,
      to,
      state,
      seed,
    } as const;
    return { steps: (run) => run(table, job) };
  });
}

/** Forbids the other direction, and estimates the same effect again. */
export function settle(made: Estimated, [first, second]: Arc): Promise<unknown> {
  changeConstraints(made.inputs.table, (known) =>
    withRule(known, "forbidden", [second, first], true),
  );
  return estimate(made.job);
}

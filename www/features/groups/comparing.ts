// The Groups form, and the comparisons that it starts.

import { STUDIES } from "../../engine/catalogue";
import type { Algorithm } from "../../engine/index";
import { renamed } from "../../state/document/constraints";
import type { Table } from "../../state/document/store";
import { typedNumber } from "../../state/jobs/fields";
import { defineTableForm } from "../../state/session/forms";
import { learnForm, searchFields } from "../../state/session/learning";
import type { State } from "../../state/session/store";
import { startTask } from "../../state/session/tasks";
import { GROUPING } from "./groups";

export const groupsForm = defineTableForm("groups", {
  by: "",
  permutations: "",
  algorithm: STUDIES.resampler as string,
});

/** The column is no variable here, so the rules about it do not apply. */
export function rulesWithout({ constraints, report }: Table, by: string) {
  return renamed(
    constraints,
    new Map(report.variables.flatMap(({ name }) => (name === by ? [] : [[name, name]]))),
  );
}

export function askedOfGroups(state: State, table: Table) {
  const { by, permutations, algorithm } = groupsForm.of(state, table.id);
  return { by, algorithm: algorithm as Algorithm, permutations: typedNumber(permutations) };
}

export function compareGroups(): Promise<unknown> {
  return startTask(GROUPING, (table, state) => {
    const [settings, asked] = [learnForm.of(state), askedOfGroups(state, table)];
    if (!settings) return null;
    const job = {
      task: "compare-groups",
      ...{ ...asked, prepare: table.prepare, constraints: rulesWithout(table, asked.by) },
      ...searchFields(table, settings),
    } as const;
    return { steps: (run) => run(table, job, { usable: ({ groups }) => groups.length > 0 }) };
  });
}

// Whether two variables of a network are d-separated. The project keeps the last such question.

import type { Arc, SeparationReport } from "../../engine/index";
import { engine, NO_FILE } from "../jobs/engine";
import { defineForm } from "./forms";
import type { State } from "./store";

export interface SeparationQuestion {
  first: string;
  second: string;
  given: string[];
}

export type Separation = SeparationQuestion & SeparationReport;

/** `subject` is such as "run 2", or a blank while the question is put away. */
export const separationForm = defineForm("separation", () => ({
  subject: "",
  first: "",
  second: "",
  given: [] as string[],
}));

export function separationAsked(state: State, subject: string): SeparationQuestion | null {
  const form = separationForm.of(state);
  return form?.subject === subject ? form : null;
}

/** Null until two different variables of the network are named. */
export async function separationIn(
  variables: string[],
  arcs: Arc[],
  asked: SeparationQuestion | null,
): Promise<Separation | null> {
  if (!asked) return null;
  const { first, second } = asked;
  const others = variables.filter((name) => name !== first && name !== second);
  if (others.length + 2 !== variables.length) return null;
  const question = { first, second, given: others.filter((name) => asked.given.includes(name)) };
  return {
    ...question,
    ...(await (await engine()).run({ task: "separation", variables, arcs, ...question }, NO_FILE)),
  };
}

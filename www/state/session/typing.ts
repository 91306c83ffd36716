// Making and editing a network by hand. The engine judges every change, and writes the network's file.

import { EngineError, messageOf } from "../../engine/failure";
import type { KnownNetwork, Model, Typed } from "../document/models";
import { type Point, type Positions, useDocument } from "../document/store";
import { asTyped, statesOf, type Variable, type Variables, withVariable } from "../document/typed";
import { engine, NO_FILE } from "../jobs/engine";
import { attempt } from "../jobs/problems";
import { addNetwork, readModel } from "./networks";
import { useSession } from "./store";
import { selectVariable, setTyping } from "./view";

/** Nobody types more, and each is a box on the page. */
const MOST_CELLS = 4096;

let turn: Promise<void> = Promise.resolve();

async function composed(
  all: Variables,
  read: (text: string, of: Variable) => number,
): Promise<Model> {
  const variables = all.map((variable) => {
    const { name, states, parents, rows } = variable;
    if (rows.length * states.length > MOST_CELLS) {
      throw new Error(
        `The table of ${name} would pass ${MOST_CELLS} probabilities, the most that can be edited here.`,
      );
    }
    return {
      name,
      states,
      parents,
      probabilities: rows.map((row) => row.map((text) => read(text, variable))),
    };
  });
  const { text } = await (await engine()).run(
    { task: "compose", variables, format: "xmlbif" },
    NO_FILE,
  );
  return readModel(new File([text], "network.xmlbif"), { labels: true, encoding: "utf-8" });
}

/** Rejects if the names or arcs will not do. Probabilities that will not do are kept, to be mended. */
async function judged(variables: Variables): Promise<Model & { typed: Typed }> {
  const uniform = await composed(variables, (_, { states }) => 1 / states.length);
  try {
    return { ...(await composed(variables, Number)), typed: { variables, fault: null } };
  } catch (error) {
    if (!(error instanceof EngineError && error.code === "invalid-network")) throw error;
    return { ...uniform, typed: { variables, fault: messageOf(error) } };
  }
}

function update(id: number, change: Partial<KnownNetwork>): void {
  useDocument.setState(({ networks }) => ({
    networks: networks.map((one) => (one.id === id ? { ...one, ...change } : one)),
  }));
}

const typedIn = (id: number) =>
  useDocument.getState().networks.find((one) => one.id === id)?.typed?.variables;

async function replace(id: number, variables: Variables, earlier: Variables[]): Promise<void> {
  update(id, await judged(variables));
  const key = `network ${id}`;
  const question = useDocument.getState().questions[key];
  const findings = question?.findings.filter(({ variable, state }) =>
    statesOf(variables, variable).includes(state),
  );
  useDocument.setState(({ questions }) => ({
    questions: { ...questions, [key]: question && findings && { ...question, findings } },
  }));
  useSession.setState(({ answers, typedBefore }) => ({
    answers: { ...answers, [key]: undefined },
    typedBefore: { ...typedBefore, [id]: earlier },
  }));
}

function inOrder(
  id: number,
  change: (now: Variables, earlier: Variables[]) => Promise<void>,
): Promise<void> {
  turn = turn.then(() =>
    attempt("That change was not made", async () => {
      const now = typedIn(id);
      if (now) await change(now, useSession.getState().typedBefore[id] ?? []);
    }),
  );
  return turn;
}

/** `selected` names the variable to select afterwards, from the new list. */
export function changeNetwork(
  id: number,
  change: (all: Variables) => Variables,
  selected?: (all: Variables) => string | undefined,
) {
  return inOrder(id, async (now, earlier) => {
    const next = change(now);
    await replace(id, next, [...earlier, now]);
    if (selected) selectVariable(selected(next) ?? null);
  });
}

/**
 * Changes the variable at `place`, by the name that it has once earlier changes are made. If this
 * renames it, it stays selected, unless another has been selected meanwhile.
 */
export function changeVariable(
  id: number,
  place: number,
  change: (all: Variables, name: string) => Variables,
) {
  return inOrder(id, async (now, earlier) => {
    const name = now[place]?.name;
    if (name === undefined) return;
    const next = change(now, name);
    await replace(id, next, [...earlier, now]);
    if (next.length === now.length && useSession.getState().variable === name)
      selectVariable(next[place]?.name ?? null);
  });
}

export function undoChange(id: number): Promise<void> {
  return inOrder(id, async (_, earlier) => {
    const last = earlier.at(-1);
    if (last) await replace(id, last, earlier.slice(0, -1));
  });
}

/** Once the changes that were asked for have been made. */
export async function stopTyping(): Promise<void> {
  await turn;
  setTyping(false);
}

export function moveVariables({ id, typed }: KnownNetwork, places: Positions): void {
  const variables = typed?.variables.map((one) => ({ ...one, ...places.get(one.name) }));
  if (typed && variables) update(id, { typed: { ...typed, variables } });
}

export async function addTyped(name: string, variables: Variables): Promise<void> {
  addNetwork({ name, ...(await judged(variables)) });
}

export function startNetwork(): Promise<void> {
  return attempt("Could not start a network", async () => {
    const variables = withVariable([], { x: 0, y: 0 });
    await addTyped(`My network ${(useDocument.getState().lastIds.network ?? 0) + 1}`, variables);
    setTyping(true);
    selectVariable(variables[0]?.name ?? null);
  });
}

/** The variables of a network that came from a file. */
export async function variablesOf(
  { file, read, report }: KnownNetwork,
  placeOf: (name: string) => Point,
): Promise<Variables> {
  const names = report.variables.map(({ name }) => name);
  const { tables } = await (await engine()).run(
    { task: "describe", prepare: { read }, tables: names },
    file,
  );
  return tables.map(({ name, states, parents, probabilities }) => ({
    ...{ name, states, ...placeOf(name) },
    parents: parents.map((parent) => parent.name),
    rows: probabilities.map((row) => row.map(asTyped)),
  }));
}

// Changing arcs by hand. The engine scores every step, and is the one to refuse a cycle.

import { EngineError, messageOf } from "../../engine/failure";
import type { Arc, ScoreReport } from "../../engine/index";
import type { Draft, Edit } from "../document/models";
import { draftKey } from "../document/models";
import { inputsFrom, recipeOf } from "../document/results";
import type { Run } from "../document/runs";
import { assumptionsIn, measureOf } from "../document/runs";
import type { Table } from "../document/store";
import { setLayout, useDocument } from "../document/store";
import { engine } from "../jobs/engine";
import { attempt } from "../jobs/problems";
import { addRun, scoringFields } from "./givenRuns";
import type { State } from "./store";
import { currentSearch, useSession, useStore } from "./store";
import { selectArc, showRun, showTable } from "./view";

let turn: Promise<void> = Promise.resolve();

/** The edits to the run in view. They wait while another run is shown. */
export function currentDraft(state: State): Draft | undefined {
  return currentSearch(state) ? undefined : state.drafts[draftKey(state.tableId, state.runId)];
}

export function reportAt({ start, steps }: Draft, done: number): ScoreReport {
  return steps[done - 1]?.report ?? start;
}

export function hasArc(arcs: Arc[], [from, to]: Arc): boolean {
  return arcs.some((arc) => arc[0] === from && arc[1] === to);
}

export function turned([from, to]: Arc): Arc {
  return [to, from];
}

/** With those of the unmeasured variables. */
export function arcsAt(draft: Draft, done = draft.done): Arc[] {
  return assumptionsIn(reportAt(draft, done)).arcs;
}

type Assumptions = ReturnType<typeof assumptionsIn>;

/** An unmeasured variable goes with its last arc. */
function edited({ arcs, latent = [] }: Assumptions, { verb, arc, name = "" }: Edit): Assumptions {
  const isHiding = verb === "confound";
  const touched = isHiding ? arc.map((end): Arc => [name, end]) : [arc];
  const put = { add: touched, confound: touched, reverse: [turned(arc)], delete: [] }[verb];
  const all = [...arcs.filter((other) => !hasArc(touched, other)), ...put];
  const hidden = [...new Set(isHiding ? [...latent, name] : latent)].filter((own) =>
    all.flat().includes(own),
  );
  return { arcs: all, latent: hidden.length > 0 ? hidden : undefined };
}

async function scoreArcs(
  table: Table,
  { fields, inputs }: Pick<Draft, "fields" | "inputs">,
  assumptions: Assumptions,
  signal?: AbortSignal,
): Promise<ScoreReport> {
  const prepare = recipeOf({ job: fields, inputs }, table);
  return (await engine()).run({ task: "score", ...assumptions, ...fields, prepare }, table.file, {
    signal,
  });
}

export function scoreEdit(
  table: Table,
  draft: Draft,
  edit: Edit,
  signal?: AbortSignal,
): Promise<ScoreReport> {
  return scoreArcs(table, draft, edited(assumptionsIn(reportAt(draft, draft.done)), edit), signal);
}

function keep(table: Table, runId: number | null, draft: Draft | undefined): void {
  useDocument.setState(({ drafts }) => ({
    drafts: { ...drafts, [draftKey(table.id, runId)]: draft },
  }));
}

/** Steps take turns, so that each builds on the one before. */
function inTurn(
  table: Table,
  step: (draft: Draft) => Promise<Draft | undefined> | Draft | undefined,
) {
  const { runId } = useStore.getState();
  turn = turn.then(async () => {
    const draft = useStore.getState().drafts[draftKey(table.id, runId)];
    if (draft) keep(table, runId, await step(draft));
  });
  return turn;
}

/** Starts from a run, or from no arcs. */
export function startEditing(table: Table, run: Run | null): Promise<void> {
  return attempt("Could not start editing", async () => {
    const runId = run?.id ?? null;
    if (!useStore.getState().drafts[draftKey(table.id, runId)]) {
      const fields = run
        ? { prepare: run.job.prepare, constraints: run.job.constraints, score: measureOf(run) }
        : await scoringFields(table);
      const inputs = run?.inputs ?? inputsFrom(table);
      const start = await scoreArcs(
        table,
        { fields, inputs },
        assumptionsIn(run?.report ?? { arcs: [] }),
      );
      keep(table, runId, { runId, inputs, fields, start, steps: [], done: 0, refused: null });
    }
    if (useStore.getState().tableId !== table.id) return;
    showRun(runId);
    useSession.setState({ view: "Learn", variable: null });
  });
}

export function applyEdit(table: Table, edit: Edit): Promise<void> {
  // The first arc of a network would otherwise move every node from under the pointer.
  const layout = useStore.getState().layouts[table.id];
  if (layout?.settled === false) setLayout(table.id, { ...layout, settled: true });
  selectArc(edit.arc);
  return inTurn(table, async (draft) => {
    const arcs = arcsAt(draft);
    if (edit.verb !== "confound" && hasArc(arcs, edit.arc) === (edit.verb === "add")) return draft;
    try {
      const report = await scoreEdit(table, draft, edit);
      const steps = [...draft.steps.slice(0, draft.done), { edit, report }];
      return { ...draft, steps, done: steps.length, refused: null };
    } catch (error) {
      const closed = (error instanceof EngineError && error.arcs) || [];
      const cycle = closed.filter((arc) => hasArc(arcs, arc));
      return { ...draft, refused: { edit, message: messageOf(error), cycle } };
    }
  });
}

/** Undoes for −1, and redoes for 1. */
export function stepBy(table: Table, by: number): Promise<void> {
  return inTurn(table, (draft) => {
    const done = Math.max(0, Math.min(draft.steps.length, draft.done + by));
    return { ...draft, done, refused: null };
  });
}

export function dismissRefusal(table: Table): Promise<void> {
  return inTurn(table, (draft) => ({ ...draft, refused: null }));
}

export function keepDraft(table: Table): Promise<void> {
  return inTurn(table, async (draft) => {
    const { runId, inputs, fields } = draft;
    const report = reportAt(draft, draft.done);
    const { arcs, latent } = assumptionsIn(report);
    const job = { task: "score", arcs, ...(latent && { latent }), ...fields } as const;
    await addRun({ job, inputs, report, origin: { kind: "edited", runId } });
    return undefined;
  });
}

export function discardDraft(table: Table): Promise<void> {
  return inTurn(table, ({ runId }) => {
    if (runId === null) showTable(table.id);
    else selectArc(null);
    return undefined;
  });
}

// Runs whose arcs the user gave, and searches that start from a run.

import { startingLearner } from "../../engine/catalogue";
import type {
  Arc,
  DescribeReport,
  Job,
  LocalScoresReport,
  RunOptions,
  ScoreChoice,
} from "../../engine/index";
import type { Origin, Result } from "../../storage/result";
import { NO_CONSTRAINTS } from "../document/constraints";
import type { Draft } from "../document/models";
import { arcsUnder } from "../document/recipe";
import { inputsFrom, putResults, recipeOf } from "../document/results";
import { type GivenRun, type Run, runsOf, type ScoreJob } from "../document/runs";
import { sameData } from "../document/sameData";
import type { Table } from "../document/store";
import { findTable, newId } from "../document/store";
import { engine } from "../jobs/engine";
import { tableFields } from "../jobs/fields";
import { attempt } from "../jobs/problems";
import { learnBy, learnForm, learnJob, searchFields } from "./learning";
import { currentTable, RUN, useStore } from "./store";
import { showRun, showView } from "./view";

/** Scores a network as the next search on the table would. */
export async function scoringFields(table: Table): Promise<Draft["fields"]> {
  const { defaults, run } = await engine();
  const settings = learnForm.of(useStore.getState());
  const automatic = async () =>
    (await run({ task: "score", arcs: [], ...tableFields(table) }, table.file)).measure;
  const chosen =
    (settings && searchFields(table, settings).score) ?? (await automatic()) ?? defaults.score;
  const score = "ess" in chosen ? { ...chosen, ess: chosen.ess ?? defaults.score.ess } : chosen;
  return { ...tableFields(table), score };
}

/** Numbers a network that is scored already, and shows it if its table is in view. */
export async function addRun(run: Pick<GivenRun, "job" | "inputs" | "report" | "origin">) {
  const release = (await engine()).defaults.version;
  if (!findTable(run.inputs.table)) return;
  const id = newId(RUN.name);
  putResults({ ...run, kind: RUN.name, id, step: 0, status: "finished", release });
  if (useStore.getState().tableId === run.inputs.table) showRun(id);
}

export async function addScored(table: Table, name: string, job: ScoreJob): Promise<void> {
  const report = await (await engine()).run(job, table.file);
  await addRun({ job, inputs: inputsFrom(table), report, origin: { kind: "imported", name } });
}

/**
 * Makes a run of a network that another result gave, on that result's rows and under its rules.
 * One that was kept before is shown again.
 */
export function addDerived(
  from: Pick<Result, "inputs"> & { job: Pick<Job, "prepare" | "constraints"> },
  arcs: Arc[],
  score: ScoreChoice,
  origin: Origin,
) {
  return attempt("Could not keep the network", async () => {
    const {
      inputs,
      job: { prepare = {}, constraints },
    } = from;
    const table = findTable(inputs.table);
    if (!table) return;
    const job: ScoreJob = {
      task: "score",
      arcs,
      score,
      prepare,
      constraints: { ...NO_CONSTRAINTS, ...constraints },
    };
    const report = await (await engine()).run(
      { ...job, prepare: recipeOf(from, table) },
      table.file,
    );
    const same = runsOf(useStore.getState(), table.id).find((run) =>
      sameData([run.origin, run.job], [origin, job]),
    );
    if (same) showRun(same.id);
    else await addRun({ job, inputs, report, origin });
    showView("Learn");
  });
}

export async function addImported(name: string, { arcs, latent }: DescribeReport): Promise<void> {
  const table = currentTable(useStore.getState());
  if (!table) {
    throw new Error("It holds arcs but no probabilities. Open the table that it describes first.");
  }
  await addScored(table, name, {
    task: "score",
    arcs,
    ...(latent && { latent }),
    ...(await scoringFields(table)),
  });
  showView("Learn");
}

export async function localScores(table: Table, options: RunOptions): Promise<LocalScoresReport> {
  const { run } = await engine();
  const settings = learnForm.of(useStore.getState());
  const { score, maxParents, timeLimit, memoryLimit } = settings
    ? searchFields(table, settings)
    : {};
  const job = {
    task: "local-scores",
    ...tableFields(table),
    score,
    maxParents,
    timeLimit,
    memoryLimit,
  } as const;
  return run(job, table.file, options);
}

/** With the table and the form as they are now. */
export function searchFrom(run: Run): Promise<void> {
  return learnBy((table, settings) => ({
    ...learnJob(table, { ...settings, algorithm: startingLearner(settings.algorithm) }),
    maxTreewidth: undefined,
    start: arcsUnder(run.report.arcs, run.job.prepare, table.report.columns),
  }));
}

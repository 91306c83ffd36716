// The Learn form, and the searches that it starts.

import { learnerOf, optionsOf, scoreOf, scoresFor } from "../../engine/catalogue";
import type { Algorithm, Defaults, OptionEntry, ScoreChoice, ScoreName } from "../../engine/index";
import { isRegressed } from "../document/recipe";
import { findRun, type LearnJob } from "../document/runs";
import type { Table } from "../document/store";
import { smallDeviceLimit } from "../jobs/device";
import { engine } from "../jobs/engine";
import { tableFields, typedLimit, typedNumber } from "../jobs/fields";
import { attempt } from "../jobs/problems";
import { changesAccepted } from "../jobs/reading";
import { runWork } from "../jobs/runner";
import { workOf } from "../jobs/store";
import { defineForm } from "./forms";
import { provingBehind } from "./proofs";
import { currentTable, RUN, useStore } from "./store";
import { showRun, watchSearch } from "./view";

/** Names and numbers stay as they were given, so that the engine is the one to judge them. */
export interface Settings {
  algorithm: string;
  score: string;
  /** For a table whose numbers are kept. A blank leaves the score and its penalty to the engine. */
  numberScore: string;
  ess: string;
  penalty: string;
  /** A blank leaves it to the engine. */
  maxParents: string;
  timeLimit: string;
  /** A blank leaves it to the device, since a project can move to another. */
  memoryLimit: string;
  seed: string;
  /** The learners' own options, by their names in a job. */
  options: Record<string, string>;
}

export function defaultSettings(defaults: Defaults): Settings {
  const { algorithm, score, timeLimit, seed } = defaults;
  return {
    algorithm,
    score: score.name,
    numberScore: "",
    ess: String(score.ess),
    penalty: "",
    maxParents: "",
    timeLimit: String(timeLimit),
    memoryLimit: "",
    seed: String(seed),
    options: {},
  };
}

export const learnForm = defineForm("learn", defaultSettings);

export function scoreChoice({
  score,
  ess,
  penalty = "",
}: Pick<Settings, "score" | "ess"> & Partial<Settings>): ScoreChoice {
  const [name, { hasPrior, hasPenalty }] = [score as ScoreName, scoreOf(score)];
  if (hasPrior) return { name, ess: typedNumber(ess) };
  return hasPenalty && penalty.trim() !== "" ? { name, penalty: typedNumber(penalty) } : { name };
}

/** The score that the form names for this table, or a blank for the engine's choice. */
export function scoreFor({ report }: Table, settings: Settings): string {
  if (!isRegressed(report)) return settings.score;
  return scoresFor(report.variables).find(({ id }) => id === settings.numberScore)?.id ?? "";
}

export function memoryLimitOf(settings: Settings | null): number | undefined {
  return typedNumber(settings?.memoryLimit ?? "") ?? smallDeviceLimit();
}

/** The fields that say what is best, and how long to look for it. */
export function searchFields(table: Table, settings: Settings) {
  const score = scoreFor(table, settings);
  return {
    score: score === "" ? undefined : scoreChoice({ ...settings, score }),
    maxParents: typedLimit(settings.maxParents),
    timeLimit: typedNumber(settings.timeLimit),
    memoryLimit: memoryLimitOf(settings),
    seed: typedNumber(settings.seed),
  };
}

function optionValue({ takes }: OptionEntry, text = ""): number | string | true | undefined {
  if (takes.type === "switch") return text !== "" || undefined;
  const number = typedNumber(text);
  return Number.isNaN(number) ? text : number;
}

export function learnJob(table: Table, settings: Settings): LearnJob {
  const { algorithm, options } = settings;
  return {
    task: "learn",
    ...tableFields(table),
    algorithm: algorithm as Algorithm,
    ...Object.fromEntries(
      optionsOf(algorithm).map((own) => [own.field, optionValue(own, options[own.field])]),
    ),
    ...searchFields(table, settings),
  };
}

export function drawSeed(): Promise<void> {
  return attempt("Could not draw a seed", async () => {
    learnForm.change({ seed: String(await (await engine()).freshSeed()) });
  });
}

export function learn(): Promise<void> {
  return learnBy(learnJob);
}

/** Makes a run on the table in view. With `queued`, it may wait behind another search. */
export async function learnBy(
  jobFor: (table: Table, settings: Settings) => LearnJob,
  { queued = false } = {},
): Promise<void> {
  // Pressing the button can be what commits an edit to the recipe.
  if (!(await changesAccepted())) return;
  const state = useStore.getState();
  const [table, settings] = [currentTable(state), learnForm.of(state)];
  if (!table || !settings || (workOf(state, RUN) && !queued)) return;
  const job = jobFor(table, settings);
  watchSearch();
  const { proves } = learnerOf(job.algorithm ?? settings.algorithm);
  const follower = proves ? provingBehind(table, job) : undefined;
  const id = await runWork(RUN, [table], (run) => run(table, job, { follower }));
  const now = useStore.getState();
  if (now.tableId !== table.id || !findRun(now, id)) return;
  // Whoever has turned to another run, or is asking one, is left with it.
  if (now.watching && (now.view !== "Ask" || now.runId === null)) showRun(id);
  if (now.watching && workOf(now, RUN)) watchSearch();
}

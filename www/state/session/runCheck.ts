// The check behind a learned run: how often its edges come back in resamples, and how much each weighs.

import { useCallback } from "react";
import { learnerOf } from "../../engine/catalogue";
import type { Arc, StrengthResult } from "../../engine/index";
import type { RunCheck } from "../../storage/result";
import { recipeOf } from "../document/results";
import { findRun, type LearnedRun, type Run } from "../document/runs";
import { type Table, useDocument } from "../document/store";
import { lanes } from "../jobs/engine";
import { useComputed } from "./useComputed";

/** On a large table the first try runs out of time. If it did not get far enough, the second is made. */
const TRIES = [
  { replicates: 100, budget: 4 },
  { replicates: 20, budget: 30 },
];
const FEWEST_RESAMPLES = 20;

/** A run is known by its arcs, which stay the same list when it is renamed or its proof ends. */
let latest: { arcs: Arc[]; check: Promise<RunCheck>; controller: AbortController } | undefined;

/** A search that proves is too slow to repeat, so the engine's usual resampler stands in for it. */
function resampling({ job, report: { settings } }: LearnedRun) {
  const { constraints, maxParents, memoryLimit, seed } = job;
  const search = learnerOf(settings.algorithm).proves
    ? { constraints, maxParents, memoryLimit, seed }
    : { ...job, start: undefined, trace: undefined };
  return { ...search, task: "arc-strength" } as const;
}

/** Without the edges that the run lacks, since a project stores it. */
function ofOwnEdges({ report }: LearnedRun, found: StrengthResult): StrengthResult {
  const { algorithm, replicates, stoppedReplicates, threshold } = found;
  const pairs = [
    ...report.arcs,
    ...(report.pag?.map(({ between }) => between) ?? []),
    ...report.pdag.undirected,
    ...report.pdag.directed,
  ];
  const edges = found.edges.filter(({ from, to }) =>
    pairs.some((ends) => ends.includes(from) && ends.includes(to)),
  );
  return { algorithm, replicates, stoppedReplicates, threshold, edges, arcs: [] };
}

function keep({ id, report }: LearnedRun, check: RunCheck): void {
  const run = findRun(useDocument.getState(), id);
  if (run?.report.arcs !== report.arcs) return;
  useDocument.setState(({ results }) => ({
    results: results.map((one) => (one === run ? { ...one, check } : one)),
  }));
}

async function compute(run: LearnedRun, table: Table, signal: AbortSignal): Promise<RunCheck> {
  const { background } = await lanes();
  const { arcs, settings } = run.report;
  const fields = { prepare: recipeOf(run, table), score: settings.score };
  // The figure says that it is being checked, so no box need show the progress.
  const options = { signal, onProgress: () => {} };
  const weights = await background.run(
    { task: "edge-weights", ...fields, arcs },
    table.file,
    options,
  );
  for (const effort of TRIES) {
    const job = { ...resampling(run), ...fields, ...effort };
    const strength = await background.run(job, table.file, options).catch(() => undefined);
    if (strength && strength.replicates >= FEWEST_RESAMPLES)
      return { weights, strength: ofOwnEdges(run, strength) };
    // Not even one resample ended, so more time would not do either.
    if (!strength?.replicates || signal.aborted) break;
  }
  return { weights };
}

/** Ends the check of any other run. A check that fails is tried again when it is next asked for. */
export async function checkOf(run: LearnedRun, table: Table): Promise<RunCheck> {
  const { arcs } = run.report;
  if (run.check) return run.check;
  if (latest?.arcs === arcs) return latest.check;
  latest?.controller.abort();
  const controller = new AbortController();
  const check = compute(run, table, controller.signal)
    .catch((): RunCheck => ({}))
    .then((found) => {
      if (latest?.controller === controller) latest = undefined;
      if (found.weights && !controller.signal.aborted) keep(run, found);
      return found;
    });
  latest = { arcs, check, controller };
  return check;
}

/** Null while it is awaited. A network that no method found has none. */
export function useRunCheck(run: Run | undefined, table: Table): RunCheck | null | undefined {
  const learned = run?.origin ? undefined : run;
  const { value } = useComputed(
    useCallback(async () => learned && checkOf(learned, table), [learned, table]),
  );
  return learned && (learned.check ?? value ?? null);
}

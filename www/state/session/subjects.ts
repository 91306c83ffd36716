// Whatever can be asked, exported and sampled: a run, or a network from a file.

import type {
  DescribeReport,
  EstimatorName,
  ExportReport,
  NetworkFormat,
} from "../../engine/index";
import { titleOf } from "../../storage/result";
import type { KnownNetwork } from "../document/models";
import { recipeOf } from "../document/results";
import { assumptionsIn, measureOf, type Run } from "../document/runs";
import { type Table, useDocument } from "../document/store";
import { engine } from "../jobs/engine";

export type Subject =
  { run: Run; table: Table; network?: undefined } | { network: KnownNetwork; run?: undefined };

export function keyOf(subject: Subject): string {
  return subject.run ? `run ${subject.run.id}` : `network ${subject.network.id}`;
}

/** Without a file's ending. */
export function nameOf(subject: Subject): string {
  const stem = (subject.run ? subject.table : subject.network).name.replace(/\.\w+$/, "");
  return subject.run ? `${stem} ${titleOf(subject.run)}` : stem;
}

export function estimatorOf(subject: Subject): EstimatorName | undefined {
  return useDocument.getState().questions[keyOf(subject)]?.estimator;
}

function fitFields(run: Run, table: Table, estimator: EstimatorName | undefined) {
  return { arcs: run.report.arcs, prepare: recipeOf(run, table), score: measureOf(run), estimator };
}

/** The file that a job on the subject runs on, and the fields that make a network of it. */
export function modelOf(subject: Subject, estimator: EstimatorName | undefined) {
  return subject.run
    ? { file: subject.table.file, fields: fitFields(subject.run, subject.table, estimator) }
    : { file: subject.network.file, fields: { prepare: { read: subject.network.read } } };
}

export async function exportAs(
  subject: Subject,
  format: NetworkFormat,
  estimator: EstimatorName | undefined,
  signal?: AbortSignal,
): Promise<ExportReport> {
  const { run } = await engine();
  if (subject.run) {
    const [{ table }, { report }] = [subject, subject.run];
    const fields = { ...fitFields(subject.run, table, estimator), ...assumptionsIn(report) };
    return run({ task: "fit", ...fields, pag: report.pag, format }, table.file, { signal });
  }
  // Other programs get the file's own names, with the labels beside them.
  const { file, read } = subject.network;
  return run({ task: "export", prepare: { read: { ...read, labels: false } }, format }, file, {
    signal,
  });
}

/** A variable's table, or its equations. */
export async function tableOf(
  subject: Subject,
  variable: string,
  estimator: EstimatorName | undefined,
  signal?: AbortSignal,
): Promise<Pick<DescribeReport, "tables" | "equations">> {
  const { run } = await engine();
  const { file, fields } = modelOf(subject, estimator);
  const asked = { ...fields, tables: [variable] };
  return run("arcs" in asked ? { task: "fit", ...asked } : { task: "describe", ...asked }, file, {
    signal,
  });
}

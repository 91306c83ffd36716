import { useCallback, useMemo, useState } from "react";
import { DrawingChoice } from "../../network/DrawingChoice";
import { runDrawing } from "../../network/edges";
import { NetworkFigure } from "../../network/NetworkFigure";
import { namesIn, ownDrawing } from "../../network/own/drawing";
import { TestTable, testsInWords } from "../../network/own/Tests";
import { isAbsent } from "../../state/document/absentFile";
import type { GivenRun } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { testsOf } from "../../state/session/ownNetwork";
import { useComputed } from "../../state/session/useComputed";
import { SaveButton } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { fileStem, saveCsv } from "../../ui/save";
import { RunSummary } from "./summaries";

const STYLES = [
  { value: false, label: "As drawn" },
  { value: true, label: "Equivalence class", about: "Arrows only where the rows could tell them" },
];

/** A network that the person drew or imported, tested against the rows. */
export default function OwnStage({ run, table }: { run: GivenRun; table: Table }) {
  const { report, job, inputs } = run;
  const [[asClass, setAsClass], [listing, setListing]] = [useState(false), useState(false)];
  const { value, refusal } = useComputed(
    useCallback(
      async (signal) => (isAbsent(table) ? null : testsOf(run, table, signal)),
      [run, table],
    ),
  );
  const tests = value?.tests;
  const hasClass = !report.unmeasured;
  const drawing = useMemo(
    () => (asClass && hasClass ? runDrawing(report, "class") : ownDrawing(report, tests)),
    [asClass, hasClass, report, tests],
  );
  const save = () =>
    saveCsv(fileStem(table.name, `run ${run.id} tests`), [
      ["first", "second", "given", "size", "corrected p"],
      ...(tests ?? []).map((own) => [
        own.first,
        own.second,
        own.given.join("; "),
        own.size,
        own.pValue,
      ]),
    ]);
  return (
    <>
      <section className="summary stack" aria-label="Result">
        <RunSummary run={run} table={table} />
        {value !== null && (
          <p className={tests?.[0]?.fails ? "warning" : "note"} aria-busy={!tests && !refusal}>
            {tests ? testsInWords(tests) : (refusal ?? "Testing it against the rows…")}{" "}
            {tests?.[0] && (
              <button
                type="button"
                className="link"
                aria-haspopup="dialog"
                onClick={() => setListing(true)}
              >
                List the tests
              </button>
            )}
          </p>
        )}
      </section>
      {listing && tests && (
        <Dialog title={`Tests of run ${run.id}`} onClose={() => setListing(false)}>
          <TestTable tests={tests} />
          <SaveButton format="CSV" label="tests" onClick={save} />
        </Dialog>
      )}
      <NetworkFigure
        {...{ table, drawing }}
        names={namesIn(report)}
        prepare={job.prepare}
        constraints={job.constraints}
        variables={inputs.variables}
        families={report}
        subject={`run ${run.id}`}
        finished
        tools={
          hasClass ? (
            <DrawingChoice options={STYLES} value={asClass} onChange={setAsClass} />
          ) : (
            <div />
          )
        }
      />
    </>
  );
}

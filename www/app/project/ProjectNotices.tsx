// What the user must know about where their work is, in bars beneath the masthead.

import { isAbsent } from "../../state/document/absentFile";
import type { Table } from "../../state/document/store";
import { hasWork } from "../../state/document/store";
import { attempt } from "../../state/jobs/problems";
import { useProject } from "../../state/project/status";
import { currentTable, useStore } from "../../state/session/store";
import { IconButton } from "../../ui/buttons";
import { FileButton } from "../../ui/FileButton";
import { counted } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import { Mismatch } from "./Mismatch";
import { projects } from "./start";

const supplying = () => import("../../state/project/supplying");

function TableRequest({ table }: { table: Table }) {
  const redraw = () =>
    attempt("Could not draw the rows again", async () => (await supplying()).redrawSample(table));
  return (
    <section className="project-bar" aria-label="Table needed">
      <p>
        <strong>The results are here, but the table was not kept.</strong> To compute more, supply{" "}
        {table.truth
          ? "its rows"
          : `${table.file.name} (${counted(table.report.sourceRows, "row")})`}{" "}
        again.
      </p>
      {table.truth?.drawn ? (
        <button type="button" onClick={redraw}>
          Draw the same rows again
        </button>
      ) : (
        <FileButton
          label="Supply the table"
          onFile={async (file) => (await supplying()).supplyTable(file, table)}
        />
      )}
    </section>
  );
}

export function ProjectNotices() {
  const table = useStore(currentTable);
  const working = useStore(hasWork);
  const trouble = useProject((state) => state.trouble);
  const notice = useProject((state) => state.notice);
  const leftOut = useProject((state) => state.leftOut);
  const latest = useProject(({ kept, started }) => (started ? kept[0] : undefined));
  const dismiss = (
    <IconButton
      icon="close"
      label="Dismiss the notice"
      onClick={() => useProject.setState({ notice: null })}
    />
  );
  return (
    <>
      {trouble && working && (
        <div className="project-bar" data-trouble>
          <p role="alert">
            <strong>Autosave failed.</strong> {trouble} Your work is still open here; to keep it,
            save a file under Project.
          </p>
        </div>
      )}
      {leftOut.length > 0 && (
        <div className="project-bar" data-trouble>
          <p role="alert">
            <strong>Part of this project is damaged.</strong> Left out: {listed(leftOut)}.
            Everything else is here.
          </p>
          <IconButton
            icon="close"
            label="Dismiss the list"
            onClick={() => useProject.setState({ leftOut: [] })}
          />
        </div>
      )}
      {notice === "restored" && (
        <div className="project-bar">
          <p role="status">This is the work that you last had open in this browser.</p>
          <button type="button" onClick={async () => (await projects()).startAfresh()}>
            New project
          </button>
          {dismiss}
        </div>
      )}
      {notice === "forgotten" && !working && (
        <div className="project-bar">
          <p role="status">Everything has been forgotten. This browser holds none of your work.</p>
          {dismiss}
        </div>
      )}
      {latest && !working && (
        <div className="project-bar">
          <p>Your earlier work is kept in this browser, under Project.</p>
          <button
            type="button"
            className="link"
            onClick={async () => (await projects()).openKept(latest)}
          >
            Reopen {latest.title}
          </button>
        </div>
      )}
      {isAbsent(table) && <TableRequest table={table} />}
      {table && <Mismatch table={table} />}
    </>
  );
}

import { useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { messageOf } from "../../engine/failure";
import { isAbsent } from "../../state/document/absentFile";
import { hasWork } from "../../state/document/store";
import { forgetEverything, keepTables } from "../../state/project/autosave";
import { openProject, projectText, startAfresh } from "../../state/project/projects";
import { useProject } from "../../state/project/status";
import { undo, useHistory } from "../../state/session/history";
import { currentTable, useStore } from "../../state/session/store";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { Tick } from "../../ui/fields";
import { fileStem, saveText } from "../../ui/save";
import { listed } from "../../ui/wording";
import { JobExport } from "./JobExport";
import { KeptProjects } from "./KeptProjects";

function Forget({ onForget }: { onForget: () => Promise<void> }) {
  const [stage, setStage] = useState<"idle" | "asked" | "forgetting">("idle");
  return (
    <>
      <button
        type="button"
        className="link"
        aria-expanded={stage !== "idle"}
        onClick={() => setStage(stage === "idle" ? "asked" : "idle")}
      >
        Forget everything
      </button>
      {stage !== "idle" && (
        <div className="warning spread" ref={(box) => box?.scrollIntoView({ block: "nearest" })}>
          <p role="status">
            {stage === "asked"
              ? "This deletes every project and table that this browser keeps, and closes the work in every Dagsmith tab. Files that you saved stay."
              : "Forgetting… If this takes long, close Dagsmith's other tabs."}
          </p>
          <button
            type="button"
            onClick={() => {
              setStage("forgetting");
              onForget().then(() => setStage("asked"));
            }}
          >
            Yes, forget it all
          </button>
        </div>
      )}
    </>
  );
}

function AutosaveStatus() {
  const status = useProject(
    ({ trouble, unsaved }) => trouble ?? (unsaved ? "Saving…" : "Your work is saved here."),
  );
  return <p className="note autosave">{status}</p>;
}

/** Where the rows are not stored, a condition's values still are, even those of a left-out column. */
function ConditionNote() {
  const columns = useStore(
    useShallow(({ tables, results }) => {
      const recipes = [
        ...tables.flatMap(({ prepare, unmatched, setAside = [] }) => [
          unmatched?.prepare ?? prepare,
          ...setAside.map(({ recipe }) => recipe),
        ]),
        ...results.map(({ job }) => job.prepare),
      ];
      return [...new Set(recipes.flatMap((one) => one?.where ?? []).map(({ column }) => column))];
    }),
  );
  return (
    columns.length > 0 &&
    ` The values in your conditions on ${listed(columns)} are stored too, with the merges, gap markers and cuts that go with them.`
  );
}

export default function ProjectDialog({ onClose }: { onClose: () => void }) {
  const working = useStore(hasWork);
  const tables = useStore((state) => state.tables);
  const table = useStore(currentTable);
  const keepsTables = useProject((state) => state.keepsTables);
  const persists = useProject((state) => state.persists);
  const lastChange = useHistory(({ changes }) => changes.at(-1));
  const [withTables, setWithTables] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const noun = tables.length === 1 ? "the table" : "the tables";
  const absent = tables.filter(isAbsent).map(({ name }) => name);

  function act(action: () => Promise<void>): Promise<void> {
    setRefusal(null);
    return action().catch((error) => setRefusal(messageOf(error)));
  }

  async function saveProject(): Promise<void> {
    const name = (tables[0] ?? useStore.getState().networks[0])?.name ?? "";
    saveText(`${fileStem(name, "project")}.dagsmith`, await projectText(withTables));
  }

  return (
    <Dialog title="Project" onClose={onClose}>
      <div className="project">
        {refusal && (
          <p className="warning" role="alert">
            {refusal}
          </p>
        )}
        <section className="stack" aria-label="As a file">
          <div className="project-row">
            {working && (
              <button type="button" className="primary" onClick={() => act(saveProject)}>
                Save the project
              </button>
            )}
            <FileButton
              label="Open a project"
              onFile={(file) => {
                onClose();
                openProject(file);
              }}
            />
            {working && (
              <button
                type="button"
                onClick={() => {
                  onClose();
                  startAfresh();
                }}
              >
                New project
              </button>
            )}
          </div>
          {lastChange && (
            <button
              type="button"
              className="link"
              onClick={() => {
                onClose();
                undo();
              }}
            >
              Undo {lastChange.doing}
            </button>
          )}
          {tables.length > 0 && (
            <div>
              <Tick label={`Put ${noun} in the file`} value={withTables} onChange={setWithTables} />
              <p className="note">
                {withTables
                  ? "Whoever has the file can read every cell, in left-out columns too."
                  : "The file holds results, column names and the states in use, but no rows."}
                {!withTables && <ConditionNote />}
                {withTables && absent.length > 0 && ` Not here to include: ${absent.join(", ")}.`}
              </p>
            </div>
          )}
        </section>
        <section className="stack" aria-label="In this browser">
          <div className="spread">
            <h3>In this browser</h3>
            {working && <AutosaveStatus />}
          </div>
          {tables.length > 0 && (
            <div>
              <Tick label={`Keep ${noun} here too`} value={keepsTables} onChange={keepTables} />
              <p className="note">
                {keepsTables
                  ? "Anyone who uses this browser profile can read every cell."
                  : `Results come back after a reload, and you are asked for ${noun}.`}
                {!keepsTables && <ConditionNote />}
              </p>
            </div>
          )}
          {working && !persists && (
            <p className="note">
              This browser has not promised to keep your work, and Safari clears it after a week
              without a visit. Save the project as a file to be safe.
            </p>
          )}
          <KeptProjects onOpen={onClose} act={act} />
          <Forget onForget={() => act(forgetEverything)} />
        </section>
        {table && <JobExport table={table} />}
      </div>
    </Dialog>
  );
}

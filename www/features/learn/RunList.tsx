import { useShallow } from "zustand/react/shallow";
import { learnerOf } from "../../engine/catalogue";
import { countRules } from "../../state/document/constraints";
import type { Run } from "../../state/document/runs";
import { assumptionsIn, measureOf, runsOf } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { endOverlay, overlayRun } from "../../state/session/overlay";
import { showTruth } from "../../state/session/sampling";
import { currentSearch, searchOnTable, useStore } from "../../state/session/store";
import { showRun, watchSearch } from "../../state/session/view";
import { titleOf } from "../../storage/result";
import { SaveButton } from "../../ui/buttons";
import { Choice } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { counted, formatScore } from "../../ui/numbers";
import { RenameResult } from "../../ui/RenameButton";
import { fileStem, saveCsv } from "../../ui/save";
import { describeLimit, describeOrigin, describeScore, limitOf, STATUSES } from "../../ui/wording";
import { useProof } from "./ProofNote";

function runTable(runs: Run[]) {
  return [
    "run,method,measure,ess,parent limit,seed,score,upper bound,status,arcs,parameters,seconds,name".split(
      ",",
    ),
    ...runs.map((run) => {
      const { name, ess } = measureOf(run);
      const { score, arcs, parameters } = run.report;
      const search = run.origin ? undefined : run.report;
      return [
        ...[run.id, run.origin?.kind ?? search?.settings.algorithm, name, ess],
        ...[search?.settings.maxParents, search?.settings.seed, score, search?.upperBound],
        ...[search?.status, arcs.length, parameters, search?.seconds, run.name],
      ].map((cell) => cell ?? null);
    }),
  ];
}

const methodName = (run: Run) =>
  run.origin ? describeOrigin(run.origin) : learnerOf(run.report.settings.algorithm).name;

function conditions(run: Run): string {
  const score = describeScore(measureOf(run));
  const measure = run.name === undefined ? score : `${methodName(run)} · ${score}`;
  if (run.origin) return measure;
  const rules = countRules(run.job.constraints);
  return [
    measure,
    describeLimit(limitOf(run.report)),
    rules > 0 && counted(rules, "rule"),
    run.job.start && "from given arcs",
    Boolean(run.job.prepare.where?.length) && counted(run.report.rows, "chosen row"),
  ]
    .filter(Boolean)
    .join(" · ");
}

function RunEntry({ run }: { run: Run }) {
  const shown = useStore((state) => state.runId === run.id && !currentSearch(state));
  const overlaid = useStore(({ overlay }) => overlay?.second.id === run.id);
  const beside = useStore((state) => !shown && state.runId !== null && !currentSearch(state));
  const isProving = useProof(run) !== undefined;
  const status = run.origin ? "given" : isProving ? "heuristic" : run.report.status;
  return (
    <li className="run" data-overlaid={overlaid}>
      <button
        type="button"
        className="run-summary"
        aria-current={shown}
        onClick={() => showRun(run.id)}
      >
        <span className="run-number">
          <span className="unseen">Run </span>
          {run.id}
        </span>
        <span className="run-method">{run.name ?? methodName(run)}</span>
        <span className="run-score">{formatScore(run.report.score)}</span>
        <span className="note run-line">{conditions(run)}</span>
        <span className="note run-line run-status" data-status={status}>
          <Icon name={status} />
          {status === "given" ? "Not searched" : isProving ? "Being proved" : STATUSES[status]} ·{" "}
          {run.report.pag
            ? counted(run.report.pag.length, "edge")
            : counted(assumptionsIn(run.report).arcs.length, "arc")}
        </span>
      </button>
      {shown && (
        <span className="run-more">
          <RenameResult result={run} />
        </span>
      )}
      {beside && (
        <button
          type="button"
          className="quiet run-overlay"
          aria-label={`Overlay run ${run.id}`}
          aria-pressed={overlaid}
          onClick={() => (overlaid ? endOverlay() : overlayRun(run))}
        >
          Overlay
        </button>
      )}
    </li>
  );
}

/** The way back to a search, once the user has turned to another run. */
function SearchEntry() {
  const away = useStore((state) => !state.watching && searchOnTable(state) !== undefined);
  return (
    away && (
      <button type="button" className="link back-to-search" onClick={watchSearch}>
        Show the search in progress
      </button>
    )
  );
}

function TruthEntry({ name }: { name: string }) {
  const overlaid = useStore(({ truthShown, overlay }) => truthShown && !overlay);
  return (
    <div className="spread truth-entry">
      <p className="note">These rows were drawn from {name}.</p>
      <button
        type="button"
        className="quiet"
        aria-pressed={overlaid}
        onClick={() => showTruth(!overlaid)}
      >
        Overlay the truth
      </button>
    </div>
  );
}

/** The runs of other open tables that have most of this one's columns. */
function OtherTables({ table }: { table: Table }) {
  const names = new Set(table.report.variables.map(({ name }) => name));
  const isAlike = ({ report }: Run) =>
    2 * report.variables.filter((name) => names.has(name)).length > names.size;
  const tables = useStore((state) => state.tables);
  const runs = useStore(
    useShallow((state) =>
      state.tables.flatMap(({ id }) => (id === table.id ? [] : runsOf(state, id).filter(isAlike))),
    ),
  );
  const shown = useStore(({ overlay }) => runs.find(({ id }) => id === overlay?.second.id));
  const options = runs.map(
    (run) =>
      [
        run.id,
        `${tables.find(({ id }) => id === run.inputs.table)?.name}, ${titleOf(run)}`,
      ] as const,
  );
  function choose(id: number | undefined) {
    const run = runs.find((one) => one.id === id);
    return run ? overlayRun(run) : endOverlay();
  }
  return (
    runs.length > 0 && (
      <Choice<number | undefined>
        label="Overlay a run of another table"
        value={shown?.id}
        options={[[undefined, "None"], ...options]}
        onChange={choose}
      />
    )
  );
}

export function RunList({ table }: { table: Table }) {
  const runs = useStore(useShallow((state) => runsOf(state, table.id)));
  if (runs.length === 0) return null;
  return (
    <section aria-label="Runs">
      <div className="spread">
        <h2>Runs</h2>
        <SaveButton
          format="CSV"
          label="runs"
          onClick={() => saveCsv(fileStem(table.name, "runs"), runTable(runs))}
        />
      </div>
      {table.truth && <TruthEntry name={table.truth.name} />}
      <SearchEntry />
      <ol className="runs">
        {runs.toReversed().map((run) => (
          <RunEntry key={run.id} run={run} />
        ))}
      </ol>
      <OtherTables table={table} />
    </section>
  );
}

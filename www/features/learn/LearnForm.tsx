import {
  FOR_HIDDEN_CAUSES,
  hasLimit,
  LEARNERS,
  learnerOf,
  optionsOf,
  scoreOf,
  scoresFor,
} from "../../engine/catalogue";
import { isRegressed } from "../../state/document/recipe";
import type { Table } from "../../state/document/store";
import { NO_LIMIT } from "../../state/jobs/fields";
import type { Settings } from "../../state/session/learning";
import {
  defaultSettings,
  drawSeed,
  learn,
  learnForm,
  memoryLimitOf,
  scoreFor,
} from "../../state/session/learning";
import { currentRun, useStore } from "../../state/session/store";
import { Field, Form, NumberField, Options, Tick } from "../../ui/fields";
import { describeLimit, describeScore } from "../../ui/wording";
import { LearnButton } from "./LearnButton";
import { OptionField } from "./OptionField";

const learners = (proving: boolean) => (
  <Options entries={LEARNERS.filter(({ proves }) => proves === proving)} />
);

/** What "Automatic" came to, in the run in view. */
function Chosen() {
  const run = useStore(currentRun);
  if (!run || run.origin) return null;
  const { job, report } = run;
  const chosen = [
    !job.score && describeScore(report.settings.score),
    job.maxParents === undefined &&
      hasLimit(report.settings.algorithm) &&
      describeLimit(report.settings.maxParents),
  ].filter((part) => part !== false);
  return (
    chosen.length > 0 && (
      <p className="note">
        Chosen for run {run.id}: {chosen.join("; ")}.
      </p>
    )
  );
}

export function LearnForm({ table, settings }: { table: Table; settings: Settings }) {
  const engineDefaults = useStore((state) => state.defaults);
  const defaults = engineDefaults && defaultSettings(engineDefaults);
  const { variables } = table.report;
  const [numbers, score] = [isRegressed(table.report), scoreFor(table, settings)];
  const { hasPrior, hasPenalty } = scoreOf(score);
  const isUnlimited = settings.maxParents === NO_LIMIT;

  const numberField = (
    label: string,
    key: Exclude<keyof Settings, "algorithm" | "score" | "numberScore" | "options">,
    disabled = false,
  ) => (
    <NumberField
      label={label}
      disabled={disabled}
      placeholder={defaults?.[key] || "Default"}
      value={settings[key]}
      onChange={(text) => learnForm.change({ [key]: text })}
    />
  );

  return (
    <Form className="stack" onSubmit={learn}>
      <Field label="Method">
        {(id) => (
          <select
            id={id}
            value={settings.algorithm}
            onChange={({ target }) => learnForm.change({ algorithm: target.value })}
          >
            <optgroup label="With a proof">{learners(true)}</optgroup>
            <optgroup label="Quick, without a proof">{learners(false)}</optgroup>
          </select>
        )}
      </Field>
      <p className="note method-note">{learnerOf(settings.algorithm).about}</p>
      <div className="fields">
        <Field label="Score">
          {(id) => (
            <select
              id={id}
              value={score}
              onChange={({ target }) =>
                learnForm.change({ [numbers ? "numberScore" : "score"]: target.value })
              }
            >
              {numbers && <option value="">Automatic</option>}
              <Options entries={scoresFor(variables)} />
            </select>
          )}
        </Field>
        {numbers || hasPenalty
          ? numberField("Penalty", "penalty", !hasPenalty)
          : numberField("Prior (ESS)", "ess", !hasPrior)}
        <NumberField
          label="Parent limit"
          disabled={isUnlimited}
          placeholder={isUnlimited ? "None" : "Automatic"}
          value={isUnlimited ? "" : settings.maxParents}
          onChange={(maxParents) => learnForm.change({ maxParents })}
        />
      </div>
      <Tick
        label="Any number of parents"
        value={isUnlimited}
        onChange={(ticked) => learnForm.change({ maxParents: ticked ? NO_LIMIT : "" })}
      />
      <Tick
        label="Allow for hidden causes"
        value={learnerOf(settings.algorithm).allowsHidden}
        onChange={(ticked) =>
          learnForm.change({ algorithm: ticked ? FOR_HIDDEN_CAUSES : defaults?.algorithm })
        }
      />
      <Chosen />
      <details>
        <summary className="note">More settings, and what these mean</summary>
        <p className="note">
          Like AIC in regression, a score rewards fit and charges for parameters. BDeu's prior adds
          imagined rows, spread evenly, and its equivalent sample size (ESS) is their number. A
          higher ESS, or a lower penalty, mostly gives more arcs. The parent limit is the most
          predictors that one variable may have.
        </p>
        <div className="fields">
          {numberField("Time limit (s)", "timeLimit")}
          {numberField("Seed", "seed")}
          <button type="button" className="quiet" onClick={drawSeed}>
            New seed
          </button>
          <NumberField
            label="Memory limit (MB)"
            title="What a search may hold, in every view"
            placeholder={String(memoryLimitOf(null) ?? engineDefaults?.memoryLimit ?? "")}
            value={settings.memoryLimit}
            onChange={(memoryLimit) => learnForm.change({ memoryLimit })}
          />
          {optionsOf(settings.algorithm).map((option) => (
            <OptionField
              key={option.field}
              option={option}
              value={settings.options[option.field] ?? ""}
              onChange={(text) =>
                learnForm.change({ options: { ...settings.options, [option.field]: text } })
              }
            />
          ))}
        </div>
      </details>
      <LearnButton />
    </Form>
  );
}

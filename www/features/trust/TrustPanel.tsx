import type { Table } from "../../state/document/store";
import { learnForm } from "../../state/session/learning";
import { useStore } from "../../state/session/store";
import type { Result } from "../../storage/result";
import { Question } from "../../ui/Question";
import { TaskPanel } from "../../ui/TaskPanel";
import { describeLimit, describeScore, listed } from "../../ui/wording";
import { CHECK, useTrusted } from "./check";
import { changesSinceCheck, trustForm } from "./checking";
import { Results } from "./Results";
import { TrustForm } from "./TrustForm";
import "./trust.css";

function Introduction() {
  return (
    <Question text="How far can each edge be trusted?">
      <p className="answer">
        Even the best network has edges that a slightly different sample, or a slightly different
        prior, would not give. The check finds the best network, tests each edge in four ways, and
        calls it solid, dependent on the prior, or fragile.
      </p>
      <dl className="trust-terms note">
        <dt>Resampling</dt>
        <dd>Is it found again when the rows are drawn afresh (the bootstrap)?</dd>
        <dt>The prior</dt>
        <dd>
          Is it there whatever the prior's strength, in imagined rows (equivalent sample size, ESS)?
        </dd>
        <dt>Cost</dt>
        <dd>How much worse is the best network that does without it?</dd>
        <dt>Methods</dt>
        <dd>Do other ways of learning find it too?</dd>
      </dl>
    </Question>
  );
}

function describe({ job, report }: Result): string {
  const chosen = report.chosen?.fields;
  const { score = chosen?.score, maxParents = chosen?.maxParents } = job;
  const limit = maxParents !== undefined && describeLimit(maxParents);
  return [score && describeScore(score), limit].filter(Boolean).join(", ");
}

export default function TrustPanel({ table }: { table: Table }) {
  const plan = useStore(trustForm.of);
  const settings = useStore(learnForm.of);
  const trusted = useTrusted();
  const changes = trusted && settings ? changesSinceCheck(trusted, table, settings) : [];
  return (
    <TaskPanel
      kind={CHECK}
      className="trust"
      form={plan && settings && <TrustForm {...{ table, plan, settings }} />}
      introduction={<Introduction />}
      describe={describe}
    >
      {changes.length > 0 && (
        <p className="warning">You have changed {listed(changes)} since this check.</p>
      )}
      {trusted && <Results table={table} trusted={trusted} />}
    </TaskPanel>
  );
}

import { beliefsOf } from "../../network/beliefs/beliefs";
import { EstimatorChoice } from "../../network/EstimatorChoice";
import type { Question } from "../../state/document/models";
import { keepsNumbers } from "../../state/document/recipe";
import { ask, changeQuestion } from "../../state/session/asking";
import { useStore } from "../../state/session/store";
import type { Subject } from "../../state/session/subjects";
import { Choice, TextEntry } from "../../ui/fields";
import { Changes } from "./Changes";
import { Findings } from "./Findings";
import { Independence } from "./Independence";
import { SampleForm } from "./SampleForm";
import { useInquiry } from "./useInquiry";
import { VariableBeliefs } from "./VariableBeliefs";
import "./ask.css";

const METHODS: [boolean, string][] = [
  [false, "Exact (junction tree)"],
  [true, "Approximate (likelihood weighting)"],
];

function Method({ subject, question }: { subject: Subject; question: Question }) {
  const { sampling, estimator } = question;
  const hasNumbers = subject.run && keepsNumbers(subject.run.inputs.variables);
  const seed = useStore(({ defaults }) => defaults?.seed.toString());
  const resample = (change: Partial<Question["sampling"]>) =>
    ask(subject, (held) => ({
      ...held,
      sampling: held.sampling && { ...held.sampling, ...change },
    }));
  return (
    <details>
      <summary className="note">How it is computed</summary>
      <div className="stack">
        {subject.run && (
          <EstimatorChoice
            value={estimator}
            onChange={(chosen) => changeQuestion(subject, { estimator: chosen })}
          />
        )}
        <Choice<boolean>
          label="Inference"
          value={sampling !== null}
          options={hasNumbers ? METHODS.with(0, [false, "Exact where it can be"]) : METHODS}
          onChange={(sampled) =>
            changeQuestion(subject, { sampling: sampled ? { samples: "", seed: "" } : null })
          }
        />
        {sampling && (
          <div className="field-pairs">
            <TextEntry
              numeric
              label="Samples"
              placeholder="Default"
              value={sampling.samples}
              onChange={(samples) => resample({ samples })}
            />
            <TextEntry
              numeric
              label="Seed of the samples"
              placeholder={seed}
              value={sampling.seed}
              onChange={(typed) => resample({ seed: typed })}
            />
          </div>
        )}
      </div>
    </details>
  );
}

/** The panel beside a network that is being asked. */
export function Controls({ subject }: { subject: Subject }) {
  const { question, network, answer, before } = useInquiry(subject);
  if (!network) return null;
  const beliefs = beliefsOf(network.variables, question.findings, answer, before);
  return (
    <div className="panel">
      <VariableBeliefs subject={subject} beliefs={beliefs} />
      <Findings subject={subject} />
      {answer && question.findings.length > 0 && beliefs.some(({ number }) => !number) && (
        <Changes beliefs={beliefs} approximate={answer.approximate} />
      )}
      <SampleForm subject={subject} />
      <Independence subject={subject} network={network} />
      <Method subject={subject} question={question} />
    </div>
  );
}

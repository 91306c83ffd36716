import { lazy, Suspense, useEffect, useState } from "react";
import type { QueryReport } from "../../engine/index";
import { BeliefFigure } from "../../network/beliefs/BeliefFigure";
import { beyondText, findingText } from "../../network/beliefs/beliefs";
import { DrawingChoice, type DrawingOption } from "../../network/DrawingChoice";
import type { Finding } from "../../state/document/models";
import { ask, changeAskView, changeQuestion } from "../../state/session/asking";
import { useStore } from "../../state/session/store";
import type { Subject } from "../../state/session/subjects";
import { nameOf } from "../../state/session/subjects";
import { selectVariable } from "../../state/session/view";
import { counted, formatCount, formatPercent } from "../../ui/numbers";
import { RowsInUse } from "../../ui/RowsInUse";
import { useSeparation } from "./Independence";
import { ThinnerNetwork } from "./ThinnerNetwork";
import { useInquiry } from "./useInquiry";
import { useIntervals } from "./useIntervals";
import "./ask.css";

const ExportDialog = lazy(() => import("../../network/ExportDialog"));

const KINDS: DrawingOption<Finding["kind"]>[] = [
  { value: "observed", label: "Observe", about: "A click says that this state was seen" },
  {
    value: "set",
    label: "Set it to",
    about: "A click forces this state from outside (an intervention)",
  },
];

/** More would wrap the headline, and move the figure under the pointer. */
const LONGEST_GIVEN = 55;

function headline(findings: Finding[]): string {
  if (findings.length === 0) return "Probabilities with nothing observed";
  const listed = findings.map(findingText).join(", ");
  return `Given ${listed.length > LONGEST_GIVEN ? counted(findings.length, "finding") : listed}`;
}

/** From its logarithm where it is small, since much evidence underflows. */
function chance({ evidenceProbability, logEvidenceProbability }: QueryReport): string {
  if (evidenceProbability >= 0.001) return formatPercent(evidenceProbability);
  const digits = -logEvidenceProbability / Math.LN10;
  return digits < 9
    ? `1 in ${formatCount(Number((10 ** digits).toPrecision(3)))}`
    : `about 1 in 10^${Math.round(digits)}`;
}

function Account({ subject }: { subject: Subject }) {
  const { question, network, answer, refusal } = useInquiry(subject);
  if (refusal) {
    return (
      <p className="account refusal" role="alert">
        {refusal} {answer && "The last answer is kept."}
      </p>
    );
  }
  if (network?.exactInference && !network.equations && !answer) {
    return (
      <p className="account">
        Exact answers would need at least {formatCount(Math.ceil(network.exactInference.megabytes))}{" "}
        MB of memory, which is more than the limit.{" "}
        <button
          type="button"
          className="link"
          onClick={() => changeQuestion(subject, { sampling: { samples: "", seed: "" } })}
        >
          Approximate them by sampling
        </button>
        {subject.run && <ThinnerNetwork table={subject.table} />}
      </p>
    );
  }
  const source = subject.run ? `the network of run ${subject.run.id}` : "this network";
  const observed = question.findings.some(({ kind }) => kind === "observed");
  // The chance of an exact number is zero.
  const measured = question.findings.some(({ variable }) =>
    Object.hasOwn(answer?.numbers ?? {}, variable),
  );
  const sentences = answer && [
    answer.effectiveSamples === null
      ? `Exact for ${source} (${answer.numbers ? "normal distribution" : "junction tree"})${subject.run ? ", whose probabilities are only estimates" : ""}.`
      : `Approximate for ${source} (likelihood weighting), worth about ${counted(Math.round(answer.effectiveSamples), "sample")}.`,
    observed && !measured && `The chance of what was observed is ${chance(answer)}.`,
    observed &&
      answer.matchingRows !== undefined &&
      !answer.beyond &&
      `It is seen in ${counted(answer.matchingRows, "row")} of the table${measured ? ", taking a number by its bin" : ""}.`,
    question.findings.some(({ kind }) => kind === "set") && "Setting assumes causal arcs.",
    question.findings.length === 0 &&
      `Click a state${answer.numbers ? ", or give a number a value," : ""} to see what follows from it.`,
  ];
  return (
    <p className="account" role="status">
      {sentences ? sentences.filter(Boolean).join(" ") : "Working out the probabilities…"}
    </p>
  );
}

/** The network with its bars, under a sentence that says what they rest on. Keep `subject` memoised. */
export function Answer({ subject }: { subject: Subject }) {
  const { question, network, answer, before, baseline, kind, refusal, pick } = useInquiry(subject);
  const selected = useStore(
    ({ variable }) => network?.variables.find(({ name }) => name === variable)?.name,
  );
  const { separation } = useSeparation(subject, network);
  const [exporting, setExporting] = useState(false);
  const start = () => ask(subject, (held) => held);
  useEffect(() => void ask(subject, (held) => held), [subject]);
  useIntervals(subject);

  return (
    <>
      <section className="summary stack" aria-label="Result">
        <div className="spread">
          <h2 className="headline">
            {headline(question.findings)}
            {answer?.approximate && " (approximate)"}
          </h2>
          <div className="actions">
            {refusal && !network && (
              <button type="button" onClick={start}>
                Try again
              </button>
            )}
            <button type="button" onClick={() => setExporting(true)}>
              Export
            </button>
          </div>
        </div>
        <Account subject={subject} />
        {answer?.beyond && <p className="warning">{beyondText(answer.beyond)}</p>}
        {subject.run && <RowsInUse result={subject.run} />}
      </section>
      {network && (
        <BeliefFigure
          {...{ network, answer, before, selected }}
          title={nameOf(subject)}
          findings={question.findings}
          path={separation?.path}
          onState={pick}
          onSelect={selectVariable}
          tools={
            <DrawingChoice
              label="A click on a state"
              options={KINDS}
              value={kind}
              onChange={(findingKind) => changeAskView({ findingKind })}
            />
          }
          caption={
            <p>
              Ticks and ± points show the change from{" "}
              {baseline === "previous" ? "the last answer" : "no findings"}.
              {subject.run && " Thin lines are 95% intervals."}
              {answer?.numbers && " A number's bar holds 95% of such cases."}
            </p>
          }
        />
      )}
      <Suspense>
        {exporting && <ExportDialog subject={subject} onClose={() => setExporting(false)} />}
      </Suspense>
    </>
  );
}

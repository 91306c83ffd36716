// Questions to a network. A change is kept only once the engine has answered it.

import { isStop, messageOf } from "../../engine/failure";
import type { Progress, QueryReport, RunOptions } from "../../engine/index";
import type { Finding, Question } from "../document/models";
import { keepsNumbers } from "../document/recipe";
import { sameData } from "../document/sameData";
import { useDocument } from "../document/store";
import { engine, lanes } from "../jobs/engine";
import { typedNumber } from "../jobs/fields";
import { reportProblem } from "../jobs/problems";
import type { Answers, Session } from "./store";
import { type State, useSession, useStore } from "./store";
import { keyOf, modelOf, type Subject } from "./subjects";

/** The fewer, the more each costs. */
const INTERVAL_DRAWS = { tables: 200, regressions: 80, gaps: 40 };

const NO_QUESTION: Question = { findings: [], sampling: null };

const UNANSWERED: Answers = {
  network: null,
  answer: null,
  previous: null,
  prior: null,
  refusal: null,
};

type Inquiry = Answers & { question: Question };

let turn: Promise<void> = Promise.resolve();
let controller: AbortController | undefined;

export function questionOf({ questions }: State, subject: Subject): Question {
  return questions[keyOf(subject)] ?? NO_QUESTION;
}

export function answersOf({ answers }: State, subject: Subject): Answers {
  return answers[keyOf(subject)] ?? UNANSWERED;
}

/** Gives a variable a state, or takes the finding back if it is there already. */
export function toggled(findings: Finding[], finding: Finding): Finding[] {
  const others = findings.filter(({ variable }) => variable !== finding.variable);
  const held = findings.find(({ variable }) => variable === finding.variable);
  return held?.state === finding.state && held.kind === finding.kind
    ? others
    : [...others, finding];
}

/** Regressions and estimated gaps are fitted again for each draw, which takes seconds in all. */
function isRefitted({ run }: Subject): boolean {
  return run !== undefined && (run.report.estimated === true || keepsNumbers(run.inputs.variables));
}

export function intervalDraws(subject: Subject): number {
  if (subject.run?.report.estimated) return INTERVAL_DRAWS.gaps;
  return isRefitted(subject) ? INTERVAL_DRAWS.regressions : INTERVAL_DRAWS.tables;
}

export async function query(
  subject: Subject,
  { findings, sampling, estimator }: Question,
  options: RunOptions,
  replicates?: number,
  lane: "quick" | "background" = "quick",
): Promise<QueryReport> {
  const { file, fields } = modelOf(subject, estimator);
  const stated = (kind: Finding["kind"]) =>
    Object.fromEntries(
      findings.filter((one) => one.kind === kind).map((one) => [one.variable, one.state]),
    );
  const method = sampling && {
    method: "likelihood-weighting" as const,
    samples: typedNumber(sampling.samples),
    seed: typedNumber(sampling.seed),
  };
  return (await lanes())[lane].run(
    {
      task: "query",
      ...fields,
      evidence: stated("observed"),
      interventions: stated("set"),
      ...method,
      replicates,
    },
    file,
    options,
  );
}

async function described(subject: Subject, { estimator }: Question, options: RunOptions) {
  if (!subject.run) return subject.network.report;
  const { file, fields } = modelOf(subject, estimator);
  return (await engine()).run({ task: "describe", ...fields }, file, options);
}

async function answered(subject: Subject, held: Inquiry, question: Question, options: RunOptions) {
  const network = held.network ?? (await described(subject, question, options));
  // With numbers, the engine samples by itself where it must.
  if (!question.sampling && !network.exactInference?.fits && !network.equations)
    return { ...UNANSWERED, question, network };
  const answer = await query(subject, question, options);
  const unfound = (asked: Question) => ({ ...asked, findings: [] });
  const sameMethod = sameData(unfound(question), unfound(held.question));
  const kept = sameMethod ? held.prior : null;
  const prior =
    question.findings.length === 0
      ? answer
      : (kept ?? (await query(subject, unfound(question), options)));
  return { question, network, answer, prior, previous: held.answer, refusal: null };
}

/** Gives the answer in view its intervals, unless `signal` says that they are no longer wanted. */
export async function addIntervals(subject: Subject, signal: AbortSignal): Promise<void> {
  const state = useStore.getState();
  const [question, { answer }] = [questionOf(state, subject), answersOf(state, subject)];
  try {
    const draws = intervalDraws(subject);
    const { intervals, numbers } = await query(subject, question, { signal }, draws, "background");
    const held = answersOf(useStore.getState(), subject);
    if (!answer || held.answer !== answer || !intervals) return;
    const latest = { ...held, answer: { ...answer, intervals, numbers } };
    useSession.setState(({ answers }) => ({ answers: { ...answers, [keyOf(subject)]: latest } }));
  } catch (error) {
    if (!isStop(error)) reportProblem("Could not work out the intervals", error);
  }
}

/** Questions take turns, so that quick clicks build on each other. */
export function ask(subject: Subject, change: (question: Question) => Question): Promise<void> {
  turn = turn.then(async () => {
    const state = useStore.getState();
    const held = { ...answersOf(state, subject), question: questionOf(state, subject) };
    const question = change(held.question);
    if (held.answer && question === held.question) return;
    controller = new AbortController();
    const { signal } = controller;
    // A job that is still in a queue need not be waited for.
    const stopped = new Promise<Inquiry>((end) => {
      signal.addEventListener("abort", () => end({ ...held, refusal: "You stopped it." }));
    });
    const onProgress = (progress: Progress | null) => {
      if (!signal.aborted) useSession.setState({ asking: { progress } });
    };
    onProgress(null);
    const { question: accepted, ...latest } = await Promise.race([
      stopped,
      answered(subject, held, question, { signal, onProgress }),
    ]).catch((error): Inquiry => ({ ...held, refusal: messageOf(error) }));
    const key = keyOf(subject);
    if (accepted !== held.question)
      useDocument.setState(({ questions }) => ({ questions: { ...questions, [key]: accepted } }));
    useSession.setState(({ answers }) => ({
      answers: { ...answers, [key]: latest },
      asking: null,
    }));
  });
  return turn;
}

export function changeQuestion(subject: Subject, change: Partial<Question>): Promise<void> {
  return ask(subject, (question) => ({ ...question, ...change }));
}

export function toggleFinding(subject: Subject, finding: Finding): Promise<void> {
  return ask(subject, (held) => ({ ...held, findings: toggled(held.findings, finding) }));
}

export function stopAsking(): void {
  controller?.abort();
}

export function changeAskView(change: Partial<Pick<Session, "findingKind" | "baseline">>) {
  useSession.setState(change);
}

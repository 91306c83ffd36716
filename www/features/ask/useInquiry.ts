import { answersOf, questionOf, toggleFinding } from "../../state/session/asking";
import { useStore } from "../../state/session/store";
import type { Subject } from "../../state/session/subjects";

/** A subject's inquiry, with the answer that changes are measured from, and what a state's click does. */
export function useInquiry(subject: Subject) {
  const inquiry = useStore((state) => answersOf(state, subject));
  const question = useStore((state) => questionOf(state, subject));
  const baseline = useStore((state) => state.baseline);
  const kind = useStore((state) => state.findingKind);
  return {
    ...inquiry,
    question,
    baseline,
    kind,
    before: inquiry[baseline],
    pick: (variable: string, state: string, as = kind) =>
      toggleFinding(subject, { variable, state, kind: as }),
  };
}

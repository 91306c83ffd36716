import { useEffect } from "react";
import { addIntervals, answersOf } from "../../state/session/asking";
import { useStore } from "../../state/session/store";
import type { Subject } from "../../state/session/subjects";

const PAUSE_MS = 300;

/**
 * Intervals take longer than an answer, so they follow it once the clicks have paused. They are
 * worked out only while that answer is in view.
 */
export function useIntervals(subject: Subject): void {
  const lacking = useStore((state) => {
    const { answer } = answersOf(state, subject);
    return subject.run && !state.asking && !answer?.intervals && answer;
  });
  useEffect(() => {
    if (!lacking) return;
    const controller = new AbortController();
    const timer = setTimeout(() => addIntervals(subject, controller.signal), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [subject, lacking]);
}

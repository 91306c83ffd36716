import { useMemo } from "react";
import { useStore } from "../../state/session/store";
import { useShown } from "../../state/session/tasks";
import { isOf, type Result } from "../../storage/result";
import { POSTERIOR, type Posterior } from "./kinds";
import { bestRunFor, judgedAgainst } from "./posterior";

/** The probabilities in view, beside the best network that is known. */
export function usePosterior(): (Result & Posterior) | undefined {
  const made = useShown(POSTERIOR).find(isOf("arc-posterior"));
  const run = useStore((state) => made && bestRunFor(made, state));
  return useMemo(() => made && judgedAgainst(made, run), [made, run]);
}

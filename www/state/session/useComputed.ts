import { useEffect, useState } from "react";
import { messageOf } from "../../engine/failure";

interface Computed<T> {
  value?: T;
  refusal?: string;
}

/**
 * The outcome of `compute`, which must be memoised. It is empty while a new one is awaited. The
 * signal is aborted once the outcome is no longer wanted, and should be given to the engine.
 */
export function useComputed<T>(compute: (signal: AbortSignal) => Promise<T>): Computed<T> {
  const [last, setLast] = useState<Computed<T> & { compute?: unknown }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    compute(signal).then(
      (value) => signal.aborted || setLast({ compute, value }),
      (error) => signal.aborted || setLast({ compute, refusal: messageOf(error) }),
    );
    return () => controller.abort();
  }, [compute]);
  return last.compute === compute ? last : {};
}

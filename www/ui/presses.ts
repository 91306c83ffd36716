// Presses of the pointer that would otherwise be lost, or count twice.

/** Whether it is the second click of a double click, which quick work does not outlast. */
export const isRepeat = ({ detail }: { detail: number }) => detail > 1;

/** A click handler for a button that adds something to the user's work. */
export function once(action: () => unknown) {
  return (event: { detail: number }) => isRepeat(event) || action();
}

/**
 * Holds an action back until the press on `pressed` is released, which is still before its click.
 * What the action changes could otherwise move that control from under the pointer. A drop-down list
 * opens at once, and keeps the release to itself.
 */
export function afterPress(pressed: EventTarget | null, action: () => void): void {
  if (pressed instanceof HTMLSelectElement || !document.body.matches(":active")) {
    action();
    return;
  }
  const waiting = new AbortController();
  const release = () => {
    waiting.abort();
    action();
  };
  for (const type of ["mouseup", "pointercancel", "dragstart", "contextmenu", "keydown"])
    addEventListener(type, release, { capture: true, signal: waiting.signal });
}

import { useEffect, useRef } from "react";
import { lessonHash } from "../state/session/address";
import { currentDraft } from "../state/session/editing";
import { dismissNotice, redo, undo, useHistory } from "../state/session/history";
import { useStore } from "../state/session/store";
import { IconButton } from "../ui/buttons";

const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, dialog";

/** Ctrl+Z and Ctrl+Shift+Z, except where they belong to typing or to the edits of a network. */
function stepByKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  if (key.toLowerCase() !== "z" || !(ctrlKey || metaKey)) return;
  const state = useStore.getState();
  const editing = state.typing || (state.view === "Learn" && currentDraft(state));
  const typing = target instanceof Element && target.closest(TEXT_FIELDS);
  if (editing || typing || lessonHash() !== null) return;
  event.preventDefault();
  if (shiftKey) redo();
  else undo();
}

/** Says what was last changed, and offers to undo that, or to redo what was undone. */
export function UndoBar() {
  const { changes, undone, notice } = useHistory();
  const bar = useRef<HTMLElement>(null);
  const [last, next] = [changes.at(-1), undone.at(-1)];

  useEffect(() => {
    addEventListener("keydown", stepByKey);
    return () => removeEventListener("keydown", stepByKey);
  }, []);

  // The control that had the focus may have gone with what was removed.
  useEffect(() => {
    if (!notice || notice.manner === "routine") return;
    const lost = document.activeElement === document.body;
    if (lost || notice.manner === "removal") bar.current?.querySelector("button")?.focus();
  }, [notice]);

  if (!notice) return null;
  return (
    <section ref={bar} className="project-bar undo-bar" aria-label="Last change">
      <p role="status">{notice.text}</p>
      {last && (
        <button type="button" aria-label={`Undo ${last.doing}`} onClick={undo}>
          {notice.manner === "undone" ? `Undo ${last.doing}` : "Undo"}
        </button>
      )}
      {next && (
        <button type="button" aria-label={`Redo ${next.doing}`} onClick={redo}>
          Redo
        </button>
      )}
      <IconButton icon="close" label="Hide this" onClick={dismissNotice} />
    </section>
  );
}

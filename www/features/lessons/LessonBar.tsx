import { useEffect } from "react";
import { reportProblem } from "../../state/jobs/problems";
import { LESSON_LIST, leaveLessons } from "../../state/session/address";
import { CopyLink } from "../../ui/CopyLink";
import { once } from "../../ui/presses";
import { CATALOGUE } from "./catalogue";
import { linkTo, type Place, readLink, stepLink, withBuiltInTable } from "./link";

/** A presenter's remote control sends Page Up and Page Down. */
const TURNS: Record<string, number> = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

/** After the last step comes the next lesson, and before the first the list. */
function neighbour(place: Place, by: number): string {
  const lesson = CATALOGUE[CATALOGUE.indexOf(place.lesson) + by];
  const beyond = lesson && by > 0 ? `#lesson=${lesson.id}` : LESSON_LIST;
  return stepLink(place, place.number + by) ?? beyond;
}

function turn(event: KeyboardEvent): void {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  const by = TURNS[key];
  if (!by || altKey || ctrlKey || metaKey || shiftKey) return;
  if (target instanceof Element && target.closest("input, select, textarea, dialog")) return;
  // Read afresh, because a quick second press can come before the first is drawn.
  const place = readLink(location.hash);
  if ("fault" in place) return;
  event.preventDefault();
  location.hash = neighbour(place, by);
}

export function LessonBar({ place, takeAway }: { place: Place; takeAway?: () => Promise<void> }) {
  const { lesson, steps, number } = place;
  useEffect(() => {
    addEventListener("keydown", turn);
    return () => removeEventListener("keydown", turn);
  }, []);

  function open(): void {
    if (!takeAway) return;
    leaveLessons();
    takeAway().catch((error) => reportProblem("Could not open the example", error));
  }

  const onward = lesson === CATALOGUE.at(-1) ? "All lessons" : "Next lesson";
  return (
    <div className="lesson-bar">
      <div>
        <button type="button" aria-disabled={!takeAway} onClick={once(open)}>
          Open in the full tool
        </button>
        <CopyLink link={new URL(linkTo(withBuiltInTable(place)), location.href).href} />
      </div>
      <nav aria-label="Steps">
        <a className="button" href={neighbour(place, -1)} aria-keyshortcuts="ArrowLeft">
          <span aria-hidden="true">←</span> Back
        </a>
        {steps
          .map((_, index) => index + 1)
          .map((one) => (
            <a
              key={one}
              href={stepLink(place, one)}
              aria-label={`Step ${one}`}
              aria-current={one === number ? "step" : undefined}
            >
              {one}
            </a>
          ))}
        <a className="button primary" href={neighbour(place, 1)} aria-keyshortcuts="ArrowRight">
          {number < steps.length ? "Next" : onward} <span aria-hidden="true">→</span>
        </a>
      </nav>
    </div>
  );
}

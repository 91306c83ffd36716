import { useCallback, useEffect, useMemo, useState } from "react";
import { useStore } from "../../state/session/store";
import { useComputed } from "../../state/session/useComputed";
import { Facts } from "../../ui/Facts";
import { TextEntry } from "../../ui/fields";
import { CATALOGUE } from "./catalogue";
import { LessonBar } from "./LessonBar";
import { linkTo, type Place, SEED, stepLink, withBuiltInTable } from "./link";
import { Options } from "./Options";
import { type ExampleFile, exampleName, loadExample, OWN_TABLE, ownTable } from "./sources";
import type { Values } from "./step";

/** Settings replace the entry in the history, so that Back goes by whole steps. */
function change(place: Place, values: Values): void {
  location.replace(linkTo({ ...place, values: { ...place.values, ...values } }));
}

function Seed({ place }: { place: Place }) {
  const { seed = "" } = place.values;
  const [refusedOver, setRefusedOver] = useState<string | null>(null);
  function choose(text: string): void {
    setRefusedOver(SEED.accepts(text) ? null : seed);
    if (SEED.accepts(text)) change(place, { seed: text });
  }
  return (
    <div className="lesson-options">
      <TextEntry label="Seed" value={seed} onChange={choose} />
      <button type="button" onClick={() => choose(String(Number(seed) + 1))}>
        Next seed
      </button>
      {refusedOver === seed && (
        <p className="warning" role="alert">
          A seed is {SEED.expected}.
        </p>
      )}
    </div>
  );
}

export function Lesson({ place: linked, tables }: { place: Place; tables: ExampleFile[] }) {
  const hasTable = useStore((state) => ownTable(state) !== undefined);
  const place = useMemo(() => (hasTable ? linked : withBuiltInTable(linked)), [hasTable, linked]);
  const { lesson, steps, step, number, values } = place;
  const compute = useCallback(
    async (signal: AbortSignal) => {
      const source = { ...(await loadExample(values.example ?? step.examples[0], tables)), signal };
      const seed = Number(values.seed);
      const slide = await step.show({
        source,
        seed,
        values,
        change: (some) => change(place, some),
      });
      return { ...slide, step, credit: source.credit };
    },
    [place, step, values, tables],
  );
  const { value, refusal } = useComputed(compute);
  // The last slide stays while the next is computed, so that nothing flashes or loses the focus.
  const [slide, setSlide] = useState(value);
  if (value && value !== slide) setSlide(value);
  const busy = !value && refusal === undefined;

  useEffect(() => {
    const { title } = document;
    document.title = `${lesson.name}, step ${number} · Dagsmith`;
    scrollTo(0, 0);
    return () => {
      document.title = title;
    };
  }, [lesson, number]);

  function chooseExample(example: string): void {
    // A move of one table's search means nothing in another's.
    change(place, { example, ...("move" in values && { move: "0" }) });
  }

  return (
    <main className="lesson" aria-busy={busy}>
      <p className="lesson-name">
        Lesson {CATALOGUE.indexOf(lesson) + 1}: {lesson.name}
        <span className="unseen">
          , step {number} of {steps.length}
        </span>
      </p>
      {refusal !== undefined && (
        <p className="warning" role="alert">
          <strong>This step could not be shown.</strong> {refusal}{" "}
          <a
            className="link"
            href={stepLink(values.example === OWN_TABLE ? { ...place, values: {} } : place, number)}
          >
            Start the step afresh
          </a>
        </p>
      )}
      {slide && refusal === undefined && (
        <>
          <div className="lesson-words" aria-live="polite">
            <h2>{slide.title}</h2>
            {slide.text.filter(Boolean).map((paragraph) => (
              <p key={paragraph}>{paragraph}</p>
            ))}
            {slide.facts && <Facts facts={slide.facts} />}
          </div>
          <div className="lesson-figure">{slide.figure}</div>
          <div className="lesson-controls" inert={slide.step !== step}>
            {slide.task && (
              <p>
                <strong>Try it.</strong> {slide.task}
              </p>
            )}
            {slide.controls}
            {slide.step.examples.length > 1 && (
              <Options
                label="Table"
                value={values.example}
                options={slide.step.examples.filter((id) => id !== OWN_TABLE || hasTable)}
                name={exampleName}
                onChange={chooseExample}
              />
            )}
            {linked.values.example === OWN_TABLE && (
              <p className="note">
                {hasTable
                  ? `Your table stays on this computer. Whoever follows a link to this step sees it on ${exampleName(step.examples[0])}.`
                  : `This link was made on a table that is not open here, so the step is shown on ${exampleName(step.examples[0])}.`}
              </p>
            )}
            {slide.step.seeded && <Seed place={place} />}
          </div>
          <p className="lesson-credit note">{slide.credit}</p>
        </>
      )}
      {busy && (
        <p className="lesson-wait" role="status">
          Computing…
        </p>
      )}
      <LessonBar place={place} takeAway={value?.takeAway} />
    </main>
  );
}

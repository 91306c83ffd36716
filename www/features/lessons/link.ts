// A place in the lessons, to and from the hash of a link.

import { CATALOGUE, type LessonId } from "./catalogue";
import { OWN_TABLE } from "./sources";
import { oneOf, type Setting, type Step, type Values, wholeNumber } from "./step";
import { CONFOUNDING } from "./topics/confounding";
import { EQUIVALENCE } from "./topics/equivalence";
import { EXPLAINING_AWAY } from "./topics/explainingAway";
import { PRIOR } from "./topics/prior";
import { RECOVERY } from "./topics/recovery";
import { SEARCH } from "./topics/search";
import { SEPARATION } from "./topics/separation";

const STEPS: Record<LessonId, Step[]> = {
  "explaining-away": EXPLAINING_AWAY,
  recovery: RECOVERY,
  equivalence: EQUIVALENCE,
  search: SEARCH,
  prior: PRIOR,
  separation: SEPARATION,
  confounding: CONFOUNDING,
};

const LONGEST_QUOTE = 40;

export const SEED = wholeNumber(1);

export interface Place {
  lesson: (typeof CATALOGUE)[number];
  steps: Step[];
  step: Step;
  /** From 1. */
  number: number;
  /** The example, the step's own settings, and the seed. */
  values: Values;
}

function settingsOf({ examples, settings }: Step): Record<string, Setting> {
  return { example: oneOf(examples), ...settings, seed: SEED };
}

function quoted(text: string): string {
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
}

/** What a link leaves out takes its default. What it gets wrong is refused, never guessed. */
export function readLink(hash: string): Place | { fault: string } {
  const fields = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { lesson: id, step: numeral = "1", ...given } = fields;
  const lesson = CATALOGUE.find((one) => one.id === id);
  if (!lesson) {
    return { fault: id ? `There is no lesson called ${quoted(id)}.` : "It names no lesson." };
  }
  const steps = STEPS[lesson.id];
  const step = steps.find((_, index) => String(index + 1) === numeral);
  if (!step) {
    return { fault: `“${lesson.name}” has steps 1 to ${steps.length}, not ${quoted(numeral)}.` };
  }
  const settings = settingsOf(step);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(settings, name));
  if (unknown !== undefined) return { fault: `That step has no setting ${quoted(unknown)}.` };
  const values: Values = {};
  for (const [name, { initial, accepts, expected }] of Object.entries(settings)) {
    const text = given[name] ?? initial;
    if (!accepts(text)) {
      return { fault: `Its “${name}” is ${quoted(text)}, and must be ${expected}.` };
    }
    values[name] = text;
  }
  return { lesson, steps, step, number: Number(numeral), values };
}

export function linkTo({ lesson, number, values }: Place): string {
  return `#${new URLSearchParams({ lesson: lesson.id, step: String(number), ...values })}`;
}

/** The user's table does not travel in a link, so whoever lacks it gets the step's own example. */
export function withBuiltInTable(place: Place): Place {
  const { step, values } = place;
  if (values.example !== OWN_TABLE) return place;
  // A move of one table's search means nothing in another's.
  const fresh = { example: step.examples[0], ...("move" in values && { move: "0" }) };
  return { ...place, values: { ...values, ...fresh } };
}

/** Another step of the lesson, with the same seed and, if it can use it, the same example. */
export function stepLink(place: Place, number: number): string | undefined {
  const step = place.steps[number - 1];
  if (!step) return undefined;
  const values = Object.entries(settingsOf(step)).map(([name, { initial, accepts }]) => {
    const kept = name === "seed" || name === "example" ? place.values[name] : undefined;
    return [name, kept !== undefined && accepts(kept) ? kept : initial];
  });
  return linkTo({ ...place, number, values: Object.fromEntries(values) });
}

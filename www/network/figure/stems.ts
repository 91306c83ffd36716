// Colouring the items of a questionnaire by the scale that their names begin with.

import type { Prepare } from "../../engine/index";
import { sourceOf } from "../../state/document/recipe";
import { useDocument } from "../../state/document/store";
import { figureStyle } from "./style";

/** Before a last number, as in "A1" and "phq_9r", or else before the first break, as in "sleep_hours". */
const STEMS = [/^(.*\p{L})[\s._-]*\d+[\s._-]?\p{L}?$/u, /^([^\s._:-]+)[\s._:-]/u, /^(\p{L}+)\d/u];

/** By the rule that groups the most names. A stem needs two names, and a colouring two stems. */
export function stemsOf(names: string[]): Map<string, string> {
  const ways = STEMS.map((rule) => {
    const stems = names.map((name) => rule.exec(name)?.[1]);
    const shared = names.flatMap((name, index) => {
      const stem = stems[index];
      return stem && stems.indexOf(stem) !== stems.lastIndexOf(stem) ? [[name, stem] as const] : [];
    });
    return new Map(new Set(shared.map(([, stem]) => stem)).size > 1 ? shared : []);
  });
  return ways.reduce((best, way) => (way.size > best.size ? way : best));
}

/** The groups that the person has typed stay as they are. */
export function colourByStem(tableId: number, prepare: Prepare, names: string[]): void {
  const { groups } = figureStyle.of(useDocument.getState(), tableId);
  const stems = [...stemsOf(names)].map(([name, stem]) => [sourceOf(prepare, name), stem]);
  const typed = Object.entries(groups).filter(([, group]) => group.trim() !== "");
  figureStyle.change(tableId, { groups: Object.fromEntries([...stems, ...typed]) });
}

import { textWidth } from "../ui/typeface";
import type { NodeShape } from "./geometry";

export const LABEL_SIZE = 13;
export const LINE_HEIGHT = 15;
export const MARKER_ROOM = 10;
const WIDEST_LINE = 150;

/** Breaks after spaces and separators, and inside a word only if it alone is too wide. */
function wrap(name: string): string[] {
  const tooWide = (text: string) => textWidth(text.trimEnd(), LABEL_SIZE) > WIDEST_LINE;
  const pieces = name.split(/(?<=[\s_/-])/).flatMap((word) => (tooWide(word) ? [...word] : [word]));
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line !== "" && tooWide(line + piece)) {
      lines.push(line);
      line = "";
    }
    line += piece;
  }
  return [...lines, line];
}

/** A node large enough for its whole name. */
export function nodeShape(name: string): NodeShape {
  const lines = wrap(name);
  const text = Math.max(...lines.map((line) => textWidth(line, LABEL_SIZE)));
  return {
    name,
    lines,
    width: Math.max(36, Math.ceil(text) + 24),
    height: lines.length * LINE_HEIGHT + 13,
  };
}

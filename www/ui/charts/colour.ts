// Colours as theme tokens, so that charts follow the dark theme and are saved in the light one.

const COLOURS = ["var(--accent)", "var(--second)", "var(--turned)", "var(--arc)"];
const DASHES = [undefined, "6 3", "2 3", "9 3 2 3"];

/** The line of a series: its colour is its family's, and its dash tells the family's members apart. */
export function seriesLine(family: number, member = 0) {
  return {
    stroke: COLOURS[family % COLOURS.length],
    strokeDasharray: DASHES[(member + Math.floor(family / COLOURS.length)) % DASHES.length],
  };
}

const MARKERS = [
  "M-2.6,0a2.6,2.6 0 1 0 5.2,0a2.6,2.6 0 1 0 -5.2,0",
  "M-2.4,-2.4h4.8v4.8h-4.8z",
  "M0,-3.4L3.1,2.2H-3.1z",
  "M0,-3.3L3.3,0L0,3.3L-3.3,0z",
];

/** A path about the origin, which tells families apart where colour cannot. */
export function seriesMarker(family: number): string | undefined {
  return MARKERS[family % MARKERS.length];
}

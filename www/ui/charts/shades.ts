import { scaleLinear } from "d3-scale";

/** Up to here, ink keeps a contrast of 4.5 on the shade in both themes. */
const DEEPEST = 0.52;

/** A scale from pale to deep, as attributes to spread on a shape. Ink is legible on all of it. */
export function shades(domain: [low: number, high: number]) {
  const opacity = scaleLinear(domain, [0.04, DEEPEST]).clamp(true);
  return (value: number) => ({
    fill: "var(--accent)",
    fillOpacity: Number(opacity(value).toFixed(3)),
  });
}

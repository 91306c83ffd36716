// Numbers as the page prints them. The locale is fixed because the sentences around them are English.

const LOCALE = "en-US";

export function fixed(value: number, digits: number): string {
  const text = value.toLocaleString(LOCALE, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
  return text.replace("-", "−");
}

/** Parameter counts can pass 2^53, where their last digits would be invented. */
export function formatCount(value: number): string {
  return value > Number.MAX_SAFE_INTEGER ? value.toExponential(2) : fixed(value, 0);
}

export function formatScore(value: number): string {
  return fixed(value, 2);
}

export function formatTick(value: number): string {
  return value.toLocaleString(LOCALE).replace("-", "−");
}

/** Rounds up, so that a bound never claims more than was proved. */
export function formatGap(value: number): string {
  return formatScore(Math.ceil(Math.max(value, 0) * 100) / 100);
}

export function formatSeconds(seconds: number): string {
  if (seconds < 0.9995) return `${Math.max(1, Math.round(seconds * 1000))} ms`;
  return `${fixed(seconds, seconds < 9.95 ? 1 : 0)} s`;
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Rounding never turns the unlikely into the impossible, or the likely into the certain. */
export function formatPercent(share: number): string {
  if (share === 0 || share > 1 - 1e-12) return share === 0 ? "0%" : "100%";
  if (share < 0.0005) return "<0.1%";
  return share >= 0.9995 ? ">99.9%" : `${fixed(100 * share, 1)}%`;
}

/** Rounded down, so that a share of resamples never seems to reach a threshold that it does not. */
export function wholePercent(share: number): string {
  const whole = Math.floor(share * 100 + 1e-9);
  return whole === 0 && share > 0 ? "<1%" : `${whole}%`;
}

/** With its sign, unless it rounds to zero. */
export function formatChange(change: number, digits = 2): string {
  const text = fixed(change, digits);
  return change > 0 && text !== fixed(0, digits) ? `+${text}` : text;
}

export function formatSignificant(value: number, digits = 4): string {
  const plain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e15);
  const text = plain
    ? value.toLocaleString(LOCALE, { maximumSignificantDigits: digits, signDisplay: "negative" })
    : value.toExponential(digits - 1);
  return text.replaceAll("-", "−");
}

/** Values of one number, all to the decimal place that tells their range to about a hundredth. */
export function formatMeasures(values: number[]): string[] {
  const range = Math.max(...values) - Math.min(...values);
  const decimals = Math.ceil(2 - Math.log10(range));
  const fits = decimals <= 8 && values.every((value) => Math.abs(value) < 1e15);
  return values.map((value) =>
    fits ? fixed(value, Math.max(0, decimals)) : formatSignificant(value),
  );
}

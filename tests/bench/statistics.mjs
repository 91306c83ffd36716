// Repeating runs and summarising them.

/** Longer runs vary little, and repeating them would make the benchmark unaffordable. */
export const LONG_RUN_SECONDS = 3;

/** The run with the median time; of an even number, the slower of the middle two. */
export function medianRun(runs) {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[Math.floor(runs.length / 2)];
}

export async function repeat(times, run) {
  const runs = [await run()];
  while (runs.length < times && runs.at(-1).seconds <= LONG_RUN_SECONDS) runs.push(await run());
  return runs;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** NaN if there are no values or any is missing, so that a failed run cannot improve a mean. */
export function geometricMean(values) {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}

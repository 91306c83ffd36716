import { seconds, table, verdict } from "../markdown.mjs";
import { medianRun, repeat } from "../statistics.mjs";
import { BYTES_PER_SECOND, ROUND_TRIP_MS } from "../targets/first-visit.mjs";

export const title = "a first visit, from the address to the Asia example's network";

const GOAL_SECONDS = 2.5;
const CASES = [
  { name: "host with isolation headers", isolated: true },
  { name: "host without them", isolated: false },
];
const NOTE =
  `The site is gzipped, on one line of ${(8 * BYTES_PER_SECOND) / 1e6} Mbit/s with a round trip of ${ROUND_TRIP_MS} ms. ` +
  "The cache is empty, the service worker runs, and each button is pressed as soon as it can be.";

export async function run(bench) {
  const rows = [];
  const goals = [];
  for (const { name, isolated } of bench.browser ? bench.choose(CASES) : []) {
    const runs = await repeat(bench.options.repeats, () => bench.browser.visit({ isolated }));
    bench.raw.push({ visit: name, runs });
    const { firstScreen, seconds: taken, threads } = medianRun(runs);
    rows.push({
      Case: name,
      "First screen": seconds(firstScreen),
      "First network": seconds(taken),
      Threads: threads,
    });
    goals.push(verdict(`${name}: in ${GOAL_SECONDS} s`, seconds(taken), taken <= GOAL_SECONDS));
  }
  return [NOTE, table(rows), table(goals)];
}

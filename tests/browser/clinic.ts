// A simulated clinic, in which the sicker patients are treated more often.

import { fixedStream } from "../../www/network/layout/random";

/** Treatment lowers the chance of death by this much, at any severity. */
export const TRUE_EFFECT = -0.15;

export function clinicTable(rows = 3000): string {
  const random = fixedStream();
  const yes = (chance: number) => random() < chance;
  const word = (flag: boolean) => (flag ? "yes" : "no");
  const lines = Array.from({ length: rows }, () => {
    const [old, smoker] = [yes(0.5), yes(0.35)];
    const severe = yes(0.1 + 0.4 * Number(old) + 0.35 * Number(smoker));
    const treated = yes(severe ? 0.8 : 0.2);
    const died = yes(0.2 + 0.55 * Number(severe) + TRUE_EFFECT * Number(treated));
    const cough = yes(0.05) ? "" : word(yes(smoker ? 0.7 : 0.15));
    return [old ? "old" : "young", word(smoker), word(severe), word(treated), word(died), cough];
  });
  return ["age,smoker,severe,treated,died,cough", ...lines].join("\n");
}

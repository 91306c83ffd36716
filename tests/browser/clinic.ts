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

/** Laboratory values are skewed. Creatinine is U-shaped in pressure, and one is mistyped. */
export function laboratoryTable(rows = 900): string {
  const random = fixedStream();
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const lines = Array.from({ length: rows }, (_, row) => {
    const [isMale, age, pressure] = [random() < 0.5, normal(), normal()];
    const kidney = 0.5 * pressure ** 2 + 0.5 * normal();
    const inflammation = (isMale ? 0.9 : -0.1) * age + 0.6 * normal();
    const isAdmitted = random() < 1 / (1 + Math.exp(1 - 1.5 * inflammation));
    return [
      isMale ? "m" : "f",
      Math.round(60 + 10 * age),
      row === 5 ? 1350 : Math.round(130 + 15 * pressure),
      (70 * Math.exp(0.4 * kidney)).toFixed(1),
      (5 * Math.exp(1.2 * inflammation)).toFixed(2),
      isAdmitted ? "yes" : "no",
    ];
  });
  return ["sex,age,pressure,creatinine,crp,admitted", ...lines].join("\n");
}

/** Coffee and cancer share a cause that is not in the table, and each has one of its own that is. */
export function hiddenCauseTable(rows = 2000): string {
  const random = fixedStream();
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const lines = Array.from({ length: rows }, () => {
    const [shifts, radon, smoking] = [normal(), normal(), normal()];
    const row = [shifts, radon, shifts + smoking + normal(), radon + smoking + normal()];
    return row.map((value) => value.toFixed(2));
  });
  return ["shifts,radon,coffee,cancer", ...lines].join("\n");
}

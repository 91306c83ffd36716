// What a fitted relation does, where a slope would mislead.

import type { Course, FittedCurve } from "../../engine/index";
import { formatSignificant } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import type { EdgeReading } from "./reading";

const COURSES: Record<Course, string> = {
  rises: "rises",
  falls: "falls",
  "u-shaped": "falls and then rises",
  peaked: "rises and then falls",
  wavy: "rises and falls in turn",
  level: "hardly changes",
};

const NAMES: Partial<Record<Course, string>> = {
  "u-shaped": "U-shaped",
  peaked: "Peaked",
  wavy: "Wavy",
};

function heldAt({ heldAt }: FittedCurve): string {
  return typeof heldAt === "number" ? formatSignificant(heldAt, 3) : (heldAt ?? "");
}

/** Tells it from the other curves of its chart. */
export function curveName(curve: FittedCurve, { second, report: { fit } }: EdgeReading): string {
  if (curve.heldAt !== null) return `${fit?.dependsOn[0]} = ${heldAt(curve)}`;
  return curve.state === null ? "Fitted curve" : `${second} = ${curve.state}`;
}

/** A heading and its sentence. Nothing for a relation that is straight and the same in all rows. */
export function describeRelation({ first, second, report: { fit } }: EdgeReading) {
  if (!fit || !(fit.curved || fit.dependsOn.length > 0)) return undefined;
  const { curves, curved, dependsOn } = fit;
  const [one] = curves;
  const isAlike = curves.every(({ course }) => course === one?.course);
  const shape = curved && ((isAlike && one && NAMES[one.course]) || "Curved");
  const depends = dependsOn.length > 0 && `epends on ${listed(dependsOn)}`;
  const heading = shape && depends ? `${shape}, and d${depends}` : shape || `D${depends}`;
  if (!one || curves.some(({ state }) => state !== one.state)) return { heading, sentence: "" };
  const subject = one.state === null ? second : `the chance that ${second} is ${one.state}`;
  const each = curves.map(
    (own) => `${COURSES[own.course]} where ${dependsOn[0]} is ${heldAt(own)}`,
  );
  const course = isAlike ? COURSES[one.course] : each.join(", but ");
  return { heading, sentence: `As ${first} grows, ${subject} ${course}.` };
}

// What was made of rows that are no independent cases, in sentences.

import { columnRecipe } from "../storage/columns";
import type { Preparation } from "../storage/values";
import { counted, formatCount } from "../ui/numbers";
import { listed } from "../ui/wording";
import { cite } from "./citations";
import type { Prepared } from "./prepared";

function groupSentences({ design, columns }: Preparation, traits: string[]): (string | false)[] {
  const group = columns.find(({ role }) => role === "group")?.name;
  if (group === undefined) return [];
  const groups = `Its rows form ${formatCount(design?.people ?? 0)} groups by ${group}.`;
  if (design?.level === "between") {
    return [
      groups,
      "Each became one row, with its mean of each number and its commonest state of each category.",
    ];
  }
  const together = design?.samplesByTime ? "" : "were kept together in folds and resamples";
  if (design?.level !== "within") {
    return [
      `Rows with the same ${group} ${together && `${together}, but `}count as independent in the score.`,
    ];
  }
  return [
    groups,
    "Edges between readings were learned within groups, after each group's own level had been taken out.",
    traits.length > 0 &&
      `What never changes within a group (${listed(traits)}) counted once for each, as did its edges to the readings' levels.`,
    together !== "" && `A group's rows ${together}.`,
  ];
}

function timeSentences({ design, columns }: Preparation): (string | false)[] {
  if (!design?.hasTime) return [];
  const { lags, level, hasTrend, samplesByTime } = design;
  const time = columns.find(({ role }) => role === "time")?.name;
  return [
    `The rows were ordered in time ${time === undefined ? "as they stand in the file" : `by ${time}`}.`,
    lags > 0 &&
      `Each reading could have parents from its own step and from the ${lags === 1 ? "step" : counted(lags, "step")} before, and a row that lacks those served only as another's past.`,
    lags > 0 &&
      level === "within" &&
      `Slopes on the past were corrected for the bias of centring ${cite("nickell")}.`,
    hasTrend && "A trend or season in time was taken out of the readings.",
    samplesByTime &&
      "Resamples took blocks of steps, and each fold learned only from the steps before those that it tested.",
  ];
}

export function designSentences(
  { variables, resolved }: Prepared,
  preparation: Preparation,
): (string | false)[] {
  const { column, targets = {} } = resolved.interventions ?? {};
  const nameOf = (source: string) => columnRecipe(resolved, source).name ?? source;
  const experiments = Object.entries(targets).flatMap(([key, set]) =>
    set.length === 0
      ? []
      : `${listed(set.map(nameOf))} where ${column === undefined ? `${key} is marked` : `${column} is ${key}`}`,
  );
  const roots = Object.entries(resolved.columns ?? {}).flatMap(([source, own]) =>
    own.noParents ? nameOf(source) : [],
  );
  return [
    ...groupSentences(
      preparation,
      variables.flatMap(({ name, isTrait }) => (isTrait ? name : [])),
    ),
    ...timeSentences(preparation),
    experiments.length > 0 &&
      `Experiments set ${experiments.join("; ")}. Each variable was scored on the rows in which it was left alone, and the class shown is the one that the experiments leave ${cite("hauser")}.`,
    preparation.design?.hasShifts === true &&
      "The conditions also shifted other variables, so each condition's own level was taken out.",
    roots.length > 0 && `No arc was allowed into ${listed(roots)}.`,
  ];
}

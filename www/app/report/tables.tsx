// The report's own tables.

import type { ConstraintsChoice, StrengthResult } from "../../engine/index";
import { FLAGS } from "../../features/data/review/words";
import { resampledIn, sharePointing } from "../../network/checked/holding";
import {
  type Edge,
  edgeName,
  type Network,
  runDrawing,
  shapeOf,
  slopeOf,
} from "../../network/edges";
import { ownDrawing } from "../../network/own/drawing";
import { binning } from "../../report/dataMethods";
import type { Prepared } from "../../report/prepared";
import { type Result, titleOf } from "../../storage/result";
import {
  counted,
  formatChange,
  formatCount,
  formatSignificant,
  wholePercent,
} from "../../ui/numbers";
import { listed } from "../../ui/wording";

const MOST_STATES = 12;

export function DataSummary({ data: { variables, chosen, preparation } }: { data: Prepared }) {
  const { columns = [] } = preparation ?? {};
  const reviews = new Map(columns.filter((one) => one.included).map((one) => [one.name, one]));
  const leftOut = columns
    .filter(({ included, role }) => !included && !role)
    .map(({ name, flag }) => (flag ? `${name} (${FLAGS[flag].toLowerCase()})` : name));
  return (
    <>
      <table aria-label="Variables">
        <thead>
          <tr>
            <th scope="col">Variable</th>
            <th scope="col">States, with their rows</th>
            <th scope="col" className="number">
              Gaps
            </th>
          </tr>
        </thead>
        <tbody>
          {variables.map(({ name, counts, continuous, ...variable }) => {
            const { source = name, kind, bins, gaps } = reviews.get(name) ?? {};
            // A kept number has bins too, but only for drawing and exporting it.
            const states = continuous && kind !== "ordered" ? [] : variable.states;
            return (
              <tr key={name}>
                <th scope="row">
                  {name}
                  {source !== name && <small>{source} in the file</small>}
                </th>
                <td>
                  {states.slice(0, MOST_STATES).map((state, index) => (
                    <span key={state} className="state">
                      {state} <span className="note">{formatCount(counts[index] ?? 0)}</span>
                    </span>
                  ))}
                  {states.length > MOST_STATES &&
                    `and ${counted(states.length - MOST_STATES, "more state")}`}
                  {continuous ? (
                    <small>
                      Analysed {chosen.numbers === "rank" ? "by its ranks" : "as a number"}
                    </small>
                  ) : (
                    bins && <small>Cut {binning(bins)}</small>
                  )}
                </td>
                <td className="number">{gaps === undefined ? "–" : formatCount(gaps)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {leftOut.length > 0 && <p className="note">Left out: {leftOut.join(", ")}.</p>}
    </>
  );
}

function direction({ directed, kind, marks, note }: Edge): string | undefined {
  if (marks) return note;
  if (!directed) return "Open: equivalent networks differ";
  if (kind === "shaped") return "Told only by a curve or a product";
  return kind === "known"
    ? "Follows from background knowledge"
    : "Fixed: equivalent networks agree";
}

export function EdgeList({
  network,
  asDrawn,
  strength,
}: {
  network: Network;
  asDrawn: boolean;
  strength?: StrengthResult;
}) {
  const { edges } = asDrawn ? ownDrawing(network) : runDrawing(network, "class");
  if (edges.length === 0) return <p>The network has no edges.</p>;
  const arcs = new Set(network.arcs.map((arc) => JSON.stringify(arc)));
  const asScored = ({ from, to }: Edge) =>
    [
      [from, to],
      [to, from],
    ]
      .find((arc) => arcs.has(JSON.stringify(arc)))
      ?.join(" → ") ?? "Not scored";
  const resampled = strength && resampledIn(strength);
  const support = ({ from, to, directed, marks }: Edge) => {
    const found = resampled?.([from, to]);
    const agreeing =
      found && directed && !marks && `, ${wholePercent(sharePointing(found, [from, to]))} this way`;
    return `${wholePercent(found?.strength ?? 0)}${agreeing || ""}`;
  };
  const hasSlopes = !network.pag && Boolean(network.slopes?.length || network.shapes);
  const slopeText = ({ from, to }: Edge) => {
    const own = slopeOf(network, [from, to]);
    if (!own) return shapeOf(network, [from, to]);
    return `${formatSignificant(own.slope, 3)} (${formatChange(own.standardized)})`;
  };
  return (
    <table aria-label="Edges of the network">
      <thead>
        <tr>
          <th scope="col">Edge</th>
          <th scope="col">Direction</th>
          <th scope="col">Scored as</th>
          {strength && <th scope="col">In resamples</th>}
          {hasSlopes && (
            <th scope="col" className="number">
              Slope (in standard deviations)
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {edges.map((edge) => (
          <tr key={JSON.stringify([edge.from, edge.to])}>
            <th scope="row">{edgeName(edge)}</th>
            <td>{asDrawn ? "Assumed" : direction(edge)}</td>
            <td>{asScored(edge)}</td>
            {strength && <td>{support(edge)}</td>}
            {hasSlopes && <td className="number">{slopeText(edge)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function rulesOf({ required = [], forbidden = [], tiers = [] }: ConstraintsChoice = {}) {
  const arcs = (all: string[][]) => all.map((arc) => arc.join(" → "));
  return [
    ["Required", arcs(required)] as const,
    ["Forbidden", arcs(forbidden)] as const,
    ...tiers.map((names, index) => [`Tier ${index + 1}`, names] as const),
  ].filter(([, entries]) => entries.length > 0);
}

type Ruled = Pick<Result, "kind" | "id"> & { job: { constraints?: ConstraintsChoice } };

/** Each set of rules once, under the results that had it. */
export function Knowledge({ results }: { results: Ruled[] }) {
  const sets = new Map<string, { rules: ReturnType<typeof rulesOf>; titles: string[] }>();
  for (const { kind, id, job } of results) {
    const rules = rulesOf(job.constraints);
    const key = JSON.stringify(rules);
    const titles = [...(sets.get(key)?.titles ?? []), titleOf({ kind, id })];
    if (rules.length > 0) sets.set(key, { rules, titles });
  }
  if (sets.size === 0) return null;
  return (
    <section aria-label="Background knowledge">
      <h2>Background knowledge</h2>
      {[...sets].map(([key, { rules, titles }]) => (
        <div key={key}>
          <p className="note">In {listed(titles)}:</p>
          <dl className="terms">
            {rules.map(([name, entries]) => [
              <dt key={name}>{name}</dt>,
              <dd key={`${name} entries`}>{entries.join(", ")}</dd>,
            ])}
          </dl>
        </div>
      ))}
    </section>
  );
}

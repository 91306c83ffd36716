import { type ComponentType, createContext, lazy, Suspense, use } from "react";
import type { Arc, Prepare, VariableSummary } from "../engine/index";
import { hasRule, withRule } from "../state/document/constraints";
import { sourceOf } from "../state/document/recipe";
import type { Table } from "../state/document/store";
import { changeConstraints } from "../state/session/knowledge";
import { learn } from "../state/session/learning";
import { RUN, useStore } from "../state/session/store";
import { useBusy } from "../state/session/tasks";
import { selectArc, showView } from "../state/session/view";
import type { RunCheck } from "../storage/result";
import { IconButton } from "../ui/buttons";
import { formatChange, formatSignificant } from "../ui/numbers";
import { once } from "../ui/presses";
import { EdgeCheck } from "./checked/EdgeCheck";
import { inWords, joins, type Network, scoreOfNetwork, slopeOf } from "./edges";

const EdgePanel = lazy(() => import("./association/EdgePanel"));

/** What the views know of an edge, which the shell supplies, since a figure imports no feature. */
export const EdgeFindings = createContext<ComponentType<{ arc: Arc; prepare: Prepare }>>(
  () => null,
);

interface Props {
  arc: Arc;
  /** The one in view. Keep its arcs memoised. */
  network: Omit<Network, "variables" | "cpdag">;
  table: Table;
  /** The recipe of the network in view, whose names the table may since have changed. */
  prepare: Prepare;
  variables: VariableSummary[];
  check?: RunCheck | null;
}

/** A study's view draws its own networks, and would hide the new run. */
function learnAgain(): void {
  if (useStore.getState().view !== "Knowledge") showView("Learn");
  learn();
}

/** What is behind an edge, and rules that forbid it from the next run on. */
export function ArcCard({ arc, network, table, prepare, variables, check }: Props) {
  const [slope, score] = [slopeOf(network, arc), scoreOfNetwork(network)];
  const shaped = network.directedByShape?.find(([from, to]) => joins({ from, to }, arc));
  const marked = network.pag?.find(({ between }) => between.every((end) => arc.includes(end)));
  const Findings = use(EdgeFindings);
  const busy = useBusy(RUN);
  const [from, to] = arc.map((name) => {
    const source = sourceOf(prepare, name);
    return table.report.columns.find((column) => column.included && column.source === source)?.name;
  });

  const ways: Arc[] =
    from === undefined || to === undefined
      ? []
      : [
          [from, to],
          [to, from],
        ];
  const isForbidden = (way: Arc) => hasRule(table.constraints, "forbidden", way);
  const forbid = (way: Arc) =>
    changeConstraints(table.id, (known) =>
      withRule(withRule(known, "required", way, false), "forbidden", way, !isForbidden(way)),
    );

  return (
    <aside className="variable-card arc-card stack" aria-label="Selected arc">
      <div className="spread">
        <h3>{arc.join(" and ")}</h3>
        <IconButton icon="close" label="Close" onClick={() => selectArc(null)} />
      </div>
      {marked && <p>{inWords(marked)}.</p>}
      {ways.map((way) => (
        <fieldset key={JSON.stringify(way)} className="arc-direction" aria-label={way.join(" → ")}>
          {way.join(" → ")}
          <button type="button" aria-pressed={isForbidden(way)} onClick={() => forbid(way)}>
            This cannot be
          </button>
        </fieldset>
      ))}
      {ways.some(isForbidden) && (
        <button type="button" className="primary" aria-disabled={busy} onClick={once(learnAgain)}>
          Learn again
        </button>
      )}
      {check && <EdgeCheck {...{ arc, check, variables }} />}
      <Suspense>
        <EdgePanel {...{ arc, prepare, score, table, variables }} arcs={network.arcs} />
      </Suspense>
      {slope && !marked && (
        <p className="note">
          With its other parents held fixed, {slope.to} is{" "}
          {formatSignificant(Math.abs(slope.slope), 3)} {slope.slope < 0 ? "lower" : "higher"} for
          each unit of {slope.from}
          {prepare.numbers === "rank" && ", in normal scores"}
          {slope.tangent && ", near the middle of the rows"} ({formatChange(slope.standardized)} in
          standard deviations).
        </p>
      )}
      {shaped && (
        <p className="note">
          Only a shape decides that it points from {shaped[0]} to {shaped[1]}. With straight lines
          both ways would fit alike. A curve or a product, here or upstream, fits better this way,
          provided that the noise merely adds to it.
        </p>
      )}
      <Suspense>
        <Findings {...{ arc, prepare }} />
      </Suspense>
    </aside>
  );
}

import { type ComponentType, createContext, use } from "react";
import type { EdgeWeightsReport, VariableSummary } from "../engine/index";
import type { Table } from "../state/document/store";
import { selectVariable } from "../state/session/view";
import { IconButton } from "../ui/buttons";
import { fixed, formatScore, wholePercent } from "../ui/numbers";
import { StateBars } from "../ui/StateBars";
import { childrenOf, type Network, parentsOf } from "./edges";

export type Families = Omit<Network, "variables" | "cpdag">;

/** What the views can be asked about a variable, which the shell supplies, since a figure imports no feature. */
export const VariableQuestions = createContext<ComponentType<{ table: Table; name: string }>>(
  () => null,
);

interface Props {
  name: string;
  table: Table;
  weights?: EdgeWeightsReport;
  variables: VariableSummary[];
  report: Families;
  /** Names the run that the card describes, where two are drawn. */
  runName?: string;
  isolated: boolean;
  onIsolate: () => void;
  onPick: (name: string) => void;
}

/** One variable's family, local score and states. */
export function VariableCard(props: Props) {
  const { name, variables, report, runName, isolated, onIsolate, onPick } = props;
  const Questions = use(VariableQuestions);
  const weighed = props.weights?.variables.find((own) => own.name === name);
  const variable = variables.find((column) => column.name === name);
  const undecided = new Set(report.pdag.undirected.filter((ends) => ends.includes(name)).flat());
  const relatives = (names: string[]) =>
    names.length === 0
      ? "None"
      : names.map((relative) => (
          <button key={relative} type="button" className="link" onClick={() => onPick(relative)}>
            {relative}
            {undecided.has(relative) && " *"}
          </button>
        ));
  return (
    <aside className="variable-card stack" aria-label="Selected variable">
      <div className="spread">
        <h3>{name}</h3>
        <IconButton icon="close" label="Close" onClick={() => selectVariable(null)} />
      </div>
      {runName && <p className="note">In {runName}</p>}
      <Questions table={props.table} name={name} />
      <dl>
        <dt>Parents</dt>
        <dd>{relatives(parentsOf(name, report.arcs))}</dd>
        <dt>Children</dt>
        <dd>{relatives(childrenOf(name, report.arcs))}</dd>
        {report.families && (
          <>
            <dt>Its part of the network's score</dt>
            <dd>{variable ? formatScore(report.families[name] ?? Number.NaN) : "Left out"}</dd>
          </>
        )}
        {weighed && weighed.explained !== null && (
          <>
            <dt>Strength, and variance explained</dt>
            <dd>
              {fixed(weighed.strength, 2)}, {wholePercent(weighed.explained)}
            </dd>
          </>
        )}
      </dl>
      {undecided.size > 0 && <p className="note">* An equivalent network has this arc reversed.</p>}
      {variable?.continuous && <p className="note">It is kept as a number. Its rows, by value:</p>}
      {variable && <StateBars key={name} variable={variable} rows={report.rows} />}
      <button type="button" onClick={onIsolate}>
        {isolated ? "Show the whole network" : "Show its neighbourhood"}
      </button>
    </aside>
  );
}

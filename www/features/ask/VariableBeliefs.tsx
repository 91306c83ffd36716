import { useState } from "react";
import { type Belief, changeText, stateName } from "../../network/beliefs/beliefs";
import { useStore } from "../../state/session/store";
import type { Subject } from "../../state/session/subjects";
import { selectVariable } from "../../state/session/view";
import { Choice } from "../../ui/fields";
import { formatPercent } from "../../ui/numbers";
import { NumberFinding } from "./NumberFinding";
import { TableDialog } from "./TableDialog";
import { useInquiry } from "./useInquiry";

/** One variable with all its states, at a size that can be read whatever the figure's zoom. */
export function VariableBeliefs({ subject, beliefs }: { subject: Subject; beliefs: Belief[] }) {
  const { pick, kind } = useInquiry(subject);
  const selected = useStore(({ variable }) => variable);
  const [tabled, setTabled] = useState(false);
  const belief = beliefs.find(({ name }) => name === selected) ?? beliefs[0];
  if (!belief) return null;
  const { name, states, number, finding } = belief;
  const choice = (
    <Choice
      label="Variable"
      value={name}
      options={beliefs.map((one) => [one.name, one.name])}
      onChange={selectVariable}
    />
  );
  return (
    <section className="stack" aria-label="Variable in view">
      <div className="spread variable-choice">
        {choice}
        <button type="button" onClick={() => setTabled(true)}>
          {number ? "Its equation" : "Its table"}
        </button>
      </div>
      {number && (
        <NumberFinding
          key={name}
          {...{ number, finding, kind }}
          onPick={(value, as) => pick(name, value, as)}
        />
      )}
      <ul className="state-buttons" data-kind={finding?.kind}>
        {states.map((row) => (
          <li key={row.state}>
            <button
              type="button"
              className="quiet"
              aria-pressed={finding?.state === row.state}
              onClick={() => pick(name, row.state)}
            >
              <span className="state-name" title={row.state}>
                {stateName(row.state)}
              </span>{" "}
              <span className="state-bar">
                <span style={{ width: `${100 * (row.probability ?? 0)}%` }} />
              </span>
              <span>{row.probability === null ? "–" : formatPercent(row.probability)}</span>{" "}
              <span className="note">{finding ? "" : changeText(row)}</span>
            </button>
            {row.interval && !finding && (
              <p className="note state-interval">
                95% interval {row.interval.map(formatPercent).join(" to ")}
              </p>
            )}
          </li>
        ))}
      </ul>
      {subject.run && !finding && (
        <p className="note">
          Intervals say how little the rows pin the probabilities down. They take the network as
          given.
        </p>
      )}
      {tabled && (
        <TableDialog
          subject={subject}
          variable={name}
          choice={choice}
          onClose={() => setTabled(false)}
        />
      )}
    </section>
  );
}

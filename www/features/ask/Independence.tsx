import { useCallback } from "react";
import type { DescribeReport } from "../../engine/index";
import { separationSentences } from "../../network/separation";
import { separationAsked, separationForm, separationIn } from "../../state/session/separation";
import { useStore } from "../../state/session/store";
import { keyOf, type Subject } from "../../state/session/subjects";
import { useComputed } from "../../state/session/useComputed";
import { IconButton } from "../../ui/buttons";
import { NameChoice } from "../../ui/fields";

export function useSeparation(subject: Subject, network: DescribeReport | null) {
  const asked = useStore((state) => separationAsked(state, keyOf(subject)));
  const compute = useCallback(
    async () =>
      network &&
      separationIn(
        network.variables.map(({ name }) => name),
        network.arcs,
        asked,
      ),
    [network, asked],
  );
  return { asked, separation: useComputed(compute).value };
}

/** A question about the arcs alone, whose open path the figure lights while it is unfolded. */
export function Independence({ subject, network }: { subject: Subject; network: DescribeReport }) {
  const { asked, separation } = useSeparation(subject, network);
  const names = network.variables.map(({ name }) => name);
  const { first = "", second = "", given = [] } = asked ?? {};
  const others = names.filter((name) => name !== first && name !== second);
  const held = others.filter((name) => given.includes(name));
  return (
    <details
      open={asked !== null}
      onToggle={({ currentTarget: { open } }) =>
        open !== (asked !== null) && separationForm.change({ subject: open ? keyOf(subject) : "" })
      }
    >
      <summary className="note">Are two variables independent?</summary>
      {asked && (
        <div className="stack">
          <div className="field-pairs">
            <NameChoice
              label="One variable"
              names={names}
              value={first}
              onChange={(name) => separationForm.change({ first: name })}
            />
            <NameChoice
              label="The other"
              names={names.filter((name) => name !== first)}
              value={second}
              onChange={(name) => separationForm.change({ second: name })}
            />
          </div>
          <NameChoice
            label="Given"
            names={others.filter((name) => !held.includes(name))}
            value=""
            onChange={(name) => separationForm.change({ given: [...held, name] })}
          />
          <ul className="chips">
            {held.map((name) => (
              <li key={name} className="chip">
                {name}
                <IconButton
                  icon="close"
                  label={`No longer give ${name}`}
                  onClick={() =>
                    separationForm.change({ given: held.filter((other) => other !== name) })
                  }
                />
              </li>
            ))}
          </ul>
          <output aria-label="Independence">
            {separation && separationSentences(separation, network.arcs).join(" ")}
          </output>
        </div>
      )}
    </details>
  );
}

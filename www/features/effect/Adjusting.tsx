// The one question before an effect: what came before the cause, or what to adjust for.

import { useCallback, useState } from "react";
import { type GivenRun, isOwn, type Run } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { setsOf } from "../../state/session/ownNetwork";
import { useStore } from "../../state/session/store";
import { useComputed } from "../../state/session/useComputed";
import { Field } from "../../ui/fields";
import { listed } from "../../ui/wording";
import { effectForm, namesOf, proposal } from "./estimating";
import { setsInWords } from "./words";
import "./effect.css";

interface Props {
  table: Table;
  run: Run | undefined;
  cause: string;
  outcome: string;
}

/** With more names than this, typing them can be quicker than pressing them. */
const MANY = 12;

function TypedNames({ names, onChange }: { names: string[]; onChange: (names: string[]) => void }) {
  const [text, setText] = useState("");
  const wordsIn = (typed: string) =>
    typed
      .split(/[,;+\t]/)
      .flatMap((part) => (find(part) ? part : part.split(" ")))
      .filter((word) => word.trim() !== "");
  const find = (word: string) =>
    names.find((name) => name === word.trim()) ??
    names.find((name) => name.toLowerCase() === word.trim().toLowerCase());
  const unknown = wordsIn(text).filter((word) => !find(word));
  function type(typed: string): void {
    setText(typed);
    onChange(wordsIn(typed).flatMap((word) => find(word) ?? []));
  }
  return (
    <>
      <Field label="Or type their names">
        {(id) => (
          <input
            id={id}
            type="text"
            autoComplete="off"
            value={text}
            onChange={({ target }) => type(target.value)}
          />
        )}
      </Field>
      {unknown.length > 0 && <p className="note">Not among them: {listed(unknown)}.</p>}
    </>
  );
}

function Picker({ table, run, cause, outcome }: Props) {
  const form = useStore((state) => effectForm.of(state, table.id));
  const { isOwnSet, hasPicked, isAnswered, picked: own } = form;
  const { value: proposed } = useComputed(
    useCallback(
      (signal) => proposal(table, run, { cause, outcome }, signal),
      [table, run, cause, outcome],
    ),
  );
  const names = namesOf(table).filter((name) => name !== cause && name !== outcome);
  const picked = hasPicked ? own : (proposed ?? []);
  const pick = (chosen: string[]) =>
    effectForm.change(table.id, { hasPicked: true, isAnswered: false, picked: chosen });
  if (names.length === 0) return null;
  // A long list would push the answer out of sight.
  if (names.length > MANY && isAnswered) {
    return (
      <p>
        {isOwnSet ? "Adjusted for" : `Measured before ${cause}`}: {listed(picked) || "nothing"}.{" "}
        <button type="button" className="link" onClick={() => pick(picked)}>
          Change
        </button>
      </p>
    );
  }
  return (
    <fieldset className="stack" aria-busy={!hasPicked && !proposed}>
      <legend>{isOwnSet ? "Adjust for" : `What was measured before ${cause}?`}</legend>
      <div className="chips">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            className="chip"
            aria-pressed={picked.includes(name)}
            onClick={() =>
              pick(
                picked.includes(name)
                  ? picked.filter((other) => other !== name)
                  : [...picked, name],
              )
            }
          >
            {name}
          </button>
        ))}
        <button type="button" className="link" onClick={() => pick(names)}>
          All
        </button>
        <button type="button" className="link" onClick={() => pick([])}>
          None
        </button>
      </div>
      {names.length > MANY && <TypedNames key={cause} names={names} onChange={pick} />}
      <p className="note">
        {isOwnSet
          ? "Exactly these are adjusted for."
          : `${run && !hasPicked ? "Those marked are a proposal: correct it from what you know. " : ""}All of them are adjusted for, and your answer is kept as tiers under Knowledge.`}
      </p>
    </fieldset>
  );
}

function OwnSets({ table, run, cause, outcome }: Props & { run: GivenRun }) {
  const { value, refusal } = useComputed(
    useCallback(
      (signal) => setsOf(run, table, { cause, outcome }, signal),
      [run, table, cause, outcome],
    ),
  );
  return <p>{value ? `Your network is obeyed. ${setsInWords(value)}` : refusal}</p>;
}

export function Adjusting(props: Props) {
  const { table, run } = props;
  const isOwnSet = useStore((state) => effectForm.of(state, table.id).isOwnSet);
  const back = isOwn(run) ? "Let the network choose" : "Say what came before instead";
  return (
    <div className="adjusting stack">
      {isOwn(run) && <OwnSets {...props} run={run} />}
      {(isOwnSet || !isOwn(run)) && <Picker {...props} />}
      <button
        type="button"
        className="link"
        onClick={() => effectForm.change(table.id, { isOwnSet: !isOwnSet, isAnswered: false })}
      >
        {isOwnSet ? back : "Adjust for…"}
      </button>
    </div>
  );
}

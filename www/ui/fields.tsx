// Labelled controls.

import {
  type ComponentProps,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { afterPress, isRepeat } from "./presses";

/** Never navigates, is sent once by a double click, and leaves judging the values to the engine. */
export function Form({ onSubmit, ...rest }: ComponentProps<"form"> & { onSubmit: () => void }) {
  return (
    <form
      {...rest}
      noValidate
      onClickCapture={(event) => {
        const submits = event.target instanceof Element && event.target.closest("[type=submit]");
        if (submits && isRepeat(event)) event.preventDefault();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}

interface Labelled {
  label: string;
  /** Shows no label, where a heading above it says as much. */
  bare?: boolean;
}

export function Field({
  label,
  bare,
  children,
}: Labelled & { children: (id: string) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

interface Entry<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** A drop-down list of values of any type. */
export function Choice<T>({
  label,
  value,
  options,
  onChange,
}: Entry<T> & { options: readonly (readonly [value: T, name: string])[] }) {
  return (
    <Field label={label}>
      {(id) => (
        <select
          id={id}
          value={options.findIndex(([option]) => option === value)}
          onChange={({ target }) => {
            const chosen = options[target.selectedIndex];
            if (chosen) onChange(chosen[0]);
          }}
        >
          {options.map(([option, name], index) => (
            <option key={String(option)} value={index}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** The entries of a drop-down list whose values are their ids. */
export function Options({ entries }: { entries: { id: string; name: string }[] }) {
  return entries.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}

/** A number as it is typed, since the engine is the one to judge it. */
export function NumberField({
  label,
  value,
  onChange,
  ...input
}: Entry<string> & { placeholder?: string; title?: string; disabled?: boolean }) {
  return (
    <Field label={label}>
      {(id) => (
        <input
          {...input}
          id={id}
          type="number"
          min={0}
          step="any"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

/** Text that takes effect on Enter or on leaving. If it is refused, it stays to be corrected. */
export function TextEntry({
  label,
  value,
  onChange,
  numeric = false,
  bare,
  ...input
}: Entry<string> & Labelled & { numeric?: boolean; placeholder?: string; list?: string }) {
  const [draft, setDraft] = useState({ over: value, text: value, sent: value, typing: false });
  const box = useRef<HTMLInputElement>(null);
  // An earlier change can set this value while it is being typed in, and the typing then wins.
  if (draft.over !== value)
    setDraft({ ...draft, over: value, sent: value, text: draft.typing ? draft.text : value });

  // Tab selects a box's text, so that typing replaces it. A value that arrives later must be selected too.
  const shown = useRef(value);
  useLayoutEffect(() => {
    const arrived = shown.current !== draft.text && !draft.typing;
    shown.current = draft.text;
    if (arrived && document.activeElement === box.current) box.current?.select();
  }, [draft]);

  /** Going back to the value in force is a change too, if another was sent and refused. */
  function commit(text: string, when = (send: () => void) => send()): void {
    setDraft({ over: value, text, sent: text, typing: false });
    if (text !== draft.sent) when(() => onChange(text));
  }

  return (
    <Field label={label} bare={bare}>
      {(id) => (
        <input
          {...input}
          id={id}
          ref={box}
          type={numeric ? "number" : "text"}
          min={numeric ? 0 : undefined}
          step={numeric ? "any" : undefined}
          autoComplete="off"
          value={draft.text}
          data-unapplied={draft.text !== value}
          onChange={({ target }) => setDraft({ ...draft, text: target.value, typing: true })}
          onBlur={({ relatedTarget }) =>
            commit(draft.text, (send) => afterPress(relatedTarget, send))
          }
          onKeyDown={({ key }) => {
            if (key === "Enter") commit(draft.text);
            if (key === "Escape") commit(value);
          }}
        />
      )}
    </Field>
  );
}

export function Tick({ label, value, onChange }: Entry<boolean>) {
  return (
    <label className="tick">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

/** A drop-down list of names, which starts on a prompt. */
export function NameChoice({ names, ...entry }: Entry<string> & { names: string[] }) {
  const options = names.map((name) => [name, name] as const);
  return (
    <Choice<string>
      {...entry}
      options={names.includes(entry.value) ? options : [[entry.value, "Choose…"], ...options]}
    />
  );
}

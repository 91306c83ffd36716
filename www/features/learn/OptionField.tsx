import type { OptionEntry } from "../../engine/index";
import { Choice, NumberField, Tick } from "../../ui/fields";

interface Props {
  option: OptionEntry & { label: string };
  /** A blank leaves it at its default. */
  value: string;
  onChange: (value: string) => void;
}

/** The control for one of a learner's options, whatever its type. */
export function OptionField({ option: { label, help, takes }, value, onChange }: Props) {
  switch (takes.type) {
    case "choice": {
      const chosen = value || (takes.choices[0]?.[0] ?? "");
      return <Choice {...{ label, onChange }} value={chosen} options={takes.choices} />;
    }
    case "switch":
      return (
        <Tick label={label} value={value !== ""} onChange={(on) => onChange(on ? "on" : "")} />
      );
    case "network":
      return null;
    default: {
      const placeholder = String(takes.default ?? "Any");
      return <NumberField {...{ label, value, onChange, placeholder }} title={help} />;
    }
  }
}

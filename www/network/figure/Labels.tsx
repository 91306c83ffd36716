import { useId } from "react";
import { TextEntry } from "../../ui/fields";
import { type FigureStyle, groupsOf, textFor } from "./style";

interface Props {
  names: string[];
  tiers: number;
  style: FigureStyle;
  onChange: (change: Partial<FigureStyle>) => void;
  onRelabel: (key: "labels" | "groups", variable: string, text: string) => void;
}

/** What the figure calls each tier and variable, and the groups that colour them. */
export function Labels({ names, tiers, style, onChange, onRelabel }: Props) {
  const list = useId();
  const entry = (key: "labels" | "groups", name: string, label: string) => (
    <TextEntry
      bare
      label={`${label} of ${name}`}
      placeholder={key === "labels" ? name : "None"}
      list={key === "groups" ? list : undefined}
      value={textFor(style[key], name)}
      onChange={(text) => onRelabel(key, name, text)}
    />
  );
  return (
    <>
      {tiers > 1 && (
        <div className="field-pairs">
          {Array.from({ length: tiers }, (_, index) => String(index + 1)).map((tier) => (
            <TextEntry
              key={tier}
              label={`Name of tier ${tier}`}
              placeholder={`Tier ${tier}`}
              value={textFor(style.tierNames, tier)}
              onChange={(text) => onChange({ tierNames: { ...style.tierNames, [tier]: text } })}
            />
          ))}
        </div>
      )}
      <div className="figure-labels">
        <span>Label</span>
        <span>Group, for its colour</span>
        {names.map((name) => (
          <div key={name}>
            {entry("labels", name, "Label")}
            {entry("groups", name, "Group")}
          </div>
        ))}
      </div>
      <datalist id={list}>
        {groupsOf(names, style).map((group) => (
          <option key={group} value={group} />
        ))}
      </datalist>
    </>
  );
}

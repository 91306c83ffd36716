import { useId } from "react";
import "./slider.css";

interface Props {
  label: string;
  /** Whole numbers. */
  range: [least: number, most: number];
  value: number;
  /** The value as it is read. */
  text: string;
  account: string;
  onChange: (value: number) => void;
}

/** A slider of fixed height, so that the figure above it stays put while its account changes. */
export function Slider({ label, range: [least, most], value, text, account, onChange }: Props) {
  const id = useId();
  return (
    <div className="slider">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={least}
        max={most}
        value={value}
        aria-valuetext={text}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <b aria-hidden="true">{text}</b>
      <output className="note" htmlFor={id}>
        {account}
      </output>
    </div>
  );
}

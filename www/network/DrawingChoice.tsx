export interface DrawingOption<T> {
  value: T;
  label: string;
  about?: string;
}

interface Props<T> {
  label?: string;
  options: DrawingOption<T>[];
  value: T;
  onChange: (value: T) => void;
}

/** The ways in which something can be shown, one of them pressed. */
export function DrawingChoice<T>({ label = "Draw as", options, value, onChange }: Props<T>) {
  return (
    <fieldset aria-label={label}>
      {options.map((option) => (
        <button
          key={option.label}
          type="button"
          className="quiet"
          title={option.about}
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}

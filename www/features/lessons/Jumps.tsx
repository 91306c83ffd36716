interface Props {
  /** Each button's label, and the move that it goes to. */
  jumps: [string, number][];
  last: number;
  change: (values: { move: string }) => void;
}

/** The buttons of a replay. */
export function Jumps({ jumps, last, change }: Props) {
  return (
    <fieldset className="lesson-options" aria-label="Replay">
      {jumps.map(([label, to]) => {
        const possible = to >= 0 && to <= last;
        return (
          <button
            key={label}
            type="button"
            aria-disabled={!possible}
            onClick={() => possible && change({ move: String(to) })}
          >
            {label}
          </button>
        );
      })}
    </fieldset>
  );
}

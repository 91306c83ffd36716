import type { NumberBeliefs } from "../../network/beliefs/beliefs";
import type { Finding } from "../../state/document/models";
import { formatValues } from "../../ui/clock";
import { Facts } from "../../ui/Facts";
import { Choice, TextEntry } from "../../ui/fields";

interface Props {
  number: NumberBeliefs;
  finding?: Finding;
  /** Given the value that it has already, it takes the finding back. */
  onPick: (value: string) => void;
}

/** A number's mean and interval, and the field that gives it a value. */
export function NumberFinding({ number: { now, levels, dayStart }, finding, onPick }: Props) {
  const value = finding?.state ?? "";
  const change = (text: string) => {
    if (text.trim() !== value) onPick(text.trim() || value);
  };
  const [mean = "–", low, high] = now ? formatValues([now.mean, ...now.interval], dayStart) : [];
  return (
    <>
      {levels.length > 0 ? (
        <Choice
          label="Its level"
          value={value}
          options={[["", "Unknown"], ...levels.map((level) => [level, level] as const)]}
          onChange={change}
        />
      ) : (
        <TextEntry label="Its value" placeholder="Unknown" value={value} onChange={change} />
      )}
      {!finding && (
        <Facts
          facts={[
            [
              "Mean",
              mean,
              now?.meanInterval &&
                `95% interval ${formatValues(now.meanInterval, dayStart).join(" to ")}`,
            ],
            ["95% of such cases", now ? `${low} to ${high}` : "–"],
          ]}
        />
      )}
      {levels.some((level) => Number.isNaN(Number(level))) && (
        <p className="note">Its levels count from 1, which is {levels[0]}.</p>
      )}
    </>
  );
}

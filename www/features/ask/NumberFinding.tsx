import type { NumberBeliefs } from "../../network/beliefs/beliefs";
import { WORDS } from "../../network/beliefs/shapes";
import type { Finding } from "../../state/document/models";
import { formatValues } from "../../ui/clock";
import { Facts } from "../../ui/Facts";
import { Choice, TextEntry } from "../../ui/fields";
import { capitalised } from "../../ui/wording";

interface Props {
  number: NumberBeliefs;
  finding?: Finding;
  /** What a value that is given now becomes. */
  kind: Finding["kind"];
  /** Given the value and the kind that it has already, it takes the finding back. */
  onPick: (value: string, kind: Finding["kind"]) => void;
}

/** A number's mean and interval, and the field that gives it a value. */
export function NumberFinding({ number: { now, levels, dayStart }, finding, kind, onPick }: Props) {
  // The field is for the chosen kind of finding, so the same value can be given as the other kind.
  const value = finding?.kind === kind ? finding.state : "";
  const unknown =
    finding && !value ? capitalised(`${WORDS[finding.kind]} ${finding.state}`) : "Unknown";
  const change = (text: string) => {
    if (text.trim() !== value) onPick(text.trim() || value, kind);
  };
  const [mean = "–", low, high] = now ? formatValues([now.mean, ...now.interval], dayStart) : [];
  return (
    <>
      {levels.length > 0 ? (
        <Choice
          label="Its level"
          value={value}
          options={[["", unknown], ...levels.map((level) => [level, level] as const)]}
          onChange={change}
        />
      ) : (
        <TextEntry label="Its value" placeholder={unknown} value={value} onChange={change} />
      )}
      {finding && (
        <button
          type="button"
          className="link"
          onClick={() => onPick(finding.state, finding.kind === "set" ? "observed" : "set")}
        >
          {finding.kind === "set"
            ? `Observe ${finding.state} instead`
            : `Set it to ${finding.state} instead`}
        </button>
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

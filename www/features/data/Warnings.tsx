import type { Warning } from "../../engine/index";
import type { Table } from "../../state/document/store";
import { applyRemedy } from "../../state/session/tables";
import { counted } from "../../ui/numbers";

const SHOWN_AT_FIRST = 3;
/** A wide table can have a note on every column; each is also shown beside its column. */
const MOST_SHOWN = 200;

/** These say what was done as a matter of course, and come after those that ask for a look. */
const ROUTINE = ["missing-marker", "merged-spellings"];

const urgency = ({ code, remedies }: Warning) =>
  Number(code === "unweighted" || (!!remedies && !ROUTINE.includes(code)));

export function Warnings({ warnings, table }: { warnings: Warning[]; table: Table }) {
  const distinct = new Map(warnings.map((one) => [one.message, one]));
  const messages = [...distinct.values()].sort((a, b) => urgency(b) - urgency(a));
  if (messages.length === 0) return null;
  const list = (from: number, to: number) => (
    <ul>
      {messages.slice(from, to).map(({ message, remedies = [] }) => (
        <li key={message} className="phase">
          {message}
          {remedies.map(({ label, prepare }) => (
            <button
              key={label}
              type="button"
              className="link remedy"
              onClick={() => applyRemedy(table, prepare)}
            >
              {label}
            </button>
          ))}
        </li>
      ))}
    </ul>
  );
  return (
    <div className="warning">
      {list(0, SHOWN_AT_FIRST)}
      {messages.length > SHOWN_AT_FIRST && (
        <details>
          <summary>{counted(messages.length - SHOWN_AT_FIRST, "more note")}</summary>
          {list(SHOWN_AT_FIRST, MOST_SHOWN)}
          {messages.length > MOST_SHOWN && <p>The rest are beside their columns, under Data.</p>}
        </details>
      )}
    </div>
  );
}

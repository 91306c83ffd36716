import type { Warning } from "../../engine/index";
import type { Table } from "../../state/document/store";
import { applyRemedy } from "../../state/session/tables";
import { counted } from "../../ui/numbers";
import { type Merged, ranked } from "./notes";

/** Of what was done. Whatever is to be decided is always in view. */
const SHOWN_AT_FIRST = 4;
/** A wide table can have a note on every column; each is also shown beside its column. */
const MOST_OF_A_KIND = 60;

export function Warnings({ warnings, table }: { warnings: Warning[]; table: Table }) {
  const { toDecide, done } = ranked(warnings);
  const note = ({ message, remedies = [] }: Warning) => (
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
  );
  const kind = ({ code, notes, summary }: Merged) =>
    notes.length === 1 ? (
      notes.map(note)
    ) : (
      <li key={code}>
        <details>
          <summary>{summary}</summary>
          <ul>{notes.slice(0, MOST_OF_A_KIND).map(note)}</ul>
          {notes.length > MOST_OF_A_KIND && <p>The rest are beside their columns, under Data.</p>}
        </details>
      </li>
    );
  return (
    <>
      {toDecide.length > 0 && (
        <div className="warning table-notes">
          <strong>For you to decide</strong>
          <ul>{toDecide.flatMap(kind)}</ul>
        </div>
      )}
      {done.length > 0 && (
        <div className="warning table-notes done">
          <strong>What was done</strong>
          <ul>{done.slice(0, SHOWN_AT_FIRST).flatMap(kind)}</ul>
          {done.length > SHOWN_AT_FIRST && (
            <details>
              <summary>{counted(done.length - SHOWN_AT_FIRST, "more note")}</summary>
              <ul>{done.slice(SHOWN_AT_FIRST).flatMap(kind)}</ul>
            </details>
          )}
        </div>
      )}
    </>
  );
}

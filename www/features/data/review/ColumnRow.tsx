import type { ColumnReview } from "../../../engine/index";
import type { Table } from "../../../state/document/store";
import { changeRecipe } from "../../../state/session/tables";
import { withColumns } from "../../../storage/columns";
import { Icon } from "../../../ui/Icon";
import { counted } from "../../../ui/numbers";
import { Sparkline } from "../Sparkline";
import { ColumnEditor } from "./ColumnEditor";
import { KINDS, ROLES, remarks } from "./words";

const MOST_BARS = 40;
const STATES_NAMED = 12;

interface Props {
  table: Table;
  column: ColumnReview;
  open: boolean;
  onToggle: () => void;
  /** While several columns are edited together, the tick selects this one. */
  selection?: { selected: boolean; toggle: () => void };
}

export function ColumnRow({ table, column, open, onToggle, selection }: Props) {
  const { source, name, included, kind, states, histogram, distinct, gaps, continuous, role } =
    column;
  const counts = histogram?.counts ?? states.slice(0, MOST_BARS).map(({ rows }) => rows);
  const size = continuous ? "kept" : counted(states.length, kind === "number" ? "bin" : "state");
  const use = () =>
    changeRecipe(table, (prepare) => withColumns(prepare, [source], { include: !included }));
  const named = continuous && kind === "number" ? [] : states;
  return (
    <li data-included={included} data-open={open}>
      <div className="column-row">
        <input
          type="checkbox"
          aria-label={`${selection ? "Select" : "Use"} ${name}`}
          checked={selection?.selected ?? included}
          disabled={role !== undefined}
          onChange={selection?.toggle ?? use}
        />
        <div className="column-name">
          <button type="button" className="link" aria-expanded={open} onClick={onToggle}>
            {name}
          </button>
          {remarks(column).map((remark) => (
            <span key={remark} className="remark">
              {remark}
            </span>
          ))}
        </div>
        <span className="note">
          {included
            ? `${KINDS[kind]}, ${size}`
            : `${role ? ROLES[role] : "Left out"}, ${counted(distinct, "value")}`}
        </span>
        <Sparkline counts={counts} />
        <span className="note state-name">
          {named
            .slice(0, STATES_NAMED)
            .map((state) => state.name)
            .join(" · ")}
          {named.length > STATES_NAMED && " …"}
        </span>
        <span className="note column-gaps">{gaps > 0 && counted(gaps, "gap")}</span>
        <Icon name={open ? "up" : "down"} />
      </div>
      {open && <ColumnEditor table={table} column={column} />}
    </li>
  );
}

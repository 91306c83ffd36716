// Choosing a table's rows.

import type { Condition, Prepare } from "../../engine/index";
import { withColumns } from "../../storage/columns";
import type { Table } from "../document/store";
import { changeRecipe } from "./tables";

/** A column that a guessed split made must go on being made, though few of its rows are chosen. */
function keepingSplitOf(column: string, prepare: Prepare, { columns = {} }: Prepare = {}): Prepare {
  const [source, { split } = {}] =
    Object.entries(columns).find(([stem, own]) => own.split && column.startsWith(`${stem}: `)) ??
    [];
  return source === undefined ? prepare : withColumns(prepare, [source], { split });
}

/** Takes the place of any earlier condition on that column. */
export function setCondition(table: Table, column: string, condition?: Condition): Promise<void> {
  return changeRecipe(table, (prepare) => {
    const others = (prepare.where ?? []).filter((one) => one.column !== column);
    if (!condition) return { ...prepare, where: others.length > 0 ? others : undefined };
    return { ...keepingSplitOf(column, prepare, table.resolved), where: [...others, condition] };
  });
}

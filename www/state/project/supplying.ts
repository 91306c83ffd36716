// Giving a project the tables that it was saved without.

import { matches } from "../../storage/bytes";
import { isAbsent } from "../document/absentFile";
import type { Table } from "../document/store";
import { updateTable, useDocument } from "../document/store";
import { inTurn } from "../jobs/reading";
import { drawAgain } from "../session/sampling";
import { useStore } from "../session/store";
import { showTable } from "../session/view";
import { reopened, withRecipes } from "./reopening";

/** The waiting tables that this file is. One file can be open twice, under two recipes. */
export async function tablesAwaiting(file: File): Promise<Table[]> {
  const absent = useStore.getState().tables.filter(isAbsent);
  const found = await Promise.all(absent.map((table) => matches(file, table.file.fingerprint)));
  return absent.filter((_, index) => found[index]);
}

export const NOT_THE_TABLE =
  "Its contents differ from the file that the project was made with; even saving it again can do that.";

/** With `wanted`, the file must be that table. */
export function supplyTable(file: File, wanted?: Table): Promise<void> {
  const { name } = wanted ?? file;
  return inTurn({ name, opening: false }, `Could not use ${file.name}`, async (inspect) => {
    const tables = await tablesAwaiting(file);
    if (wanted && !tables.some(({ id }) => id === wanted.id)) {
      throw new Error(
        `${NOT_THE_TABLE} Nothing was changed. To analyse it afresh, use Open a table.`,
      );
    }
    for (const table of tables) {
      // A name's ending can decide how a file is read.
      const found = await reopened(table, new File([file], table.file.name), inspect);
      const change = await withRecipes(useDocument.getState(), table, found, inspect);
      updateTable(table.id, () => found);
      useDocument.setState(change);
    }
    const { tableId } = useStore.getState();
    if (tables[0] && !tables.some(({ id }) => id === tableId)) showTable(tables[0].id);
  });
}

export async function redrawSample(table: Table): Promise<void> {
  await supplyTable(await drawAgain(table), table);
}

// From a lesson into the full tool. It adds to the user's tables and runs, and replaces none.

import type { Arc, ScoreChoice } from "../../engine/index";
import { countRules } from "../../state/document/constraints";
import type { Finding } from "../../state/document/models";
import type { LearnJob } from "../../state/document/runs";
import { sameData } from "../../state/document/sameData";
import { findTable, type Table } from "../../state/document/store";
import { tableFields } from "../../state/jobs/fields";
import { changeQuestion, questionOf } from "../../state/session/asking";
import { addScored } from "../../state/session/givenRuns";
import { learnBy } from "../../state/session/learning";
import { ASIA_NETWORK, openExampleCopy } from "../../state/session/networks";
import { showTruth } from "../../state/session/sampling";
import { currentNetwork, useStore } from "../../state/session/store";
import { openTable } from "../../state/session/tables";
import { drawAs, showNetwork, showTable, showView } from "../../state/session/view";
import type { Source } from "./sources";

export type Search = Omit<LearnJob, "prepare" | "constraints">;

/** A copy to which the user gave another recipe or rules would not repeat the lesson. */
async function bringIntoView(source: Source): Promise<Table | undefined> {
  const untouched = () =>
    useStore
      .getState()
      .tables.find(
        ({ file, prepare, constraints }) =>
          file === source.file &&
          sameData(prepare, source.prepare) &&
          countRules(constraints) === 0,
      );
  const own = findTable(source.tableId ?? null);
  if (!own && !untouched()) await openTable(source, () => source.file);
  const table = own ?? untouched();
  if (table) showTable(table.id);
  showView("Learn");
  drawAs("class");
  return table;
}

export async function takeSearches(source: Source, searches: Search[], view?: string) {
  if (!(await bringIntoView(source))) return;
  for (const search of searches)
    await learnBy((table) => ({ ...search, ...tableFields(table) }), { queued: true });
  if (source.truth) showTruth(true);
  if (view) showView(view);
}

export async function takeArcs(source: Source, name: string, arcs: Arc[], score: ScoreChoice) {
  const table = await bringIntoView(source);
  if (!table) return;
  await addScored(table, name, { task: "score", arcs, score, ...tableFields(table) });
}

/** A copy that holds other findings is left as it is, and another is opened beside it. */
export async function takeAsia(findings?: Finding[]): Promise<void> {
  const { credit, name } = ASIA_NETWORK;
  const state = useStore.getState();
  const copies = state.networks.filter((network) => network.credit === credit);
  const free = copies.find((network) => {
    const held = questionOf(state, { network }).findings;
    return !findings || held.length === 0 || sameData(held, findings);
  });
  if (free) showNetwork(free.id);
  else
    await openExampleCopy(ASIA_NETWORK, copies.length > 0 ? `${name} ${copies.length + 1}` : name);
  const network = currentNetwork(useStore.getState());
  const opened = network?.credit === credit && (free || !copies.includes(network));
  if (findings && opened) await changeQuestion({ network }, { findings });
}

import { changesSince } from "../../state/document/results";
import type { Table } from "../../state/document/store";
import { counted } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import type { ComparedTable } from "./comparison";
import { strategiesOf } from "./groups";

/** What the reader must know before trusting the charts. */
export function caveats(shown: ComparedTable[], open: Table[], running: boolean): string[] {
  const reports = shown.flatMap(({ report, curve }) => (curve ? [report, curve.report] : [report]));
  const ended = (cause: string) => !running && reports.some(({ stoppedBy }) => stoppedBy === cause);
  const stopped = strategiesOf(shown).flatMap(({ name, results }) => {
    const folds = results.flatMap((result) => result.folds);
    const count = folds.filter(({ status }) => status === "stopped").length;
    return count > 0 ? `${name} on ${count} of ${counted(folds.length, "fold")}` : [];
  });
  const standingIn = strategiesOf(shown).filter(({ results }) =>
    results.some(({ folds }) => folds.some(({ hasDag }) => hasDag === false)),
  );
  const changed = shown.filter((one) =>
    open.some((table) => table.id === one.tableId && changesSince(one, table).length > 0),
  );
  const cut = shown.some(({ status, curve }) => [status, curve?.status].includes("interrupted"));
  return [
    ended("user") && "The comparison was stopped; these are the runs that were done.",
    cut && "The comparison was interrupted; these are the runs that were done.",
    ended("time") && "The budget ran out; these are the runs that were done.",
    ended("memory") && "Memory ran out; these are the runs that were done.",
    stopped.length > 0 &&
      `Stopped early and not proved (*): ${listed(stopped)}. Those folds count with the best network found; a higher budget or limit per run may let them finish.`,
    standingIn.length > 0 &&
      `On some folds no DAG has the class that ${listed(standingIn.map(({ name }) => name))} found. The loss there is that of a stand-in with nearly the same edges.`,
    changed.length > 0 &&
      `You have changed the data or your knowledge of ${listed(changed.map(({ name }) => name))} since this comparison.`,
  ].filter((line) => line !== false);
}

import { changesSince } from "../state/document/results";
import { sameData } from "../state/document/sameData";
import type { Table } from "../state/document/store";
import { learnForm, searchFields } from "../state/session/learning";
import { useStore } from "../state/session/store";
import { type Result, titleOf } from "../storage/result";
import { listed } from "./wording";

interface Props {
  result: Result;
  table: Table;
  /** The fields that the task's own form would now put into a job. */
  asked?: Record<string, unknown>;
}

/** Says what the user has changed since a result was made, if anything. */
export function Outdated({ result, table, asked = {} }: Props) {
  const settings = useStore(learnForm.of);
  const job: Record<string, unknown> = { ...result.job };
  const differs = (fields: object) =>
    Object.entries(fields).some(([field, value]) => !sameData(job[field], value));
  const { score, maxParents, seed } = settings ? searchFields(table, settings) : job;
  // Only a task that searches takes the settings of the Learn view, and with them a time limit.
  const isSearch = job.timeLimit !== undefined;
  const changes = [
    ...changesSince(result, table),
    ...(differs(asked) ? ["the form above"] : []),
    ...(isSearch && differs({ score, maxParents, seed }) ? ["the settings under Learn"] : []),
  ];
  return (
    changes.length > 0 && (
      <p className="warning">
        You have changed {listed(changes)} since {titleOf(result)}.
      </p>
    )
  );
}

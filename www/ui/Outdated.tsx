import { changesSince } from "../state/document/results";
import type { Table } from "../state/document/store";
import { type Result, titleOf } from "../storage/result";

/** Says what the user has changed since a result was made, if anything. */
export function Outdated({ result, table }: { result: Result; table: Table }) {
  const changes = changesSince(result, table);
  return (
    changes.length > 0 && (
      <p className="warning">
        You have changed {changes.join(" and ")} since {titleOf(result)}.
      </p>
    )
  );
}

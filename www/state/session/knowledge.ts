import { useEffect, useState } from "react";
import { messageOf } from "../../engine/failure";
import { EngineError } from "../../engine/index";
import type { Constraints } from "../document/constraints";
import { countRules } from "../document/constraints";
import { sameData } from "../document/sameData";
import type { Table } from "../document/store";
import { findTable } from "../document/store";
import { engine } from "../jobs/engine";
import { tableFields, typedLimit } from "../jobs/fields";
import { dismissOutdatedProblem, reportProblem } from "../jobs/problems";
import { changeTable } from "./history";
import { learnForm } from "./learning";
import { useStore } from "./store";

export function changeConstraints(
  tableId: number,
  change: (constraints: Constraints) => Constraints,
): void {
  dismissOutdatedProblem();
  const table = findTable(tableId);
  if (!table) return;
  const constraints = change(table.constraints);
  if (sameData(constraints, table.constraints)) return;
  const isCleared = countRules(table.constraints) > 1 && countRules(constraints) === 0;
  const loss = isCleared ? `Removed every rule about ${table.name}.` : undefined;
  changeTable(table, { constraints, rulesLost: 0 }, "the rules", loss);
}

async function findConflict(file: File, fields: ReturnType<typeof tableFields>, limit: string) {
  try {
    const maxParents = typedLimit(limit);
    await (await engine()).run({ task: "check-rules", maxParents, ...fields }, file);
  } catch (error) {
    const code = error instanceof EngineError && error.code;
    if (error instanceof EngineError && code === "conflicting-constraints") return messageOf(error);
    // A half-typed parent limit is no conflict; learning will refuse it by name.
    if (code !== "invalid-job" && code !== "absent-table") {
      reportProblem("Could not check your knowledge", error);
    }
  }
  return null;
}

/** The engine's account of why no network can obey the table's rules, or null if one can. */
export function useConflict({ file, prepare, constraints }: Table): string | null {
  const limit = useStore((state) => learnForm.of(state)?.maxParents ?? "");
  const [conflict, setConflict] = useState<string | null>(null);
  useEffect(() => {
    if (countRules(constraints) === 0) return setConflict(null);
    let wanted = true;
    findConflict(file, tableFields({ prepare, constraints }), limit).then((found) => {
      if (wanted) setConflict(found);
    });
    return () => {
      wanted = false;
    };
  }, [file, prepare, constraints, limit]);
  return conflict;
}

import { useCallback } from "react";
import type { Arc, Prepare, ScoreChoice, VariableSummary } from "../../engine/index";
import type { Table } from "../../state/document/store";
import { useStore } from "../../state/session/store";
import { useComputed } from "../../state/session/useComputed";
import { Tick } from "../../ui/fields";
import { fileStem } from "../../ui/save";
import { pairKey } from "../edges";
import { EdgeRows } from "./EdgeRows";
import { readEdge, reportedEdges } from "./reading";

interface Props {
  arc: Arc;
  /** Of the network in view. */
  arcs: Arc[];
  variables: VariableSummary[];
  prepare: Prepare;
  score: ScoreChoice | undefined;
  table: Table;
}

export default function EdgePanel({
  arc,
  arcs,
  variables,
  prepare,
  score,
  table: { id, name, file },
}: Props) {
  const { value: reading, refusal } = useComputed(
    useCallback(
      (signal) => readEdge(file, { prepare, score }, { arcs, variables }, arc, signal),
      [file, prepare, score, arcs, variables, arc],
    ),
  );
  const { keys } = useStore((state) => reportedEdges.of(state, id));
  const key = pairKey(arc);
  if (!reading) return <p className="note">{refusal ?? "Counting the rows…"}</p>;
  return (
    <>
      <EdgeRows reading={reading} stem={fileStem(name, arc.join(" "))} />
      <Tick
        label="Put this in the report"
        value={keys.includes(key)}
        onChange={(on) =>
          reportedEdges.change(id, {
            keys: on ? [...keys, key] : keys.filter((other) => other !== key),
          })
        }
      />
    </>
  );
}

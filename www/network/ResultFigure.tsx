import type { ReactNode } from "react";
import type { Job, Unmeasured } from "../engine/index";
import type { Table } from "../state/document/store";
import { type Result, titleOf } from "../storage/result";
import type { Drawing } from "./edges";
import { NetworkFigure } from "./NetworkFigure";

interface Props {
  table: Table;
  result: Pick<Result, "kind" | "id" | "name" | "inputs"> & {
    job: Pick<Job, "prepare" | "constraints">;
  };
  /** Keep it memoised. */
  drawing: Drawing;
  /** By default, all the variables. */
  names?: string[];
  unmeasured?: Unmeasured;
  headline: string;
  note: string;
  tools?: ReactNode;
  children?: ReactNode;
}

/** A task's own drawing over the table's variables, under a headline, in the place of the run in view. */
export function ResultFigure({
  table,
  result,
  drawing,
  names,
  unmeasured,
  headline,
  note,
  tools = <div />,
  children,
}: Props) {
  const { job, inputs } = result;
  const ends = (directed: boolean) =>
    drawing.edges.flatMap((edge): [string, string][] =>
      edge.directed === directed ? [[edge.from, edge.to]] : [],
    );
  const rows = inputs.variables[0]?.counts.reduce((sum, count) => sum + count, 0) ?? 0;
  return (
    <>
      <section className="summary stack" aria-label="Result">
        <h2 className="headline">{headline}</h2>
        <p className="note">{note}</p>
      </section>
      <NetworkFigure
        {...{ table, drawing, tools }}
        variables={inputs.variables}
        names={names ?? inputs.variables.map(({ name }) => name)}
        prepare={job.prepare ?? table.prepare}
        constraints={job.constraints}
        families={{
          rows,
          unmeasured,
          arcs: drawing.arcs,
          pdag: { directed: ends(true), undirected: ends(false) },
        }}
        subject={titleOf(result)}
        finished
      >
        {children}
      </NetworkFigure>
    </>
  );
}

import type { Table } from "../../state/document/store";
import { learnBy, learnJob } from "../../state/session/learning";
import { showView } from "../../state/session/view";

/** In all the cliques together, which exact inference holds a few times over. */
const MOST_CELLS = 2e6;
const WIDEST = 4;

/** The most treewidth at which exact answers are cheap, whichever variables share a clique. */
function affordableWidth({ report: { variables } }: Table): number {
  const arities = variables.map(({ counts }) => counts.length).sort((a, b) => b - a);
  const cells = (width: number) =>
    arities.slice(0, width + 1).reduce((all, arity) => all * arity, arities.length);
  let width = WIDEST;
  while (width > 1 && cells(width) > MOST_CELLS) width--;
  return width;
}

export function ThinnerNetwork({ table }: { table: Table }) {
  const maxTreewidth = affordableWidth(table);
  function learn() {
    showView("Learn");
    return learnBy((own, settings) => ({
      ...learnJob(own, { ...settings, algorithm: "tabu" }),
      maxTreewidth,
    }));
  }
  return (
    <>
      , or{" "}
      <button type="button" className="link" onClick={learn}>
        learn a thinner network (treewidth {maxTreewidth})
      </button>{" "}
      that has exact ones.
    </>
  );
}

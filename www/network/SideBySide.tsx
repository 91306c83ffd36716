import { type ReactNode, useMemo } from "react";
import { SaveButton } from "../ui/buttons";
import { fileStem, saveSvg } from "../ui/save";
import type { Drawing } from "./edges";
import { pictureOf } from "./figure/picture";
import { Legend } from "./Legend";
import { type FigureProps, useLayout } from "./NetworkFigure";
import { SavedFigure } from "./SavedFigure";
import { folded, presentNames } from "./steps";
import { useStable } from "./usePlacement";

interface Props extends Pick<FigureProps, "table" | "prepare" | "constraints" | "variables"> {
  names: string[];
  /** Keep them memoised. The first is laid out, if the table has no layout yet. */
  drawings: [Titled, ...Titled[]];
  tools: ReactNode;
}

export type Titled = Drawing & { title: string };

/** Several drawings over the same variables, with each node in the same place in all. */
export function SideBySide({ names, drawings, tools, variables, ...figure }: Props) {
  const { style, tiers, whole } = useLayout(
    { ...figure, finished: true },
    useMemo(() => folded(drawings[0], variables), [drawings, variables]),
    useStable(presentNames(names, variables)),
  );
  const { nodes, layers } = whole;
  const pictures = useMemo(
    () =>
      drawings.map((drawing) => ({
        ...pictureOf(folded(drawing, variables), { nodes, layers }, style, tiers),
        title: drawing.title,
      })),
    [drawings, variables, nodes, layers, style, tiers],
  );
  return (
    <figure className="network" aria-busy={!whole.ready}>
      <div className="network-tools">{tools}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="side-by-side" tabIndex={0}>
        {pictures.map((picture) => (
          <section key={picture.title} aria-label={picture.title}>
            <div className="spread">
              <h3>{picture.title}</h3>
              <SaveButton
                format="SVG"
                label={picture.title}
                onClick={() =>
                  saveSvg(
                    fileStem(figure.table.name, picture.title),
                    <SavedFigure {...picture} heading={picture.title} />,
                  )
                }
              />
            </div>
            <SavedFigure {...picture} heading="" legend={[]} />
          </section>
        ))}
      </div>
      <Legend legend={pictures[0]?.legend ?? []}>
        <p>Arcs show dependence in this table. They are not causes.</p>
      </Legend>
    </figure>
  );
}

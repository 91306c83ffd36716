import { type CSSProperties, type ReactNode, type UIEvent, useMemo, useState } from "react";
import { IconButton, SaveButton } from "../ui/buttons";
import { fileStem, saveSvg } from "../ui/save";
import { type Drawing, NOT_CAUSES } from "./edges";
import { forPrint, pictureOf } from "./figure/picture";
import { Legend } from "./Legend";
import { type FigureProps, useLayout } from "./NetworkFigure";
import { foldedAway } from "./parts";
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

const [ZOOM_STEP, MOST_ZOOM] = [1.5, 12];

/** Keeps the same variables in view in every drawing. */
function scrollTogether({ currentTarget: own }: UIEvent): void {
  for (const other of own.closest(".side-by-side")?.querySelectorAll(".zoomed") ?? [])
    if (other !== own) other.scrollTo(own.scrollLeft, own.scrollTop);
}

/** Several drawings over the same variables, with each node in the same place in all. */
export function SideBySide({ names, drawings, tools, variables, ...figure }: Props) {
  const { style, tiers, whole } = useLayout(
    { ...figure, finished: true },
    useMemo(() => folded(drawings[0], variables), [drawings, variables]),
    useStable(presentNames(names, variables)),
  );
  const { nodes: all, layers } = whole;
  const [zoom, setZoom] = useState(1);
  const { pictures, hidden } = useMemo(() => {
    const once = drawings.map((drawing) => ({
      ...folded(drawing, variables),
      title: drawing.title,
    }));
    const hidden = foldedAway(
      all.map(({ name }) => name),
      once,
    );
    const nodes = all.filter(({ name }) => !hidden.includes(name));
    const pictures = once.map((own) => ({
      ...pictureOf(own, { nodes, layers }, style, tiers),
      title: own.title,
    }));
    return { pictures, hidden };
  }, [drawings, variables, all, layers, style, tiers]);
  return (
    <figure className="network" aria-busy={!whole.ready}>
      <div className="network-tools">
        {tools}
        <fieldset aria-label="View">
          <IconButton
            icon="minus"
            label="Zoom out"
            onClick={() => setZoom(Math.max(1, zoom / ZOOM_STEP))}
          />
          <IconButton
            icon="plus"
            label="Zoom in"
            onClick={() => setZoom(Math.min(MOST_ZOOM, zoom * ZOOM_STEP))}
          />
        </fieldset>
      </div>
      <div className="side-by-side" style={{ "--zoom": zoom } as CSSProperties}>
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
                    <SavedFigure
                      {...forPrint(picture)}
                      title={picture.title}
                      heading={picture.title}
                    />,
                  )
                }
              />
            </div>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
            <div className="zoomed" tabIndex={0} onScroll={scrollTogether}>
              <SavedFigure {...picture} heading="" legend={[]} />
            </div>
          </section>
        ))}
      </div>
      <Legend legend={pictures[0]?.legend ?? []}>
        <p>
          {NOT_CAUSES}{" "}
          {hidden.length > 0 &&
            `${hidden.length} variables with no edge in any group are left out.`}
        </p>
      </Legend>
    </figure>
  );
}

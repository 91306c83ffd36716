// Everything about a figure for print: its layout, words, size and files.

import type { Prepare } from "../../engine/index";
import { sourceOf } from "../../state/document/recipe";
import { useDocument } from "../../state/document/store";
import { attempt } from "../../state/jobs/problems";
import { SaveButton } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { Choice, NumberField, TextEntry, Tick } from "../../ui/fields";
import { fixed } from "../../ui/numbers";
import { paperColour, saveCsv, savePng, saveSvg, saveText } from "../../ui/save";
import { nearestFreePlace } from "../geometry";
import { SavedFigure } from "../SavedFigure";
import { LABEL_SIZE } from "../shapes";
import type { Placement } from "../usePlacement";
import { Labels } from "./Labels";
import { type Picture, POINTS_PER_MILLIMETRE, sheetOf } from "./picture";
import { colourByStem, stemsOf } from "./stems";
import { type FigureStyle, figureStyle, styledShapes, textFor } from "./style";
import { adjacencyMatrix, edgeList } from "./tables";
import { tikzOf } from "./tikz";
import "./figure.css";

const MANNERS = [
  ["", "Automatic"],
  ["down", "Layers, top to bottom"],
  ["right", "Layers, left to right"],
  ["compact", "Compact, any direction"],
] as const;

/** What most journals ask for. */
const READABLE_POINTS = 7;
const WIDTHS = { least: 20, most: 1000 };
const NODE_GAP = 10;

interface Props {
  tableId: number;
  /** Under `prepare`, the recipe of the network in view. */
  style: FigureStyle;
  prepare: Prepare;
  picture: Picture;
  placement: Placement;
  tiers: number;
  /** Whether the view leaves the weight of its lines free to show strength. */
  weighable: boolean;
  title: string;
  stem: string;
  onClose: () => void;
}

function TypeSize({
  picture,
  millimetres,
  onWiden,
}: {
  picture: Picture;
  millimetres: number;
  onWiden: (width: number) => void;
}) {
  const { width, height } = sheetOf(picture, millimetres);
  const points = (LABEL_SIZE * millimetres * POINTS_PER_MILLIMETRE) / width;
  const size = `It prints at ${millimetres} × ${fixed((millimetres * height) / width, 0)} mm, with labels of ${fixed(Math.floor(10 * points) / 10, 1)} pt.`;
  if (points >= READABLE_POINTS)
    return (
      <p className="note" role="status">
        {size}
      </p>
    );
  const needed = Math.ceil((millimetres * READABLE_POINTS) / points);
  return (
    <p className="warning" role="status">
      {size} That is hard to read. Try another layout or shorter labels, or{" "}
      <button type="button" className="link" onClick={() => onWiden(needed)}>
        widen it to {needed} mm
      </button>
    </p>
  );
}

export default function FigureDialog(props: Props) {
  const { tableId, style, prepare, picture, placement, tiers, title, stem } = props;
  const names = picture.nodes.map(({ name }) => name);
  const typed = Number(style.millimetres);
  const millimetres = typed >= WIDTHS.least && typed <= WIDTHS.most ? typed : undefined;
  const figure = <SavedFigure {...{ title, millimetres }} {...picture} />;
  const change = (some: Partial<FigureStyle>) => figureStyle.change(tableId, some);

  /** A node that has changed its size needs room, but an arrangement by hand is kept. */
  function relabel(key: "labels" | "groups", variable: string, text: string) {
    const stored = figureStyle.of(useDocument.getState(), tableId)[key];
    change({ [key]: { ...stored, [sourceOf(prepare, variable)]: text } });
    const node = placement.nodes.find(({ name }) => name === variable);
    if (!node) return;
    if (placement.automatic) return placement.rearrange();
    const [shape] = styledShapes([node.name], {
      ...style,
      [key]: { ...style[key], [variable]: text },
    });
    const others = placement.nodes.filter((other) => other !== node);
    placement.move(node.name, nearestFreePlace({ ...node, ...shape }, others, NODE_GAP));
  }

  return (
    <Dialog title="A figure for print" onClose={props.onClose}>
      <div className="figure-dialog">
        <div className="stack">
          <div className="field-pairs">
            <Choice<string>
              label="Layout"
              value={style.manner}
              options={MANNERS}
              onChange={(manner) => {
                change({ manner });
                placement.rearrange();
              }}
            />
            <button
              type="button"
              title="Lay the nodes out afresh for this network"
              onClick={placement.rearrange}
            >
              Rearrange
            </button>
            <TextEntry
              label="Title"
              value={style.title}
              onChange={(text) => change({ title: text })}
            />
            <NumberField
              label="Width (mm)"
              value={style.millimetres}
              onChange={(text) => change({ millimetres: text })}
            />
          </div>
          <div>
            <Tick label="Legend" value={style.legend} onChange={(legend) => change({ legend })} />
            {props.weighable && (
              <Tick
                label="Edge width by strength, dashed if negative"
                value={style.strength}
                onChange={(strength) => change({ strength })}
              />
            )}
          </div>
          {props.weighable && style.strength && (
            <p className="note">
              Strength runs from 0 to 1, like a partial correlation: it is given the child's other
              parents. Only numbers, scales and variables of two states have a sign.
            </p>
          )}
          {[...stemsOf(names).keys()].some((name) => !textFor(style.groups, name)) && (
            <button type="button" onClick={() => colourByStem(tableId, prepare, names)}>
              Colour by the names' stems
            </button>
          )}
          <Labels {...{ names, tiers, style }} onChange={change} onRelabel={relabel} />
        </div>
        <div className="stack">
          <div className="figure-preview paper" aria-busy={!placement.ready}>
            {figure}
          </div>
          {millimetres ? (
            <TypeSize
              {...{ picture, millimetres }}
              onWiden={(width) => change({ millimetres: String(width) })}
            />
          ) : (
            <p className="warning" role="alert">
              Give a width from {WIDTHS.least} to {WIDTHS.most} mm.
            </p>
          )}
          <fieldset className="figure-files" aria-label="Files" disabled={!millimetres}>
            <SaveButton format="SVG" label="for print" onClick={() => saveSvg(stem, figure)} />
            <SaveButton
              format="PNG, 300 dpi"
              label="for print"
              onClick={() =>
                attempt("Could not save the picture", () => savePng(stem, figure, millimetres))
              }
            />
            <SaveButton
              format="TikZ"
              label="for print"
              onClick={() => saveText(`${stem}.tex`, tikzOf(picture, typed, paperColour))}
            />
            <SaveButton
              format="Edge list"
              label="the edges"
              onClick={() => saveCsv(stem, edgeList(picture.routes))}
            />
            <SaveButton
              format="Adjacency matrix"
              label="the edges"
              onClick={() => saveCsv(`${stem}-matrix`, adjacencyMatrix(names, picture.routes))}
            />
          </fieldset>
        </div>
      </div>
    </Dialog>
  );
}

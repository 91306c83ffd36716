import type { ReactElement, ReactNode } from "react";
import { attempt } from "../state/jobs/problems";
import { IconButton, SaveButton } from "../ui/buttons";
import type { Cell } from "../ui/csv";
import { saveCsv, savePng, saveSvg } from "../ui/save";
import type { Camera } from "./useCamera";
import type { Placement } from "./usePlacement";
import { VariableSearch } from "./VariableSearch";

const SEARCH_FROM_VARIABLES = 13;
const ZOOM_STEP = 1.4;

interface Props {
  names: string[];
  onPick: (name: string) => void;
  camera: Camera;
  placement: Placement;
  /** What is saved, and under which name. */
  stem: string;
  figure: ReactElement;
  csv?: { label: string; rows: () => Cell[][] };
  /** Opens the choices for print, which then hold Rearrange and the edges as tables. */
  onPrepare?: () => void;
  children: ReactNode;
}

/** The row above a figure: its own tools, then search, zoom and saving. */
export function FigureTools(props: Props) {
  const { names, onPick, camera, placement, stem, figure, csv, onPrepare, children } = props;
  return (
    <div className="network-tools">
      {children}
      {names.length >= SEARCH_FROM_VARIABLES && <VariableSearch names={names} onPick={onPick} />}
      <fieldset aria-label="View">
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit to view" onClick={camera.fit} />
        <button
          type="button"
          className="quiet"
          title={
            onPrepare
              ? "Layout, labels, colours, and files for print"
              : "Lay the nodes out afresh for this network"
          }
          onClick={onPrepare ?? placement.rearrange}
        >
          {onPrepare ? "Figure…" : "Rearrange"}
        </button>
      </fieldset>
      <fieldset aria-label="Save" disabled={placement.nodes.length === 0}>
        <SaveButton format="SVG" label="figure" onClick={() => saveSvg(stem, figure)} />
        <SaveButton
          format="PNG"
          label="figure"
          onClick={() => attempt("Could not save the picture", () => savePng(stem, figure))}
        />
        {csv && (
          <SaveButton format="CSV" label={csv.label} onClick={() => saveCsv(stem, csv.rows())} />
        )}
      </fieldset>
    </div>
  );
}

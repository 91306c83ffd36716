// The figure of one network, or of two overlaid.

import { useCallback, useMemo } from "react";
import type { ArcStyle } from "../state/session/store";
import { useStore } from "../state/session/store";
import { useComputed } from "../state/session/useComputed";
import { setArcStyle } from "../state/session/view";
import { DrawingChoice, type DrawingOption } from "./DrawingChoice";
import {
  type Network,
  type Overlaid,
  overlayDrawing,
  runDrawing,
  scoreOfNetwork,
  strengthDrawing,
} from "./edges";
import { arcSizes } from "./figure/sizes";
import { figureStyle } from "./figure/style";
import { type FigureProps, NetworkFigure } from "./NetworkFigure";

const ARC_STYLES: DrawingOption<ArcStyle>[] = [
  {
    value: "class",
    label: "Equivalence class",
    about: "Arrows only where all the networks that fit the table equally well agree",
  },
  { value: "dag", label: "DAG", about: "One network of the class, with every arc directed" },
];

const PAG_STYLES: DrawingOption<ArcStyle>[] = [
  { value: "class", label: "With hidden causes", about: "A partial ancestral graph (PAG)" },
  { value: "dag", label: "DAG", about: "The network that the tests started from" },
];

interface Props extends FigureProps {
  report: Network;
  overlay: Overlaid | null;
}

export function NetworkView({ report, overlay, ...figure }: Props) {
  const arcStyle = useStore((state) => state.arcStyle);
  const { table, prepare, finished } = figure;
  const weighed = useStore((state) => figureStyle.of(state, table.id).strength) && finished;
  const score = scoreOfNetwork(report);
  const { value: sizes } = useComputed(
    useCallback(
      async (signal) =>
        weighed ? arcSizes(table.file, { prepare, score }, report.arcs, signal) : undefined,
      [weighed, table.file, prepare, score, report.arcs],
    ),
  );
  const drawing = useMemo(() => {
    if (overlay) return overlayDrawing(overlay, arcStyle);
    return sizes ? strengthDrawing(report, arcStyle, sizes) : runDrawing(report, arcStyle);
  }, [overlay, report, arcStyle, sizes]);
  return (
    <NetworkFigure
      {...figure}
      names={overlay?.variables ?? report.variables}
      drawing={drawing}
      weighable={!overlay}
      families={report}
      familiesOf={overlay?.labels[0]}
      tools={
        <DrawingChoice
          options={report.pag && !overlay ? PAG_STYLES : ARC_STYLES}
          value={arcStyle}
          onChange={setArcStyle}
        />
      }
    />
  );
}

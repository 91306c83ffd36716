// The figure of one network, or of two overlaid.

import { lazy, useCallback, useMemo } from "react";
import { arcStyleOf, type DrawnAs, useStore } from "../state/session/store";
import { useComputed } from "../state/session/useComputed";
import { drawAs } from "../state/session/view";
import type { RunCheck } from "../storage/result";
import { fileStem } from "../ui/save";
import { canWeigh, drawingOf, resolved } from "./checked/choice";
import { DrawingChoice, type DrawingOption } from "./DrawingChoice";
import { type Network, type Overlaid, overlayDrawing, scoreOfNetwork } from "./edges";
import { arcSizes } from "./figure/sizes";
import { figureStyle } from "./figure/style";
import { type FigureProps, NetworkFigure } from "./NetworkFigure";

const WeightTables = lazy(() => import("./checked/WeightTables"));

type Option = DrawingOption<DrawnAs>;

const HOLDING: Option = {
  value: "holding",
  label: "What holds",
  about: "Only the arrows that come back when the rows are resampled",
};

const WEIGHTS: Option = {
  value: "weights",
  label: "Weights",
  about: "No arrows, and each edge as thick as its partial correlation",
};

const ARC_STYLES: Option[] = [
  {
    value: "class",
    label: "Equivalence class",
    about: "Arrows only where all the networks that fit the table equally well agree",
  },
  { value: "dag", label: "DAG", about: "One network of the class, with every arc directed" },
];

const PAG_STYLES: Option[] = [
  { value: "class", label: "With hidden causes", about: "A partial ancestral graph (PAG)" },
  { value: "dag", label: "DAG", about: "The network that the tests started from" },
];

interface Props extends FigureProps {
  report: Network;
  /** Null while it is awaited, and absent for a network that is not checked. */
  check?: RunCheck | null;
  overlay: Overlaid | null;
}

export function NetworkView({ report, overlay, check, ...figure }: Props) {
  const wanted = useStore((state) => state.drawnAs);
  const { table, prepare, finished, variables } = figure;
  const checked = useMemo(
    () => ({ network: report, variables, check }),
    [report, variables, check],
  );
  const drawnAs = overlay ? arcStyleOf(wanted) : resolved(wanted, checked);
  const sized = useStore((state) => figureStyle.of(state, table.id).strength) && finished;
  const score = scoreOfNetwork(report);
  const { value: sizes } = useComputed(
    useCallback(
      async (signal) =>
        sized ? arcSizes(table.file, { prepare, score }, report.arcs, signal) : undefined,
      [sized, table.file, prepare, score, report.arcs],
    ),
  );
  const drawing = useMemo(
    () =>
      overlay ? overlayDrawing(overlay, arcStyleOf(wanted)) : drawingOf(wanted, checked, sizes),
    [overlay, checked, wanted, sizes],
  );
  const options = [
    ...(check === null || check?.strength ? [HOLDING] : []),
    ...(canWeigh(checked) ? [WEIGHTS] : []),
    ...(report.pag ? PAG_STYLES : ARC_STYLES),
  ];
  const weights = drawnAs === "weights" && check?.weights;
  return (
    <NetworkFigure
      {...figure}
      names={overlay?.variables ?? report.variables}
      drawing={drawing}
      weighable={!overlay && !weights}
      families={report}
      familiesOf={overlay?.labels[0]}
      check={overlay ? undefined : check}
      tables={
        weights && <WeightTables weights={weights} stem={fileStem(table.name, figure.subject)} />
      }
      tools={
        <DrawingChoice options={overlay ? ARC_STYLES : options} value={drawnAs} onChange={drawAs} />
      }
    />
  );
}

// Any graph over a table's variables, with its tools and legend. Imports no feature.

import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import type { Arc, ConstraintsChoice, Prepare, VariableSummary } from "../engine/index";
import type { Table } from "../state/document/store";
import { useStore } from "../state/session/store";
import { selectVariable, setPrinting, setUnrolled } from "../state/session/view";
import type { RunCheck } from "../storage/result";
import { fileStem } from "../ui/save";
import { ArcCard } from "./ArcCard";
import { Canvas } from "./Canvas";
import { type Drawing, NOT_CAUSES, neighbourhood } from "./edges";
import { FigureTools } from "./FigureTools";
import { forPrint, frameOf, pictureOf } from "./figure/picture";
import { figureStyle, mannerOf, styledShapes, styleUnder } from "./figure/style";
import { Legend } from "./Legend";
import { NetworkText } from "./NetworkText";
import { foldedAway } from "./parts";
import { SavedFigure } from "./SavedFigure";
import { folded, inSteps, lagsOf, presentNames, withDesign } from "./steps";
import { useCamera } from "./useCamera";
import { useGivenPlacement, usePartPlacement, useStable, useTablePlacement } from "./usePlacement";
import { type Families, VariableCard } from "./VariableCard";
import "./network.css";

const FigureDialog = lazy(() => import("./figure/FigureDialog"));

export interface FigureProps {
  table: Table;
  /** The recipe that the network was learned under, and the states that it gave. */
  prepare: Prepare;
  variables: VariableSummary[];
  /** The rules that it was learned under, whose tiers are drawn as bands. */
  constraints?: ConstraintsChoice;
  /** False for the best network so far of a search that is still running. */
  finished: boolean;
  /** What is drawn, such as "run 2", for the names and titles of saved files. */
  subject: string;
}

interface Props extends FigureProps {
  names: string[];
  /** Keep it memoised: each new one is routed afresh. */
  drawing: Drawing;
  /** What a selected variable's card describes, and its name where several networks are drawn. */
  families: Families;
  familiesOf?: string;
  /** Of the run that is drawn. Null while it is awaited. */
  check?: RunCheck | null;
  /** The figures behind the drawing. */
  tables?: ReactNode;
  /** The view's own choice of what to draw, first among the tools. */
  tools: ReactNode;
  /** The view's own controls, between the figure and its legend. */
  children?: ReactNode;
  /** Whether the drawing follows the user's choice of edge widths by strength. */
  weighable?: boolean;
  /** For editing: two variables pressed in turn. No cards open, so that the nodes stay put. */
  onJoin?: (arc: Arc) => void;
}

/** The table's style and layout, for a drawing. Keep `names` memoised. */
export function useLayout(
  {
    table,
    prepare,
    constraints,
    finished,
  }: Pick<FigureProps, "table" | "prepare" | "constraints" | "finished">,
  drawing: Drawing,
  names: string[],
) {
  const stored = useStore((state) => figureStyle.of(state, table.id));
  const style = useMemo(() => styleUnder(stored, prepare), [stored, prepare]);
  const texts = useStable({ labels: style.labels, groups: style.groups });
  const shapes = useMemo(() => styledShapes(names, texts), [names, texts]);
  const [arcs, tiers] = [useStable(drawing.arcs), useStable(constraints?.tiers ?? [])];
  const manner = mannerOf(style, drawing, names.length);
  const { pulls } = useStable({
    pulls: style.manner === "" || manner === "compact" ? drawing.pulls : undefined,
  });
  const whole = useTablePlacement(
    table.id,
    { shapes, arcs, pulls, prepare, manner, tiers },
    finished,
  );
  return { style, shapes, arcs, tiers, whole };
}

/** Nodes stand where the table's layout has them, so they stay put from one drawing to the next. */
export function NetworkFigure(props: Props) {
  const { table, prepare, variables, finished, subject, families, familiesOf } = props;
  const { onJoin, check, tables, weighable = false } = props;
  const lags = useMemo(() => lagsOf(variables), [variables]);
  // An arc is drawn by hand from one variable to another, so a lag must then be in view.
  const unrolled = useStore((state) => state.unrolled || onJoin !== undefined) && lags.size > 0;
  const [all, present] = [useStable(props.names), useStable(presentNames(props.names, variables))];
  const names = unrolled ? all : present;
  const [once, full] = useMemo(
    () => [folded(props.drawing, variables), withDesign(props.drawing, variables)] as const,
    [props.drawing, variables],
  );
  const drawing = unrolled ? full : once;
  const arc = useStore((state) => state.arc);
  const selected = useStore(({ variable }) => names.find((name) => name === variable) ?? null);
  const [isolated, setIsolated] = useState(false);
  if (isolated && selected === null) setIsolated(false);

  const printing = useStore((state) => state.printing);
  const [unfolded, setUnfolded] = useState(false);
  const foldable = useStable(finished && !onJoin && !unrolled ? foldedAway(present, [once]) : []);
  if (!unfolded && selected !== null && foldable.includes(selected)) setUnfolded(true);
  const isFolded = !unfolded && foldable.length > 0;

  const { style, shapes, arcs, tiers, whole } = useLayout(props, once, present);
  // The rows follow the table's layout, from its top.
  const order = useStable(
    whole.nodes.toSorted((a, b) => a.y - b.y || a.x - b.x).map(({ name }) => name),
  );
  const allArcs = useStable(full.arcs);
  const steps = useGivenPlacement(
    useMemo(
      () => (unrolled ? inSteps(styledShapes(all, style), variables, order, allArcs) : null),
      [unrolled, all, style, variables, order, allArcs],
    ),
  );
  const centre = isolated && !unrolled ? selected : null;
  const part = centre === null ? isFolded && once.part : [...neighbourhood(centre, arcs)];
  const near = usePartPlacement(useStable(part || []), shapes, arcs);
  const placement = steps ?? near ?? whole;
  const { nodes: placed, layers } = placement;
  const nodes = useMemo(
    () => (isFolded && !near ? placed.filter(({ name }) => !foldable.includes(name)) : placed),
    [placed, isFolded, near, foldable],
  );
  const picture = useMemo(
    () => pictureOf(drawing, { nodes, layers }, style, tiers),
    [drawing, nodes, layers, style, tiers],
  );
  const { legend, notes = [] } = picture;
  const { arrangement } = placement;
  const camera = useCamera(
    frameOf(picture, 22),
    useMemo(() => [arrangement, isFolded], [arrangement, isFolded]),
  );

  function pick(wanted: string): void {
    const name = unrolled ? wanted : (lags.get(wanted)?.[0] ?? wanted);
    selectVariable(name);
    const node = nodes.find((candidate) => candidate.name === name);
    if (node && !isolated) camera.reveal(node);
  }

  const hasCard = (name: string) => !onJoin && !families.unmeasured?.variables.includes(name);
  const stem = fileStem(table.name, subject);
  const title = `${table.name}, ${subject}`;
  const printed = style.legend ? forPrint(picture) : { ...picture, legend: [], notes: [] };
  const figure = <SavedFigure title={title} {...printed} />;

  return (
    <figure
      className="network"
      aria-busy={!finished || !placement.ready || (!!part && !near)}
      data-checking={check === null}
    >
      <FigureTools
        {...{ names, camera, placement, stem, figure }}
        onPick={pick}
        onPrepare={() => setPrinting(true)}
      >
        {props.tools}
        {lags.size > 0 && !onJoin && (
          <button
            type="button"
            className="quiet"
            aria-pressed={unrolled}
            onClick={() => setUnrolled(!unrolled)}
          >
            Unroll the steps
          </button>
        )}
      </FigureTools>
      <div className="network-body">
        <div className="network-view">
          <Canvas {...{ placement, picture, camera, onJoin }} spotlight={!isolated && !onJoin} />
          {nodes.length === 0 && <p className="note">Placing the variables…</p>}
        </div>
        {arc?.every(hasCard) && (
          <ArcCard {...{ arc, table, prepare, variables, check }} network={families} />
        )}
        {selected !== null && hasCard(selected) && (
          <VariableCard
            name={selected}
            {...{ table, variables }}
            weights={check?.weights}
            report={families}
            runName={familiesOf}
            isolated={isolated}
            onIsolate={() => setIsolated(!isolated)}
            onPick={pick}
          />
        )}
      </div>
      {props.children}
      <Legend legend={legend}>
        <div className="caption">
          <p>{[drawing.caption ?? NOT_CAUSES, ...notes].join(" ")}</p>
          {foldable.length > 0 && (
            <button
              type="button"
              className="link"
              onClick={() => {
                selectVariable(null);
                setUnfolded(!unfolded);
              }}
            >
              {unfolded ? "Hide" : "Show"} {foldable.length} {once.part ? "other" : "unconnected"}{" "}
              variables
            </button>
          )}
          <NetworkText {...{ title, legend, tables }} names={all} edges={full.edges} />
        </div>
      </Legend>
      <Suspense>
        {printing && (
          <FigureDialog
            {...{ style, prepare, placement, weighable, title, stem }}
            tableId={table.id}
            picture={printed}
            tiers={tiers.length}
            onClose={() => setPrinting(false)}
          />
        )}
      </Suspense>
    </figure>
  );
}

// A network whose nodes show their distributions. It takes all as props, and asks nothing itself.

import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from "react";
import type { Arc, NamedStates, NumberBelief, QueryReport } from "../../engine/index";
import type { Finding } from "../../state/document/models";
import { formatPercent } from "../../ui/numbers";
import { fileStem } from "../../ui/save";
import { FIGURE_FONT } from "../../ui/typeface";
import { type Edge, edgeName, type LegendEntry, neighbourhood } from "../edges";
import { FigureTools } from "../FigureTools";
import { Legend } from "../Legend";
import { EdgeMark, edgeKey } from "../marks";
import { NetworkText } from "../NetworkText";
import { extent, routeEdges } from "../route";
import { SavedFigure } from "../SavedFigure";
import { isOnPath, OPEN_PATH } from "../separation";
import { useCamera } from "../useCamera";
import { useNodeControls } from "../useNodeControls";
import { useStable } from "../usePlacement";
import { BeliefMark } from "./BeliefMark";
import { beliefsOf, findingText, type StateBelief, stateName } from "./beliefs";
import { beliefShape } from "./shapes";
import { useBeliefPlacement } from "./useBeliefPlacement";
import "../network.css";
import "./beliefs.css";

const ARC: LegendEntry = { kind: "learned", directed: true, label: "Parent to child" };
const CUT: LegendEntry = { kind: "removed", directed: true, label: "Cut by setting the child" };
const FIGURES = ["mean", "2.5th percentile", "97.5th percentile"];
const NEIGHBOURHOOD_FROM_VARIABLES = 13;

interface Props {
  /** For the names and titles of saved files. */
  title: string;
  /** Keep it memoised. */
  network: { variables: NamedStates[]; arcs: Arc[] };
  findings: Finding[];
  answer: QueryReport | null;
  /** The answer that changes are measured from. */
  before: QueryReport | null;
  /** The variables along a path to light. */
  path?: string[] | null;
  onState: (variable: string, state: string) => void;
  selected?: string | null;
  onSelect?: (variable: string | null) => void;
  /** First among the tools, and last in the legend. */
  tools?: ReactNode;
  caption?: ReactNode;
}

export function BeliefFigure(props: Props) {
  const { title, network, findings, answer, before, onState, selected = null, onSelect } = props;
  const [{ variables, arcs }, { path }] = [network, props];
  const names = variables.map(({ name }) => name);
  const [isolated, setIsolated] = useState(false);
  if (isolated && selected === null) setIsolated(false);

  const centre = isolated ? selected : null;
  const shapes = useMemo(() => {
    const near = centre === null ? null : neighbourhood(centre, arcs);
    return variables.filter(({ name }) => near?.has(name) ?? true).map(beliefShape);
  }, [variables, arcs, centre]);
  const placement = useBeliefPlacement(shapes, arcs);
  const { nodes, layers } = placement;

  const set = useStable(findings.filter(({ kind }) => kind === "set").map((one) => one.variable));
  const edges = useMemo(() => {
    const edge = ([from, to]: Arc): Edge => ({
      from,
      to,
      directed: true,
      kind: (isOnPath(path, [from, to]) ? OPEN_PATH : set.includes(to) ? CUT : ARC).kind,
    });
    return arcs.map(edge);
  }, [arcs, set, path]);
  const routes = useMemo(() => routeEdges(edges, nodes, layers), [edges, nodes, layers]);
  const legend = [
    ARC,
    ...[CUT, OPEN_PATH].filter((entry) => edges.some(({ kind }) => kind === entry.kind)),
  ];
  const camera = useCamera(extent(nodes, routes, 16), placement.arrangement);
  const handleOf = useNodeControls(placement, camera, (name) =>
    onSelect?.(name === selected ? null : name),
  );

  // Only a new selection is followed, or a dragged node would be chased.
  useEffect(() => {
    const node = nodes.find(({ name }) => name === selected);
    if (node && !isolated) camera.reveal(node);
  }, [selected]);

  const beliefs = beliefsOf(variables, findings, answer, before);
  const byName = new Map(beliefs.map((belief) => [belief.name, belief]));
  const drawn = nodes.flatMap((node) => {
    const belief = byName.get(node.name);
    return belief ? [{ node, belief }] : [];
  });
  const notes = [
    ...(findings.length > 0 ? [`Given ${findings.map(findingText).join(", ")}.`] : []),
    ...(set.length > 0 ? ["Setting a variable assumes that the arcs are causes."] : []),
    ...(before ? ["Ticks mark the earlier probabilities; changes are in percentage points."] : []),
    ...(answer?.numbers ? ["A number's bar holds 95% of such cases."] : []),
    ...(answer?.intervals ? ["Thin lines are 95% intervals, which take the arcs as given."] : []),
    ...(answer?.approximate ? ["Approximate, by likelihood weighting."] : []),
  ];
  const figure = (
    <SavedFigure {...{ title, nodes, routes, legend, notes }}>
      {drawn.map((one) => (
        <BeliefMark key={one.node.name} {...one} />
      ))}
    </SavedFigure>
  );
  const rows = () => [
    [
      "variable",
      "state",
      `${answer?.approximate ? "approximate " : ""}probability${answer?.numbers ? " or value" : ""}`,
      "before",
      "finding",
      ...(answer?.intervals ? ["low", "high"] : []),
    ],
    ...beliefs.flatMap(({ name, states, finding }) =>
      states.map((row) => [
        name,
        row.state,
        row.probability,
        row.before,
        finding?.state === row.state ? finding.kind : null,
        ...(row.interval ?? []),
      ]),
    ),
    ...beliefs.flatMap(({ name, number, finding }) => {
      const figures = (of?: NumberBelief) => (of ? [of.mean, ...of.interval] : []);
      const [now, earlier] = [figures(number?.now), figures(number?.before)];
      return now.map((value, index) => [
        name,
        FIGURES[index] ?? "",
        value,
        earlier[index] ?? null,
        finding?.kind ?? null,
      ]);
    }),
  ];

  const stateControls = (name: string, tabIndex: number) => (row: StateBelief) => ({
    className: "belief-state",
    role: "button",
    "aria-label": `${name}: ${stateName(row.state)}`,
    "aria-description": row.probability === null ? undefined : formatPercent(row.probability),
    "aria-pressed": byName.get(name)?.finding?.state === row.state,
    tabIndex,
    onClick: () => onState(name, row.state),
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onState(name, row.state);
    },
  });

  return (
    <figure className="network" aria-busy={!placement.ready}>
      <FigureTools
        {...{ names, camera, placement, figure }}
        stem={fileStem(`${title}.svg`, "probabilities")}
        csv={{ label: "probabilities", rows }}
        onPick={(name) => onSelect?.(name)}
      >
        <div>{props.tools}</div>
      </FigureTools>
      <div className="network-body">
        <div className="network-view">
          <svg
            ref={camera.attach}
            className="canvas"
            role="application"
            aria-label="Network with probabilities"
            fontFamily={FIGURE_FONT}
            onKeyDown={({ key }) => key === "Escape" && onSelect?.(null)}
          >
            <desc>
              Arrow keys go from variable to variable, and Tab into its states. Enter on a state
              gives the variable that state, or takes it back.
            </desc>
            <g className="scene">
              {routes.map((route) => (
                <g key={edgeKey(route)} className="edge" data-kind={route.kind}>
                  <title>{edgeName(route)}</title>
                  <EdgeMark {...route} />
                </g>
              ))}
              {drawn.map((one, index) => {
                const { name } = one.node;
                const handle = { ...handleOf(one.node, index), "aria-pressed": name === selected };
                return (
                  <g key={name} className="belief" data-selected={name === selected}>
                    <BeliefMark
                      {...one}
                      handle={handle}
                      stateControls={stateControls(name, handle.tabIndex)}
                    />
                  </g>
                );
              })}
            </g>
          </svg>
          {nodes.length === 0 && <p className="note">Placing the variables…</p>}
          {selected !== null && names.length >= NEIGHBOURHOOD_FROM_VARIABLES && (
            <button type="button" className="isolate" onClick={() => setIsolated(!isolated)}>
              {isolated ? "Show the whole network" : "Show its neighbourhood"}
            </button>
          )}
        </div>
      </div>
      <Legend legend={legend}>
        <div className="caption">
          {props.caption}
          <NetworkText {...{ title, names, edges, legend }} />
        </div>
      </Legend>
    </figure>
  );
}

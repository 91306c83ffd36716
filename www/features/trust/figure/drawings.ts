// The three ways in which the Trust view draws a network.

import type { Arc, EdgeVerdict, Pdag, StrengthResult, TrustReport } from "../../../engine/index";
import type { Drawing, Edge, EdgeKind, LegendEntry } from "../../../network/edges";
import { markedEdge, pagDrawing, pairKey } from "../../../network/edges";
import { percent, UNSETTLED, VERDICTS } from "../words";

const weight = (support: number) => 0.8 + 3.2 * support ** 2;

const WEIGHT_KEY = [0.5, 1].map(
  (support): LegendEntry => ({
    kind: "learned",
    directed: false,
    stroke: { width: weight(support) },
    label: `Support ${percent(support)}`,
  }),
);

const ends = ({ from, to }: Pick<Edge, "from" | "to">): Arc => [from, to];

/** The best network, with weight for support and the kind of line for the verdict. */
export function supportDrawing({ edges }: TrustReport, arcs: Arc[]): Drawing {
  const own = edges.filter(({ inNetwork }) => inNetwork);
  const lineOf = ({ verdict, unsettled }: EdgeVerdict) =>
    verdict ? VERDICTS[verdict] : unsettled && UNSETTLED;
  const verdicts = [...Object.values(VERDICTS), UNSETTLED]
    .filter((line) => own.some((edge) => lineOf(edge) === line))
    .map(
      ({ name, ...line }): LegendEntry => ({
        kind: "learned",
        directed: false,
        stroke: { ...line, width: 2 },
        label: name,
      }),
    );
  return {
    arcs,
    legend: [...verdicts, ...(own.some(({ support }) => support !== null) ? WEIGHT_KEY : [])],
    edges: own.map((edge): Edge => {
      const { from, to, directed, support } = edge;
      const { name, ...line } = lineOf(edge) || { name: "No verdict" };
      const stroke = { ...line, ...(support !== null && { width: weight(support) }) };
      const note = `${name.toLowerCase()}, support ${percent(support)}`;
      return { from, to, directed, kind: "learned", stroke, note };
    }),
  };
}

function byPair({ directed, undirected }: Pdag) {
  const entry =
    (isDirected: boolean) =>
    ([from, to]: Arc) =>
      [pairKey([from, to]), { from, to, directed: isDirected }] as const;
  return new Map([...directed.map(entry(true)), ...undirected.map(entry(false))]);
}

/** The network under another prior, against the one under the user's own. */
export function priorDrawing(own: Pdag, other: Pdag, ownName: string, arcs: Arc[]): Drawing {
  const [before, after] = [byPair(own), byPair(other)];
  const kept = [...after].map(([key, edge]): Edge => {
    const was = before.get(key);
    if (!was) return { ...edge, kind: "added" };
    const same = was.directed === edge.directed && (!edge.directed || was.from === edge.from);
    return { ...edge, kind: same ? "learned" : "reversed" };
  });
  const gone = [...before].filter(([key]) => !after.has(key));
  const labels: [EdgeKind, string][] = [
    ["learned", `As at ${ownName}`],
    ["added", "Added"],
    ["removed", "Removed"],
    ["reversed", "Direction changed"],
  ];
  return {
    arcs,
    edges: [...gone.map(([, edge]): Edge => ({ ...edge, kind: "removed" })), ...kept],
    // Every entry stays, because a legend that changed its height would move the nodes.
    legend: labels.map(([kind, label]) => ({ kind, label, directed: false })),
  };
}

/** Undecided resamples count half, so from here on most of them fix the direction. */
const DIRECTED = 0.75;

/** Each edge as it most often is, where the resamples allowed for hidden causes. */
function averagedPag({ edges }: StrengthResult, threshold: number): Drawing {
  const strong = edges.flatMap(({ kinds: [kind] = [], strength, ...own }) =>
    kind && strength >= threshold ? { between: ends(own), ...kind, strength } : [],
  );
  const drawn = strong.map(({ strength, share, ...own }): Edge => {
    const edge = markedEdge(own);
    const note = `support ${percent(strength)}; in ${percent(share)} of those, ${edge.note}`;
    return { ...edge, note, stroke: { width: weight(strength) } };
  });
  const { legend, caption } = pagDrawing(strong);
  return { edges: drawn, arcs: drawn.map(ends), legend: [...WEIGHT_KEY, ...legend], caption };
}

/** The edges whose support reaches a threshold. The engine has directed them without a cycle. */
export function averagedDrawing(result: StrengthResult, threshold: number, best: Pdag): Drawing {
  const { edges } = result;
  if (edges.some(({ kinds }) => kinds)) return averagedPag(result, threshold);
  const opposes = ([from, to]: Arc) =>
    best.directed.some((arc) => arc[0] === to && arc[1] === from);
  const drawn = edges.flatMap(({ from, strength, direction, arc }): Edge[] => {
    if (strength < threshold || !arc) return [];
    const share = arc[0] === from ? direction : 1 - direction;
    return [
      {
        from: arc[0],
        to: arc[1],
        directed: share >= DIRECTED || opposes(arc),
        kind: opposes(arc) ? "reversed" : "learned",
        stroke: { width: weight(strength) },
        note: `support ${percent(strength)}, this way in ${percent(share)}${opposes(arc) ? ", against the best network" : ""}`,
      },
    ];
  });
  return {
    edges: drawn,
    arcs: drawn.map(ends),
    legend: [
      ...WEIGHT_KEY,
      { kind: "learned", directed: true, label: "Points this way 3 times in 4" },
      { kind: "reversed", directed: true, label: "Against the best network" },
    ],
  };
}

/** The arcs of every listed edge, so that a layout suits all the priors at once. */
export function listedArcs({ edges }: TrustReport): Arc[] {
  return edges.map(ends);
}

export function drawnPdag(edges: Edge[]): Pdag {
  return {
    directed: edges.filter(({ directed }) => directed).map(ends),
    undirected: edges.filter(({ directed }) => !directed).map(ends),
  };
}

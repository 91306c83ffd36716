// PC and GES, one step at a time.

import type { Arc, ClassStep, Pdag } from "../../../engine/index";
import { type Drawing, type Edge, joins } from "../../../network/edges";
import { counted, formatScore } from "../../../ui/numbers";
import { listed } from "../../../ui/wording";
import { Plate } from "../figures/Plate";
import { placeNodes } from "../figures/places";
import { Jumps } from "../Jumps";
import { run } from "../sources";
import { type Step, wholeNumber } from "../step";
import { takeSearches } from "../takeAway";
import { scoreGap } from "../words";

const METHODS = {
  pc: {
    title: "PC tests edges away",
    start:
      "It uses no score. It starts with every pair joined, and removes an edge once some other variables make its ends independent.",
    task: "Which edges go only once other variables are held fixed?",
  },
  ges: {
    title: "GES climbs through classes",
    start:
      "It starts with no edges, adds the best while any gains, and then removes and turns some. A direction stays open until the data fix it.",
    task: "Find the step at which the first arrows appear.",
  },
};

/** Beyond this many, removed edges would hide those that are left. */
const MOST_REMOVED_SHOWN = 30;

function describe({ kind, changes }: ClassStep): string {
  const { arc = ["", ""], given = [] } = changes[0] ?? {};
  const [edges, pair] = [counted(changes.length, "edge"), arc.join(" – ")];
  const held = given.length > 0 ? ` given ${listed(given)}` : "";
  return {
    separate: `Holding ${counted(given.length, "variable")} fixed removes ${edges}. For one, ${listed(arc)} are independent${held}.`,
    collide: `Where a common neighbour was not needed to separate two variables, both point to it. That directs ${edges}.`,
    propagate: `An arrow that would make a new collider or a cycle must point the other way. That directs ${edges}.`,
    insert: `Add ${pair}.`,
    delete: `Remove ${pair}, which later edges made needless.`,
    turn: `Turn ${pair}, so that it points to ${arc[1]}.`,
  }[kind];
}

function drawingOf(
  { directed, undirected }: Pdag,
  step?: ClassStep,
): Pick<Drawing, "edges" | "legend"> {
  const changed = step?.changes.map(({ arc }) => arc) ?? [];
  const removes = step?.kind === "separate" || step?.kind === "delete";
  const line =
    (isArc: boolean) =>
    ([from, to]: Arc): Edge => {
      const isChanged = changed.some((arc) => joins({ from, to }, arc));
      return {
        from,
        to,
        directed: isArc,
        kind: isChanged ? (removes ? "removed" : "added") : "learned",
      };
    };
  const gone = removes && changed.length <= MOST_REMOVED_SHOWN ? changed : [];
  return {
    edges: [...directed.map(line(true)), ...[...undirected, ...gone].map(line(false))],
    legend: [
      { kind: "added", directed: false, label: "Added or directed" },
      { kind: "removed", directed: false, label: "Removed" },
    ],
  };
}

export function classReplay(examples: Step["examples"], algorithm: keyof typeof METHODS): Step {
  const { title, start, task } = METHODS[algorithm];
  const search = { task: "learn", algorithm } as const;
  return {
    examples,
    settings: { move: wholeNumber(0) },
    async show({ source, values, change }) {
      const { steps = [], variables, score } = await run(source, { ...search, trace: true });
      const exact = await run(source, { task: "learn", algorithm: "exact" });
      const shown = Number(values.move);
      if (shown > steps.length) {
        throw new Error(`The link asks for move ${shown}, and this search makes ${steps.length}.`);
      }
      const step = steps[shown - 1];
      const pairs = variables.flatMap((to, place) =>
        variables.slice(0, place).map((from): Arc => [from, to]),
      );
      const isDrawable = algorithm === "pc" && variables.length <= 20;
      const graph = step?.after ?? { directed: [], undirected: isDrawable ? pairs : [] };
      const jumps: [string, number][] = [
        ["Previous move", shown - 1],
        ["Next move", shown + 1],
        ["Its end", steps.length],
      ];
      return {
        title,
        text: [
          step ? describe(step) : start,
          `Its result scores ${scoreGap(score - exact.score)} exact search’s.`,
        ],
        facts: [
          ["Move", `${shown} of ${steps.length}`],
          ...(typeof step?.score === "number"
            ? [["Score", formatScore(step.score)] as [string, string]]
            : []),
        ],
        task,
        controls: <Jumps {...{ jumps, change }} last={steps.length} />,
        figure: (
          <Plate
            title={`${source.name}, move ${shown}`}
            nodes={await placeNodes(exact.variables, exact.arcs)}
            drawing={drawingOf(graph, step)}
          />
        ),
        takeAway: () => takeSearches(source, [search]),
      };
    },
  };
}

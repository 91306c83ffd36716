// Tabu search, one move at a time.

import type { Arc, Move } from "../../../engine/index";
import { type Drawing, edgeName } from "../../../network/edges";
import { formatChange, formatScore } from "../../../ui/numbers";
import { arcEdge } from "../figures/drawings";
import { MoveChart } from "../figures/MoveChart";
import { Plate } from "../figures/Plate";
import { placeNodes } from "../figures/places";
import { Jumps } from "../Jumps";
import { run } from "../sources";
import { type Step, wholeNumber } from "../step";
import { takeSearches } from "../takeAway";
import { bySign, scoreGap } from "../words";

const VERBS = { add: "Add", delete: "Delete", reverse: "Reverse" };
const TABU = { task: "learn", algorithm: "tabu" } as const;

function applied(arcs: Arc[], { kind, arc: [from, to] }: Move): Arc[] {
  if (kind === "add") return [...arcs, [from, to]];
  const others = arcs.filter((arc) => arc[0] !== from || arc[1] !== to);
  return kind === "delete" ? others : [...others, [to, from]];
}

function drawingAfter(moves: Move[]): Pick<Drawing, "edges" | "legend"> {
  const arcs = moves.reduce(applied, []);
  const last = moves.at(-1);
  const newest = last?.kind === "delete" ? undefined : arcs.at(-1);
  return {
    edges: [
      ...arcs.map((arc) => arcEdge(arc, arc === newest ? "added" : "learned")),
      ...(last?.kind === "delete" ? [arcEdge(last.arc, "removed")] : []),
    ],
    legend: [
      { kind: "added", directed: true, label: "Added or reversed" },
      { kind: "removed", directed: true, label: "Deleted" },
    ],
  };
}

export function replay(examples: Step["examples"], title: string): Step {
  return {
    examples,
    settings: { move: wholeNumber(0) },
    async show({ source, values, change }) {
      const tabu = await run(source, { ...TABU, trace: true });
      const exact = await run(source, { task: "learn", algorithm: "exact" });
      const empty = await run(source, { task: "score", arcs: [] });
      const { moves = [] } = tabu;
      const shown = Number(values.move);
      if (shown > moves.length) {
        throw new Error(`The link asks for move ${shown}, and this search makes ${moves.length}.`);
      }
      const scores = [empty.score, ...moves.map(({ score }) => score)];
      const gains = moves.map(({ score }, before) => score - (scores[before] ?? score));
      const best = scores.findIndex((score) => bySign(score - tabu.score, true, true, false));
      const peak = gains.findIndex((gain) => bySign(gain, false, true, true));
      const [move, gain = 0] = [moves[shown - 1], gains[shown - 1]];
      const slope = bySign(gain, "Uphill", "Level", "Downhill, the best move still allowed");
      const jumps: [string, number][] = [
        ["Previous move", shown - 1],
        ["Next move", shown + 1],
        ...(peak > 0 ? [["First peak", peak] as [string, number]] : []),
        ["Its best", best],
      ];
      return {
        title,
        text: [
          move
            ? `${VERBS[move.kind]} ${edgeName(arcEdge(move.arc))}. ${slope}: ${formatChange(gain)}.`
            : "It takes the best move even if that is downhill, and may not go back to where it has just been.",
          `Its best network comes at move ${best}, and scores ${scoreGap(tabu.score - exact.score)} exact search’s.`,
        ],
        facts: [
          ["Move", `${shown} of ${moves.length}`],
          ["Score", formatScore(scores[shown] ?? empty.score)],
        ],
        task: "Find a move that goes downhill.",
        controls: <Jumps {...{ jumps, change }} last={moves.length} />,
        figure: (
          <>
            <Plate
              title={`${source.name}, move ${shown}`}
              nodes={await placeNodes(exact.variables, exact.arcs)}
              drawing={drawingAfter(moves.slice(0, shown))}
            />
            <MoveChart name={source.name} target={exact.score} {...{ scores, shown }} />
          </>
        ),
        takeAway: () => takeSearches(source, [TABU]),
      };
    },
  };
}

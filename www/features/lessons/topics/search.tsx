import type { Arc } from "../../../engine/index";
import { SaveButton } from "../../../ui/buttons";
import { counted, formatScore } from "../../../ui/numbers";
import { fileStem, saveCsv } from "../../../ui/save";
import { differences, plainDrawing } from "../figures/drawings";
import { Plate } from "../figures/Plate";
import { placeNodes } from "../figures/places";
import { OWN_TABLE, run, type Source } from "../sources";
import type { Step } from "../step";
import { takeSearches } from "../takeAway";
import { bySign, scoreGap, standing } from "../words";
import { classReplay } from "./classReplay";
import { replay } from "./replay";

const CLIMB = { task: "learn", algorithm: "hc" } as const;
const EXACT = { task: "learn", algorithm: "exact" } as const;
const REAL_TABLES: Step["examples"] = ["penguins", "zoo", "house-votes", OWN_TABLE];

function scoresOf(source: Source, networks: Arc[][]): Promise<number[]> {
  return Promise.all(
    networks.map(async (arcs) => (await run(source, { task: "score", arcs })).score),
  );
}

/** For each variable, the arcs into it from all the others. */
function fullFamilies(variables: string[]): Arc[][] {
  return variables.map((to) =>
    variables.filter((from) => from !== to).map((from): Arc => [from, to]),
  );
}

async function contest(source: Source) {
  const [climbed, exact] = await Promise.all([run(source, CLIMB), run(source, EXACT)]);
  const facts: [string, string][] = [
    ["Hill climbing", formatScore(climbed.score)],
    ["Exact search", formatScore(exact.score)],
  ];
  return { climbed, exact, facts, nodes: await placeNodes(exact.variables, exact.arcs) };
}

const table: Step = {
  examples: ["two-switches"],
  async show({ source }) {
    const arcs: Arc[] = [
      ["left", "lamp"],
      ["right", "lamp"],
    ];
    const { rows } = await run(source, { task: "inspect" });
    const [lamp] = (await run(source, { task: "fit", arcs, tables: ["lamp"] })).tables;
    if (!lamp) throw new Error("The example has no lamp.");
    const head = [
      ...lamp.parents.map(({ name }) => `${name} switch`),
      ...lamp.states.map((state) => `lamp ${state}`),
    ];
    const body = lamp.parents
      .reduce<string[][]>(
        (all, { states }) => all.flatMap((start) => states.map((state) => [...start, state])),
        [[]],
      )
      .map((states, row) => [...states, ...(lamp.counts?.[row] ?? [])]);
    return {
      title: "Two switches work one lamp",
      text: [
        `As on a staircase, flipping either switch changes the lamp. Here are ${counted(rows, "observation")}, counted.`,
        "Cover one switch’s column. What does the other tell you about the lamp?",
      ],
      figure: (
        <figure className="lesson-counts">
          <table>
            <thead>
              <tr>
                {head.map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {body.map((cells) => (
                <tr key={cells.join()}>
                  {head.map((name, column) => (
                    <td key={name}>{cells[column]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <SaveButton
            format="CSV"
            label="the counts"
            onClick={() => saveCsv(fileStem(source.name, "counts"), [head, ...body])}
          />
        </figure>
      ),
      takeAway: () => takeSearches(source, []),
    };
  },
};

const greedy: Step = {
  examples: ["two-switches"],
  async show({ source }) {
    const { climbed, facts, nodes } = await contest(source);
    const single = fullFamilies(climbed.variables).flatMap((arcs) => arcs.map((arc) => [arc]));
    const [none = 0, ...scores] = await scoresOf(source, [[], ...single]);
    return {
      title: `Hill climbing finds ${climbed.arcs.length === 0 ? "nothing" : counted(climbed.arcs.length, "arc")}`,
      text: [
        "It is greedy: it changes one arc at a time, and stops when no change raises the score.",
        `The best of the ${scores.length} possible first arcs scores ${scoreGap(Math.max(...scores) - none)} no arcs at all.`,
      ],
      facts: facts.slice(0, 1),
      figure: <Plate title={source.name} nodes={nodes} drawing={plainDrawing(climbed.arcs)} />,
      takeAway: () => takeSearches(source, [CLIMB]),
    };
  },
};

const proved: Step = {
  examples: ["two-switches"],
  async show({ source }) {
    const { climbed, exact, facts, nodes } = await contest(source);
    const scores = await scoresOf(source, fullFamilies(exact.variables));
    const tied = scores.filter((score) => bySign(score - exact.score, false, true, false)).length;
    const tie = ` ${tied} networks tie at this score, each with another variable as the child.`;
    return {
      title: `Exact search finds ${counted(exact.arcs.length, "arc")} at once`,
      text: [
        `It weighs whole sets of parents, and scores ${scoreGap(exact.score - climbed.score)} hill climbing.`,
        standing(exact) + (tied > 1 ? tie : ""),
      ],
      facts,
      figure: <Plate title={source.name} nodes={nodes} drawing={plainDrawing(exact.arcs)} />,
      takeAway: () => takeSearches(source, [CLIMB, EXACT]),
    };
  },
};

const real: Step = {
  examples: REAL_TABLES,
  async show({ source }) {
    const { climbed, exact, facts, nodes } = await contest(source);
    const distance = await run(source, {
      task: "distance",
      first: exact.arcs,
      second: climbed.arcs,
    });
    const lead = exact.score - climbed.score;
    const keepsUp = "On this real table, hill climbing keeps up";
    return {
      title: bySign(lead, "Hill climbing gets stuck on real tables too", keepsUp, keepsUp),
      text: [
        `On ${counted(exact.rows, "row")} of ${source.name}, hill climbing scores ${scoreGap(-lead)} exact search. They join ${counted(distance.shd, "pair")} of variables differently.`,
        exact.status === "optimal" ? "" : standing(exact),
      ],
      facts,
      task: "Change the table. Where does greed cost most?",
      figure: (
        <Plate
          title={source.name}
          nodes={nodes}
          drawing={differences(distance, ["exact search", "hill climbing"])}
        />
      ),
      takeAway: () => takeSearches(source, [CLIMB, EXACT]),
    };
  },
};

export const SEARCH: Step[] = [
  table,
  greedy,
  proved,
  replay(["two-switches"], "Tabu search dares to go downhill"),
  real,
  replay(REAL_TABLES, "Tabu search on a real table"),
  classReplay(REAL_TABLES, "pc"),
  classReplay(REAL_TABLES, "ges"),
];

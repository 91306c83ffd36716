import { LOOKS, nodeEntry } from "../../../network/edges";
import { NodeMark } from "../../../network/marks";
import { isOnPath, OPEN_PATH, separationSentences } from "../../../network/separation";
import { arcEdge } from "../figures/drawings";
import { Plate, pressable } from "../figures/Plate";
import { ASIA_VARIABLES, labelOf, placeNodes } from "../figures/places";
import { Options } from "../Options";
import { run } from "../sources";
import { type Context, listItems, listText, oneOf, type Slide, type Step, someOf } from "../step";
import { takeAsia } from "../takeAway";

const LEGEND = [
  OPEN_PATH,
  nodeEntry("The two variables", LOOKS.asked),
  nodeEntry("Given", LOOKS.held),
];
const PAIRS = ["tub-bronc", "asia-smoke", "xray-dysp"];

/** A step's question, in which the class gives variables and takes them back. */
async function asking(
  { source, values, change }: Context,
  pair: string,
): Promise<Omit<Slide, "title">> {
  const [first = "", second = ""] = pair.split("-");
  const isAsked = (name: string) => name === first || name === second;
  const question = {
    first,
    second,
    given: listItems(values.given).filter((name) => !isAsked(name)),
  };
  const { given } = question;
  const { arcs } = await run(source, { task: "describe" });
  const answer = await run(source, { task: "separation", ...question });
  const nodes = await placeNodes(ASIA_VARIABLES, arcs);
  const toggle = (name: string) =>
    change({
      given: listText(
        given.includes(name) ? given.filter((other) => other !== name) : [...given, name],
      ),
    });
  const edges = arcs.map((arc) =>
    arcEdge(arc, isOnPath(answer.path, arc) ? OPEN_PATH.kind : "learned"),
  );
  return {
    text: separationSentences({ ...question, ...answer }, arcs, labelOf),
    figure: (
      <Plate title={source.name} nodes={nodes} drawing={{ edges, legend: LEGEND }}>
        {nodes.map((node) => {
          const { name } = node;
          if (isAsked(name)) return <NodeMark key={name} node={{ ...node, look: LOOKS.asked }} />;
          const held = given.includes(name);
          return (
            <g
              key={name}
              className="node"
              {...pressable(`${held ? "Take back" : "Give"} ${labelOf(name)}`, () => toggle(name))}
            >
              <NodeMark node={{ ...node, look: held ? LOOKS.held : undefined }} />
            </g>
          );
        })}
      </Plate>
    ),
    takeAway: () => takeAsia(),
  };
}

function pattern(
  title: string,
  pair: string,
  rule: string,
  task: string,
  given: string[] = [],
): Step {
  return {
    examples: ["asia"],
    settings: { given: someOf(ASIA_VARIABLES, given) },
    async show(context) {
      const slide = await asking(context, pair);
      return { ...slide, title, task, text: [rule, ...slide.text] };
    },
  };
}

export const SEPARATION: Step[] = [
  pattern(
    "A chain passes news along",
    "asia-either",
    "Knowing a variable in the middle of a chain blocks it.",
    "Press Tuberculosis to give it.",
  ),
  pattern(
    "A common cause joins its effects",
    "lung-bronc",
    "Knowing the common cause blocks the path between its effects.",
    "Press Smoker to give it.",
  ),
  pattern(
    "A common effect blocks the path",
    "tub-lung",
    "Where two arrows meet (a collider), the path is blocked until that variable is known.",
    "Press TB or cancer to give it.",
  ),
  pattern(
    "Its descendants open it too",
    "tub-lung",
    "An effect of a collider is news about the collider.",
    "Take the X-ray back. Which other variable opens the path?",
    ["xray"],
  ),
  {
    examples: ["asia"],
    settings: { pair: oneOf(PAIRS), given: someOf(ASIA_VARIABLES, ["dysp"]) },
    async show(context) {
      const { values, change } = context;
      return {
        ...(await asking(context, values.pair ?? "")),
        title: "Block every path yourself",
        task: "Press variables to give them. How many does it take to separate the two?",
        controls: (
          <Options
            label="Pair"
            value={values.pair}
            options={PAIRS}
            name={(pair) => pair.split("-").map(labelOf).join(", ")}
            onChange={(pair) => change({ pair })}
          />
        ),
      };
    },
  },
];

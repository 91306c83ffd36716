import type { Arc, Effect } from "../../../engine/index";
import { LOOKS, nodeEntry } from "../../../network/edges";
import { NodeMark } from "../../../network/marks";
import { ownDrawing } from "../../../network/own/drawing";
import { testsInWords } from "../../../network/own/Tests";
import { counted, formatChange, formatPercent } from "../../../ui/numbers";
import { listed } from "../../../ui/wording";
import { plainDrawing } from "../figures/drawings";
import { Plate, pressable } from "../figures/Plate";
import { ASIA_VARIABLES, labelOf, placeNodes } from "../figures/places";
import { run, type Source, sampleOf } from "../sources";
import { listItems, listText, type Slide, type Step, someOf } from "../step";
import { takeArcs } from "../takeAway";

const STONES = {
  task: "effect",
  cause: "treatment",
  outcome: "cured",
  from: "keyhole",
  to: "open surgery",
  state: "yes",
} as const;
const SCORE = { name: "bdeu", ess: 1 } as const;
const AS_IF_RANDOM: Arc[] = [
  ["stone", "cured"],
  ["treatment", "cured"],
];
const CONFOUNDED: Arc[] = [...AS_IF_RANDOM, ["stone", "treatment"]];

const points = (value: number | null = 0) => formatChange(100 * (value ?? 0), 1);
const risks = ({ means }: Effect) => (means ?? []).map(formatPercent);
const inPoints = ({ estimate, interval }: Effect) =>
  `${points(estimate)} percentage points (95% interval ${interval?.map(points).join(" to ")})`;

async function effectOf(source: Source, adjust: string[], by?: string): Promise<Effect> {
  const { effects, unadjusted } = await run(source, { ...STONES, adjust, by });
  return effects[0] ?? unadjusted;
}

/** A step on the kidney stones, beside a network that is tested if `isTested`. */
function onStones(
  arcs: Arc[],
  say: (source: Source) => Promise<Pick<Slide, "title" | "text">>,
  isTested = false,
): Step {
  return {
    examples: ["kidney-stones"],
    async show({ source }) {
      const tests = isTested ? (await run(source, { task: "test-network", arcs })).tests : [];
      const nodes = await placeNodes(["stone", "treatment", "cured"], arcs);
      const { title, text } = await say(source);
      return {
        title,
        text: isTested ? [...text, testsInWords(tests)] : text,
        figure: <Plate title={source.name} nodes={nodes} drawing={ownDrawing({ arcs }, tests)} />,
        takeAway: () => takeArcs(source, "The lesson's network", arcs, SCORE),
      };
    },
  };
}

const [CAUSE, OUTCOME] = ["smoke", "dysp"];
const ROWS = 20_000;
const CHOICES = ASIA_VARIABLES.filter((name) => name !== CAUSE && name !== OUTCOME);

const choosing: Step = {
  examples: ["asia"],
  settings: { adjust: someOf(CHOICES, ["bronc"]) },
  async show({ source, values, change }) {
    const [sample, adjust] = [await sampleOf(source, ROWS, 1), listItems(values.adjust)];
    const { arcs } = sample.truth;
    const asked = {
      task: "effect",
      cause: CAUSE,
      outcome: OUTCOME,
      arcs,
      directions: "given",
    } as const;
    const [{ effects, mediators }, right] = [
      await run(sample, { ...asked, adjust }),
      await run(sample, asked),
    ];
    const nodes = await placeNodes(ASIA_VARIABLES, arcs);
    const toggle = (name: string) =>
      change({
        adjust: listText(
          adjust.includes(name) ? adjust.filter((own) => own !== name) : [...adjust, name],
        ),
      });
    const legend = [
      nodeEntry("Cause and outcome", LOOKS.asked),
      nodeEntry("Adjusted for", LOOKS.held),
    ];
    return {
      title: "Adjusting can also do harm",
      text: [
        `In ${counted(ROWS, "patient")}, smoking changes the chance of being short of breath by ${points(right.effects[0]?.estimate)} percentage points.`,
        `Adjusted for ${listed(adjust.map(labelOf)) || "nothing"}, the figure is ${points(effects[0]?.estimate)}.`,
        mediators.length > 0
          ? `Smoking acts through ${listed(mediators.map(labelOf))}, or changes it on the way. To hold such a mediator fixed takes away part of the effect.`
          : "Nothing here is changed by smoking, so adjusting does no harm.",
      ],
      task: "Press variables to adjust for them. Which set makes the effect vanish?",
      figure: (
        <Plate title={source.name} nodes={nodes} drawing={{ ...plainDrawing(arcs), legend }}>
          {nodes.map((node) => {
            const [{ name }, isHeld] = [node, adjust.includes(node.name)];
            if (!CHOICES.includes(name))
              return <NodeMark key={name} node={{ ...node, look: LOOKS.asked }} />;
            const label = `${isHeld ? "Do not adjust" : "Adjust"} for ${labelOf(name)}`;
            return (
              <g key={name} className="node" {...pressable(label, () => toggle(name))}>
                <NodeMark node={{ ...node, look: isHeld ? LOOKS.held : undefined }} />
              </g>
            );
          })}
        </Plate>
      ),
      takeAway: () => takeArcs(sample, source.name, arcs, SCORE),
    };
  },
};

export const CONFOUNDING: Step[] = [
  onStones(AS_IF_RANDOM, async (source) => {
    const effect = await effectOf(source, []);
    const [keyhole, open] = risks(effect);
    return {
      title: "Keyhole surgery looks better",
      text: [
        `Of ${counted(effect.rows, "patient")} with kidney stones, ${keyhole} were cured by keyhole surgery, and ${open} by open surgery.`,
        "That is the treatment's effect if this network is right: nothing that bears on the cure also decided the treatment.",
      ],
    };
  }),
  onStones(AS_IF_RANDOM, async (source) => ({
    title: "But it is worse for every size of stone",
    text: [
      ...(await effectOf(source, [], "stone")).groups.map(({ state, effect }) => {
        const [keyhole, open] = risks(effect);
        return `For ${state} stones, keyhole surgery cured ${keyhole} and open surgery ${open}.`;
      }),
      "A comparison that turns round in every group is Simpson's paradox.",
    ],
  })),
  onStones(
    AS_IF_RANDOM,
    async () => ({
      title: "Test the network",
      text: ["It says that the size of the stone has nothing to do with the treatment."],
    }),
    true,
  ),
  onStones(CONFOUNDED, async (source) => ({
    title: "Mend it, and compare like with like",
    text: [
      "Surgeons chose open surgery for large stones, which are harder to cure. A common cause of the treatment and the outcome is a confounder.",
      `Adjusted for the stone, open surgery changes the chance of a cure by ${inPoints(await effectOf(source, ["stone"]))}. Unadjusted, it was ${points((await effectOf(source, [])).estimate)}.`,
    ],
  })),
  choosing,
];

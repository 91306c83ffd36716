import { learnerOf } from "../../../engine/catalogue";
import type { LearnReport, StrategyChoice } from "../../../engine/index";
import { runDrawing } from "../../../network/edges";
import { ChartFrame } from "../../../ui/charts/ChartFrame";
import { Differences } from "../../../ui/charts/Differences";
import { RowChart } from "../../../ui/charts/RowChart";
import { counted, fixed } from "../../../ui/numbers";
import { fileStem } from "../../../ui/save";
import { differences } from "../figures/drawings";
import { Plate } from "../figures/Plate";
import { placeNodes } from "../figures/places";
import { Options } from "../Options";
import { OWN_TABLE, run, type Source } from "../sources";
import { oneOf, type Step } from "../step";
import { takeSearches } from "../takeAway";
import { standing } from "../words";

const TABLES: Step["examples"] = ["penguins", "zoo", OWN_TABLE];
const PRIORS = [0.01, 0.1, 1, 10, 100];
const USUAL = 1;

const under = (ess: number) => ({ algorithm: "exact", score: { name: "bdeu", ess } }) as const;
const search = (ess: number) => ({ task: "learn", ...under(ess) }) as const;
const allProved = (reports: Pick<LearnReport, "status">[]) =>
  reports.every(({ status }) => status === "optimal");

async function usual(source: Source) {
  const report = await run(source, search(USUAL));
  return { report, nodes: await placeNodes(report.variables, report.arcs) };
}

const first: Step = {
  examples: TABLES,
  async show({ source }) {
    const { report, nodes } = await usual(source);
    return {
      title: `The best network has ${counted(report.arcs.length, "arc")}`,
      text: [
        standing(report),
        `But “best” rests on a prior. The BDeu score adds imaginary rows, spread evenly, to the ${report.rows} real ones. Their number, the equivalent sample size (ESS), is ${USUAL} here.`,
      ],
      figure: <Plate title={source.name} nodes={nodes} drawing={runDrawing(report, "class")} />,
      takeAway: () => takeSearches(source, [search(USUAL)]),
    };
  },
};

const another: Step = {
  examples: TABLES,
  settings: { ess: oneOf(PRIORS, 100) },
  async show({ source, values, change }) {
    const ess = Number(values.ess);
    const { report, nodes } = await usual(source);
    const other = await run(source, search(ess));
    const distance = await run(source, {
      task: "distance",
      first: other.arcs,
      second: report.arcs,
    });
    const drawing = differences(distance, [`ESS ${ess}`, `ESS ${USUAL}`]);
    return {
      title: `With ESS ${ess}, it has ${counted(other.arcs.length, "arc")}`,
      text: [
        distance.shd === 0
          ? `It is equivalent to the network for ESS ${USUAL}.`
          : `The rows are the same, yet ${counted(distance.shd, "pair")} of variables ${distance.shd === 1 ? "is" : "are"} joined differently than with ESS ${USUAL}.`,
        allProved([report, other]) ? "Each is proved best, under its own prior." : "",
      ],
      task: "Change the prior. Which edges survive every choice?",
      controls: (
        <Options
          label="ESS"
          value={values.ess}
          options={PRIORS}
          onChange={(chosen) => change({ ess: chosen })}
        />
      ),
      figure: <Plate title={source.name} {...{ nodes, drawing }} />,
      takeAway: () => takeSearches(source, [search(USUAL), search(ess)]),
    };
  },
};

const sweep: Step = {
  examples: TABLES,
  async show({ source }) {
    const ess = { from: Math.min(...PRIORS), to: Math.max(...PRIORS), points: 9, log: true };
    const { points, classes } = await run(source, { task: "prior-sweep", ess });
    const counts = points.map(({ arcs }) => arcs.length);
    const title = "Arcs in the best network";
    const rows = points.map((point) => ({
      label: `ESS ${Number(point.ess.toPrecision(2))}`,
      arcs: point.arcs.length,
    }));
    const draw = (width: number) => (
      <RowChart
        {...{ title, width }}
        axis="Arcs"
        domain={[0, Math.max(...counts)]}
        headings={["Arcs"]}
        rows={rows.map(({ label, arcs }) => ({
          label,
          figures: [String(arcs)],
          mark: (x) => (
            <rect x={x(0)} y={-6} width={x(arcs) - x(0)} height={12} fill="var(--accent)" />
          ),
        }))}
      />
    );
    const table = () => [["ess", "arcs"], ...points.map((one) => [one.ess, one.arcs.length])];
    return {
      title: `${points.length} priors give ${counted(new Set(classes.map((one) => one.class)).size, "answer")}`,
      text: [
        `The best network has from ${Math.min(...counts)} to ${Math.max(...counts)} arcs. Equivalent networks count as one answer.`,
        "Search cannot settle this, since each prior brings its own score. We need a judge from outside.",
      ],
      figure: <ChartFrame stem={fileStem(source.name, "priors")} {...{ title, draw, table }} />,
      takeAway: () => takeSearches(source, [search(USUAL)], "Trust"),
    };
  },
};

function heldOut(entrants: [label: string, StrategyChoice][], method: string, task: string): Step {
  return {
    examples: TABLES,
    seeded: true,
    async show({ source, seed }) {
      const strategies = entrants.map(([, strategy]) => strategy);
      const report = await run(source, { task: "compare", strategies, seed });
      const { best } = report;
      if (best === null) throw new Error("No strategy finished in time.");
      const rows = entrants.map(([name], at) => {
        const { loss = null, stoppedFolds } = report.strategies[at] ?? {};
        return {
          label: stoppedFolds ? `${name}*` : name,
          loss,
          strong: at === best,
          figures: [loss === null ? "–" : fixed(loss, 3)],
          difference: at === best ? null : (report.differences[at]?.[best] ?? null),
        };
      });
      const tied = rows.filter(({ difference }) => difference?.tie).map(({ label }) => label);
      const title = "Loss on held-out rows; lower is better";
      const draw = (width: number) => (
        <Differences {...{ title, width, rows }} axis="Loss above the lowest" headings={["Loss"]} />
      );
      const table = () => [
        ["strategy", "loss", "difference", "low", "high"],
        ...rows.map(({ label, loss, difference: one }) => [
          label,
          loss,
          ...(one ? [one.mean, one.low, one.high] : [null, null, null]),
        ]),
      ];
      return {
        title: `${rows[best]?.label} has the lowest loss`,
        text: [
          method,
          tied.length === 0
            ? "Every other choice is clearly worse."
            : `Too close to call: ${new Intl.ListFormat("en-GB").format(tied)}.`,
        ],
        task,
        figure: (
          <ChartFrame stem={fileStem(source.name, "held-out")} {...{ title, draw, table }}>
            Ticks are the {report.folds} folds, and bars 95% intervals. A bar that reaches zero is a
            tie, with an open dot.
          </ChartFrame>
        ),
        takeAway: () => takeSearches(source, [{ task: "learn", ...strategies[best] }], "Compare"),
      };
    },
  };
}

export const PRIOR: Step[] = [
  first,
  another,
  sweep,
  heldOut(
    PRIORS.map((ess) => [`ESS ${ess}`, under(ess)]),
    "Hide some rows, learn from the rest, and measure how much the hidden ones surprise the network (cross-validation).",
    "Each seed hides other rows. Does the winner change?",
  ),
  heldOut(
    (["empty", "chow-liu", "hc", "tabu", "exact"] as const).map((algorithm) => [
      learnerOf(algorithm).name,
      { algorithm },
    ]),
    "The same test picks a search strategy. A higher score need not predict better.",
    "Change the table. Is a simple tree ever enough?",
  ),
];

// This view's part of the printed report.

import { learnerOf } from "../../engine/catalogue";
import { cite } from "../../report/citations";
import { sentences } from "../../report/dataMethods";
import { Figure } from "../../report/Figure";
import { searchSentences } from "../../report/searchMethods";
import { type SectionOf, stopSentence } from "../../report/section";
import { conclude } from "../../state/session/conclusions";
import { counted } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import { verdictHeadline } from "./answers";
import { CHECK, type Trusted, trustedIn } from "./check";
import { supportDrawing } from "./figure/drawings";
import { Edges } from "./questions/Edges";
import { MoreRows } from "./questions/MoreRows";
import { Prior, PriorCharts } from "./questions/Prior";
import { formatEss } from "./words";

function trustSentences(trusted: Trusted): string {
  const { job, report, ordered } = trusted;
  const { strength, sweep, costs, methods } = report;
  const grid = sweep?.points.map(({ ess }) => ess) ?? [];
  const unproved = sweep?.points.filter(({ status }) => status !== "optimal").length ?? 0;
  return sentences(
    "The edges were checked in a separate analysis.",
    costs.network && searchSentences({ constraints: job.constraints }, costs.network),
    strength.replicates > 0 &&
      `An edge's support is the share of ${counted(strength.replicates, "bootstrap resample")} ${cite("friedman")} in which ${learnerOf(strength.algorithm).phrase} found it.`,
    strength.stoppedReplicates > 0 &&
      `Time ran out on ${strength.stoppedReplicates} of those searches.`,
    sweep &&
      grid.length > 0 &&
      `The network was learned again by ${learnerOf(sweep.algorithm).phrase} at ${counted(grid.length, sweep.varies ? "penalty factor" : "equivalent sample size")} from ${formatEss(Math.min(...grid))} to ${formatEss(Math.max(...grid))} ${cite("correia")}; ${unproved === 0 ? "each was" : `${unproved} of these were not`} proved optimal.`,
    ordered && "That sweep was repeated under a chosen order of the variables.",
    costs.edges.some(({ cost }) => cost !== null) &&
      "An edge's cost is the fall in the best score when it is forbidden in both directions.",
    methods.length > 0 &&
      `The edges were also checked against ${listed(methods.map(({ algorithm }) => learnerOf(algorithm).phrase))}.`,
    stopSentence(report, "check"),
  );
}

export const section: SectionOf = async ({ table, shown, pictured }) => {
  const trusted = trustedIn(shown(CHECK));
  if (!trusted) return undefined;
  const { report, ordered } = trusted;
  const network = report.costs.network ?? undefined;
  const concluded = report.sweep ? await conclude("sweep", report.sweep) : undefined;
  const common = { trusted, concluded, tableName: table.name };
  return {
    ...{ name: "Trust", title: "How far to trust it", made: trusted, network },
    methods: trustSentences(trusted),
    body: (
      <>
        <Figure
          title="The edges by verdict"
          picture={network && (await pictured(supportDrawing(report, network.arcs), trusted))}
          caption={`The network that the check found. ${verdictHeadline(report, false)}.`}
        />
        <Edges {...common} />
        <Prior {...common} sweep={report.sweep} />
        {ordered && <PriorCharts {...common} sweep={ordered.report} />}
        <MoreRows {...common} />
      </>
    ),
  };
};

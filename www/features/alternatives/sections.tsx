// These views' parts of the printed report.

import { cite } from "../../report/citations";
import { constraintSentence, sentences } from "../../report/dataMethods";
import { Figure } from "../../report/Figure";
import { scorePhrase } from "../../report/searchMethods";
import { type SectionOf, stopSentence } from "../../report/section";
import { isOf } from "../../storage/result";
import { counted } from "../../ui/numbers";
import { describeLimit } from "../../ui/wording";
import { PosteriorFindings, ShortlistFindings } from "./Findings";
import { NEAR_BEST, POSTERIOR, type Posterior, type Shortlist } from "./kinds";
import { bestRunFor, judgedAgainst, posteriorDrawing } from "./posterior";
import { extentOf } from "./shortlist";

function posteriorSentences(made: Posterior): string {
  const { job, report } = made;
  const { convergence, candidateParents } = report;
  const how = convergence
    ? `estimated by MCMC through orders ${cite("koller")}, corrected for the bias of orders, from ${counted(convergence.samples, "sample")} in ${convergence.chains} chains, which ${convergence.converged ? "agreed" : "had not converged"} (largest standard error ${convergence.standardError.toFixed(3)})`
    : `summed exactly ${cite("tian")}`;
  return sentences(
    `The posterior probability of each arc, under ${scorePhrase(report.score)} and a uniform prior over the DAGs with ${describeLimit(job.maxParents ?? report.maxParents)} per variable, was ${how}.`,
    candidateParents !== null &&
      `Each variable's parents were restricted to ${candidateParents} candidates.`,
    constraintSentence(job.constraints),
    stopSentence(report, "computation"),
  );
}

export const posteriorSection: SectionOf = async ({ state, table, shown, pictured }) => {
  const weighed = shown(POSTERIOR)
    .filter(isOf("arc-posterior"))
    .find(({ report }) => report.arcs.length > 0);
  if (!weighed) return undefined;
  const made = judgedAgainst(weighed, bestRunFor(weighed, state));
  const picture = await pictured(posteriorDrawing(made), made);
  return {
    ...{ name: "Probabilities of edges", made },
    methods: posteriorSentences(made),
    body: (
      <>
        <PosteriorFindings made={made} tableName={table.name} whole />
        <Figure title="Edges by probability" picture={picture} caption="" />
      </>
    ),
  };
};

function shortlistSentences(made: Shortlist): string {
  const { job, report } = made;
  return sentences(
    `We listed equivalence classes of networks with ${describeLimit(job.maxParents ?? report.maxParents)} per variable that are near the best ${cite("liao")}, under ${scorePhrase(report.score)}.`,
    extentOf(report),
    constraintSentence(job.constraints),
  );
}

export const shortlistSection: SectionOf = async ({ table, shown }) => {
  const made = shown(NEAR_BEST).find(isOf("near-best"));
  if (!made) return undefined;
  return {
    ...{ name: "Near-best networks", made },
    methods: shortlistSentences(made),
    body: <ShortlistFindings made={made} tableName={table.name} whole />,
  };
};

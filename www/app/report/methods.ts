// The methods section, written from the jobs that were run and the reports that they gave.

import { learnerOf } from "../../engine/catalogue";
import type { StrengthResult } from "../../engine/index";
import { HOLDS } from "../../network/checked/holding";
import { cite } from "../../report/citations";
import { dataSentences, sentences } from "../../report/dataMethods";
import { drawingSentence, givenSentences, searchSentences } from "../../report/searchMethods";
import type { Section } from "../../report/section";
import type { Made } from "../../state/document/results";
import { isOwn } from "../../state/document/runs";
import { sameData } from "../../state/document/sameData";
import { formatScore, wholePercent } from "../../ui/numbers";
import { inSentence } from "../../ui/wording";
import type { Material } from "./material";

function provenance(made: { release: string }, seed?: number): string {
  const seeded = seed === undefined ? "" : `, with random seed ${seed}`;
  return `This was computed by Dagsmith ${made.release}${seeded}.`;
}

/** Nothing if the result had the table as the first paragraph describes it. */
function recipeSentences({ table, data, prepared }: Material, { inputs }: Made): string | false {
  const own = prepared.get(inputs) ?? data;
  return (
    !sameData(own.resolved, data.resolved) &&
    `For this the table was prepared differently from the description above. ${dataSentences(table.name, own)}`
  );
}

/** An analysis, and then its own table and origin. */
function paragraphOf(material: Material, { made, methods }: Section): string {
  const { seed }: { seed?: number } = made.report;
  const { run } = material;
  const said = run && !run.origin && searchSentences(run.job, run.report);
  const own = said ? methods.replace(said, "Its network was found as described above.") : methods;
  return sentences(own, recipeSentences(material, made), provenance(made, seed));
}

const WEIGHTS =
  "The figure shows the network's edges without their directions. Each is weighted by the partial correlation of its two variables given the other neighbours of both, with a 95% interval from a sandwich estimate of its error, which takes the network as given.";

function holdingSentence({ replicates, algorithm, edges }: StrengthResult): string {
  const share = wholePercent(HOLDS);
  const arrows = edges.some(({ kinds }) => kinds)
    ? "a tail or arrowhead is kept only if most of those agree"
    : `an arrow is kept only if ${share} of those agree, an undirected edge counting half`;
  return `The network was learned again by ${inSentence(learnerOf(algorithm))} on ${replicates} bootstrap resamples. An edge is dotted unless ${share} of them have it, and ${arrows}.`;
}

function mainParagraph(material: Material): string {
  const { table, data, run, network, drawnAs, check } = material;
  return sentences(
    dataSentences(table.name, data),
    run && (run.origin ? givenSentences(run) : searchSentences(run.job, run.report)),
    material.rival &&
      `Run ${material.rival.id}, with the same settings, proved the optimum to be ${formatScore(material.rival.report.score)}.`,
    network && !isOwn(run) && drawnAs !== "weights" && drawingSentence(drawnAs !== "dag", network),
    drawnAs === "holding" && check?.strength && holdingSentence(check.strength),
    drawnAs === "weights" && WEIGHTS,
    material.tested.length > 0 &&
      `Each independence that the network implies among its measured variables was tested given a minimal separating set, at a level of 5% over all the tests ${cite("holm")}.`,
    material.tested.length > 1 &&
      `The network was changed after ${material.tested.length > 2 ? "earlier forms of it were" : "an earlier form of it was"} tested on the same rows, as shown below.`,
    run && provenance(run, run.origin ? undefined : run.report.settings.seed),
  );
}

export function methodsOf(material: Material): string[] {
  return [mainParagraph(material), ...material.sections.map((own) => paragraphOf(material, own))];
}

// The methods section, written from the jobs that were run and the reports that they gave.

import { dataSentences, sentences } from "../../report/dataMethods";
import { drawingSentence, givenSentences, searchSentences } from "../../report/searchMethods";
import type { Section } from "../../report/section";
import type { Made } from "../../state/document/results";
import { sameData } from "../../state/document/sameData";
import { formatScore } from "../../ui/numbers";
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

function mainParagraph(material: Material): string {
  const { table, data, run, network, arcStyle } = material;
  return sentences(
    dataSentences(table.name, data),
    run && (run.origin ? givenSentences(run) : searchSentences(run.job, run.report)),
    material.rival &&
      `Run ${material.rival.id}, with the same settings, proved the optimum to be ${formatScore(material.rival.report.score)}.`,
    network && drawingSentence(arcStyle === "class", network),
    run && provenance(run, run.origin ? undefined : run.report.settings.seed),
  );
}

export function methodsOf(material: Material): string[] {
  return [mainParagraph(material), ...material.sections.map((own) => paragraphOf(material, own))];
}

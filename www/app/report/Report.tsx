// The report's body. It reads no store, and is drawn once.

import { PosteriorFindings, ShortlistFindings } from "../../features/alternatives/Findings";
import { Findings } from "../../features/compare/Findings";
import { EffectFindings } from "../../features/effect/Findings";
import { GroupFindings } from "../../features/groups/Findings";
import { PredictionFindings } from "../../features/predict/Findings";
import { verdictHeadline } from "../../features/trust/answers";
import type { Trusted } from "../../features/trust/check";
import { Edges } from "../../features/trust/questions/Edges";
import { MoreRows } from "../../features/trust/questions/MoreRows";
import { Prior, PriorCharts } from "../../features/trust/questions/Prior";
import type { Picture } from "../../network/figure/picture";
import { SavedFigure } from "../../network/SavedFigure";
import { separationSentences } from "../../network/separation";
import { countRules, NO_CONSTRAINTS } from "../../state/document/constraints";
import { measureOf } from "../../state/document/runs";
import { titleOf } from "../../storage/result";
import { Facts } from "../../ui/Facts";
import { counted, formatCount, formatScore } from "../../ui/numbers";
import { RowsInUse } from "../../ui/RowsInUse";
import { againstProof, describeOrigin, describeScore, verdict } from "../../ui/wording";
import { bibtexOf, ownReference } from "./bibtex";
import { referencesIn } from "./citations";
import { Inquiries } from "./Inquiries";
import type { Material } from "./material";
import { methodsOf } from "./methods";
import { DataSummary, EdgeList, Knowledge } from "./tables";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });

function Figure({
  title,
  picture,
  caption,
}: {
  title: string;
  picture?: Picture | null;
  caption: string;
}) {
  return (
    picture && (
      <figure className="drawing">
        <SavedFigure title={title} {...picture} />
        <figcaption className="note">{caption}</figcaption>
      </figure>
    )
  );
}

/** What the network claims, and by which measure. */
function claim({ run, rival, trusted }: Material) {
  if (run?.origin) {
    const headline = `${describeOrigin(run.origin)}; a better network may exist`;
    return { headline, score: measureOf(run) };
  }
  if (run && rival) return { headline: againstProof(run, rival), score: measureOf(run) };
  const report = run?.report ?? trusted?.report.costs.network;
  const rules = countRules({ ...NO_CONSTRAINTS, ...(run ?? trusted)?.job.constraints });
  return report && { ...verdict(report, rules > 0), score: report.settings.score };
}

function Result({ material }: { material: Material }) {
  const { table, network, picture, separation } = material;
  const claimed = claim(material);
  if (!network || !claimed) return null;
  return (
    <section aria-label="Network">
      <h2>{claimed.headline}</h2>
      {material.run && <RowsInUse result={material.run} />}
      <Facts
        facts={[
          [`Score (${describeScore(claimed.score)})`, formatScore(network.score)],
          ["Rows", formatCount(network.rows)],
          ["Variables", formatCount(network.variables.length)],
          ["Arcs", formatCount(network.arcs.length)],
          ["Parameters", formatCount(network.parameters)],
        ]}
      />
      <Figure
        title={`The network of ${table.name}`}
        picture={picture}
        caption="Arcs show dependence in this table. They are not causes."
      />
      {separation && (
        <p>In this network, {separationSentences(separation, network.arcs).join(" ")}</p>
      )}
    </section>
  );
}

function Trust({ material, trusted }: { material: Material; trusted: Trusted }) {
  const { report, ordered } = trusted;
  const common = { trusted, concluded: material.sweepConcluded, tableName: material.table.name };
  return (
    <section aria-label="Trust" className="part">
      <h2>How far to trust it</h2>
      <RowsInUse result={trusted} />
      <Figure
        title="The edges by verdict"
        picture={material.trustPicture}
        caption={`The network that the check found. ${verdictHeadline(report, false)}.`}
      />
      <Edges {...common} />
      <Prior {...common} sweep={report.sweep} />
      {ordered && <PriorCharts {...common} sweep={ordered.report} />}
      <MoreRows {...common} />
    </section>
  );
}

/** A prediction from given arcs searches for none, so its rules do nothing. */
const usesRules = ({ job }: Material["results"][number]) => !(job.task === "predict" && job.arcs);

export function Report({ material }: { material: Material }) {
  const {
    table,
    run,
    network,
    data,
    trusted,
    compared,
    predicted,
    estimated,
    groups,
    fingerprint,
  } = material;
  const methods = methodsOf(material);
  const own = ownReference(material.release);
  const references = referencesIn(methods.join(" "));
  return (
    <main>
      <header>
        <h1>{table.name}</h1>
        <p className="note">
          Bayesian network report{run && `, ${titleOf(run)}`} · {DATE.format()} · Dagsmith{" "}
          {material.release}
        </p>
      </header>
      <Result material={material} />
      <section aria-label="Methods" className="methods">
        <h2>Methods</h2>
        {methods.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </section>
      <section aria-label="Data">
        <h2>Data</h2>
        {table.credit && <p className="note">{table.credit}</p>}
        <DataSummary data={data} />
        <p className="note">
          The file has {counted(fingerprint.bytes, "byte")}, and SHA-256{" "}
          <code>{fingerprint.sha256}</code>.
        </p>
      </section>
      <Knowledge results={material.results.filter(usesRules)} />
      {network && (
        <section aria-label="Edges">
          <h2>Edges</h2>
          <EdgeList network={network} />
        </section>
      )}
      {material.inquiries && <Inquiries {...material.inquiries} />}
      {material.grouped && (
        <section aria-label="Groups" className="part">
          <h2>Groups compared</h2>
          <RowsInUse result={material.grouped} />
          <GroupFindings made={material.grouped} tableName={table.name} whole />
          {material.groupPictures.map((picture) => (
            <Figure key={picture.heading} title={picture.heading} picture={picture} caption="" />
          ))}
        </section>
      )}
      {predicted && (
        <section aria-label="Prediction" className="part">
          <h2>Prediction</h2>
          <RowsInUse result={predicted} />
          <PredictionFindings made={predicted} tableName={table.name} />
          <Figure
            title="The Markov blanket"
            picture={material.blanketPicture}
            caption="The network of all the rows, which predicts new cases."
          />
        </section>
      )}
      {estimated && (
        <section aria-label="Effect" className="part">
          <h2>Effect</h2>
          <RowsInUse result={estimated} />
          <EffectFindings made={estimated} tableName={table.name} />
        </section>
      )}
      {compared && (
        <section aria-label="Comparison" className="part">
          <h2>Learning strategies compared</h2>
          <RowsInUse result={compared} />
          {material.caveats.map((line) => (
            <p key={line} className="warning">
              {line}
            </p>
          ))}
          <Findings groups={groups} conclusions={material.curvesConcluded} />
        </section>
      )}
      {trusted && <Trust {...{ material, trusted }} />}
      {material.posterior && (
        <section aria-label="Probabilities of edges" className="part">
          <h2>Probabilities of edges</h2>
          <RowsInUse result={material.posterior} />
          <PosteriorFindings made={material.posterior} tableName={table.name} whole />
          <Figure title="Edges by probability" picture={material.posteriorPicture} caption="" />
        </section>
      )}
      {material.shortlist && (
        <section aria-label="Near-best networks" className="part">
          <h2>Near-best networks</h2>
          <RowsInUse result={material.shortlist} />
          <ShortlistFindings made={material.shortlist} tableName={table.name} whole />
        </section>
      )}
      <section aria-label="References">
        <h2>References</h2>
        <ul className="references">
          {references.map((reference) => (
            <li key={reference}>{reference}</li>
          ))}
        </ul>
        <p className="references">Cite the program as: {own.text}</p>
        <h3>As BibTeX</h3>
        <pre>{[own.bibtex, ...references.map(bibtexOf)].join("\n")}</pre>
      </section>
    </main>
  );
}

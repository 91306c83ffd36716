// The report's body. It reads no store, and is drawn once.

import WeightTables from "../../network/checked/WeightTables";
import { TestTable, testsInWords } from "../../network/own/Tests";
import { separationSentences } from "../../network/separation";
import { referencesIn } from "../../report/citations";
import { Figure } from "../../report/Figure";
import { countRules, NO_CONSTRAINTS } from "../../state/document/constraints";
import { assumptionsIn, isOwn, measureOf } from "../../state/document/runs";
import { titleOf } from "../../storage/result";
import { Facts } from "../../ui/Facts";
import { counted, formatCount, formatScore } from "../../ui/numbers";
import { RowsInUse } from "../../ui/RowsInUse";
import { againstProof, describeOrigin, describeScore, verdict } from "../../ui/wording";
import { bibtexOf, ownReference } from "./bibtex";
import { Inquiries } from "./Inquiries";
import type { Material } from "./material";
import { methodsOf } from "./methods";
import { DataSummary, EdgeList, Knowledge } from "./tables";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });

/** What the network claims, and by which measure. */
function claim({ run, rival, leading }: Material) {
  if (run?.origin) {
    const headline = `${describeOrigin(run.origin)}; a better network may exist`;
    return { headline, score: measureOf(run) };
  }
  if (run && rival) return { headline: againstProof(run, rival), score: measureOf(run) };
  const report = run?.report ?? leading?.network;
  const rules = countRules({ ...NO_CONSTRAINTS, ...(run ?? leading?.made)?.job.constraints });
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
          network.pag
            ? ["Edges", formatCount(network.pag.length)]
            : ["Arcs", formatCount(assumptionsIn(network).arcs.length)],
          ["Parameters", formatCount(network.parameters)],
        ]}
      />
      <Figure title={`The network of ${table.name}`} picture={picture} caption={material.caption} />
      {separation && (
        <p>In this network, {separationSentences(separation, network.arcs).join(" ")}</p>
      )}
    </section>
  );
}

export function Report({ material }: { material: Material }) {
  const { table, run, network, data, sections, fingerprint } = material;
  const ruled = sections.flatMap(({ made, ignoresRules }) => (ignoresRules ? [] : made));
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
      <Knowledge results={run ? [run, ...ruled] : ruled} />
      {network && (
        <section aria-label="Edges">
          <h2>Edges</h2>
          {material.drawnAs === "weights" && material.check?.weights ? (
            <WeightTables weights={material.check.weights} stem="" whole />
          ) : (
            <EdgeList network={network} asDrawn={isOwn(run)} strength={material.check?.strength} />
          )}
        </section>
      )}
      {material.tested.map(({ run: own, tests, picture }) => (
        <section key={own.id} aria-label={`Tests of ${titleOf(own)}`} className="part">
          <h2>
            {own === run ? "The network against the rows" : `An earlier form, ${titleOf(own)}`}
          </h2>
          <p>{testsInWords(tests)}</p>
          {own !== run && (
            <Figure
              title={`The network of ${titleOf(own)}`}
              picture={picture}
              caption={material.caption}
            />
          )}
          {tests.length > 0 && <TestTable tests={tests} />}
        </section>
      ))}
      {material.inquiries && <Inquiries {...material.inquiries} />}
      {sections.map(({ name, title = name, made, body }) => (
        <section key={name} aria-label={name} className="part">
          <h2>{title}</h2>
          <RowsInUse result={made} />
          {body}
        </section>
      ))}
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

import { useCallback, useState } from "react";
import type { NetworkFormat, Renaming } from "../engine/index";
import { repeatable } from "../state/document/repeatable";
import { isOwn } from "../state/document/runs";
import type { Subject } from "../state/session/subjects";
import { estimatorOf, exportAs, nameOf } from "../state/session/subjects";
import { useComputed } from "../state/session/useComputed";
import { SaveButton } from "../ui/buttons";
import { Dialog } from "../ui/Dialog";
import { Choice } from "../ui/fields";
import { StandInWarning } from "../ui/MethodFindings";
import { counted } from "../ui/numbers";
import { saveCsv, saveJob, saveText } from "../ui/save";
import { listed } from "../ui/wording";
import { EstimatorChoice } from "./EstimatorChoice";
import "./tables.css";

const FORMATS: Record<NetworkFormat, { name: string; ending: string; tables?: true }> = {
  bif: { name: "BIF (bnlearn, pgmpy, pyAgrum)", ending: "bif", tables: true },
  xmlbif: { name: "XMLBIF (Weka, pgmpy, pyAgrum)", ending: "xmlbif", tables: true },
  xdsl: { name: "XDSL (GeNIe)", ending: "xdsl", tables: true },
  "xdsl-pyagrum": { name: "XDSL (pyAgrum only)", ending: "xdsl", tables: true },
  net: { name: "NET (Hugin, bnlearn)", ending: "net", tables: true },
  dot: { name: "DOT (Graphviz)", ending: "dot" },
  dagitty: { name: "dagitty", ending: "dagitty.txt" },
  tetrad: { name: "Tetrad, causal-learn", ending: "tetrad.txt" },
  "model-string": { name: "Model string (bnlearn)", ending: "txt" },
  "arc-list": { name: "List of arcs (CSV)", ending: "csv" },
};

const OPTIONS = Object.entries(FORMATS).map(
  ([format, { name }]) => [format as NetworkFormat, name] as const,
);
const MOST_NAMED = 4;
const PREVIEWED_CHARACTERS = 20_000;

function Renamings({ renamed, stem }: { renamed: Renaming[]; stem: string }) {
  const save = () =>
    saveCsv(`${stem}-renamed`, [
      ["variable", "state", "written as"],
      ...renamed.map(({ variable, state, written }) => [variable, state, written]),
    ]);
  return (
    <section aria-label="Renamed">
      <div className="spread">
        <p>This format cannot hold {counted(renamed.length, "name")} as written.</p>
        <SaveButton format="CSV" label="renamings" onClick={save} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="table-scroll renamings" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Variable</th>
              <th scope="col">State</th>
              <th scope="col">Written as</th>
            </tr>
          </thead>
          <tbody>
            {renamed.map(({ variable, state, written }) => (
              <tr key={JSON.stringify([variable, state])}>
                <td>{variable}</td>
                <td>{state}</td>
                <td>{written}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

export default function ExportDialog(props: { subject: Subject; onClose: () => void }) {
  const [subject] = useState(props.subject);
  const [format, setFormat] = useState<NetworkFormat>("bif");
  const [estimator, setEstimator] = useState(estimatorOf(subject));
  const { value, refusal } = useComputed(
    useCallback(
      (signal) => exportAs(subject, format, estimator, signal),
      [subject, format, estimator],
    ),
  );
  const { ending, tables } = FORMATS[format];
  const stem = nameOf(subject).replace(/\s+/g, "-");
  const text = value?.text ?? "";
  // Whether it has a place for unmeasured variables, and for the marks of a PAG.
  const isWhole = !tables && format !== "model-string";
  const cut = text.length > PREVIEWED_CHARACTERS;
  return (
    <Dialog title={`Export ${nameOf(subject)}`} onClose={props.onClose}>
      {(!isWhole || subject.run?.report.hasDag === false) && <StandInWarning run={subject.run} />}
      <div className="field-pairs">
        <Choice label="Format" value={format} options={OPTIONS} onChange={setFormat} />
        {subject.run && tables && <EstimatorChoice value={estimator} onChange={setEstimator} />}
      </div>
      <p className="note">
        {tables ? "Holds the arcs, states and probabilities." : "Holds the arcs only."}
        {format.startsWith("xdsl") &&
          " GeNIe and pyAgrum order a table's parents differently, and each silently misreads the other's XDSL."}
        {value?.binned &&
          ` It cannot hold numbers, so the network was fitted again with ${value.binned.length > MOST_NAMED ? counted(value.binned.length, "number") : listed(value.binned)} cut into bins.`}
        {subject.run &&
          !isOwn(subject.run) &&
          !subject.run.report.pag &&
          subject.run.report.pdag.undirected.length > 0 &&
          " Every arc is written with a direction, even where its class leaves that open."}
      </p>
      {refusal ? (
        <p className="warning" role="alert">
          {refusal}
        </p>
      ) : (
        <textarea
          aria-label={cut ? "The start of the file" : "The file"}
          readOnly
          rows={8}
          wrap={format === "model-string" ? "soft" : "off"}
          value={cut ? `${text.slice(0, PREVIEWED_CHARACTERS)}…` : text}
        />
      )}
      {value && value.renamed.length > 0 && <Renamings renamed={value.renamed} stem={stem} />}
      <button
        type="button"
        className="primary"
        disabled={!value}
        onClick={() => saveText(`${stem}.${ending}`, text)}
      >
        Save the file
      </button>
      {subject.run && (
        <button
          type="button"
          className="link"
          onClick={() => saveJob(subject.table.name, repeatable(subject.run))}
        >
          Save the job that repeats this run on the command line
        </button>
      )}
    </Dialog>
  );
}

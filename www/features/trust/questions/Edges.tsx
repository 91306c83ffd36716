import { learnerOf } from "../../../engine/catalogue";
import type { Arc, EdgeVerdict, TrustReport } from "../../../engine/index";
import { SaveButton } from "../../../ui/buttons";
import { counted } from "../../../ui/numbers";
import { Question } from "../../../ui/Question";
import { fileStem, saveCsv } from "../../../ui/save";
import { inSentence } from "../../../ui/wording";
import { hasTooFewResamples, stopAccount } from "../answers";
import { EdgeTable, edgeRows, methodsTried } from "../EdgeTable";
import { percent, variedIn } from "../words";
import type { Findings } from "./Answer";

function Rule({ report }: { report: TrustReport }) {
  const { rule, sweep, edges } = report;
  return (
    <p className="note trust-rule">
      <b>Solid</b>: in the network{sweep && " under every prior tried"}, with support of at least{" "}
      {percent(rule.support)}, and a cost of at least {rule.cost} if the network is proved.{" "}
      {sweep && (
        <>
          <b>Depends on the prior</b>: in the proved best network under some priors and not others.{" "}
          {sweep.varies && "Here the penalty plays the prior's part. "}
        </>
      )}
      <b>Required</b>: you demanded it. <b>Fragile</b>: short of that support or that cost, or not
      in the network.
      {edges.some(({ unsettled }) => unsettled) && (
        <>
          {" "}
          <b>Not settled</b>:{" "}
          {hasTooFewResamples(report)
            ? `support counts only from ${rule.replicates} resamples on.`
            : "well supported, but searches that were not proved leave the rest open."}
        </>
      )}
    </p>
  );
}

function Columns({ report }: { report: TrustReport }) {
  const { strength, sweep, costs } = report;
  const { replicates, stoppedReplicates, algorithm } = strength;
  return (
    <details>
      <summary className="note">What the figures mean</summary>
      <dl className="trust-terms note">
        <dt>Support</dt>
        <dd>
          The share of {counted(replicates, "resample")} of the rows (the bootstrap) in which{" "}
          {inSentence(learnerOf(algorithm))} found the edge.
          {stoppedReplicates > 0 && ` Time ran out on ${stoppedReplicates} of them.`}
          {!learnerOf(algorithm).proves &&
            " An edge that this method tends to miss gets low support, however good it is; resampling with exact search tells the two apart."}
        </dd>
        <dt>Priors</dt>
        <dd>
          The share of the {variedIn(sweep).name} values at which the best network has it.
          {!sweep && " This score has no ESS."}
        </dd>
        <dt>Cost</dt>
        <dd>
          How much lower the best network without the edge scores.
          {costs.network?.settings.score.name === "bdeu" &&
            " It is a log Bayes factor: 3 stands for odds of 20 to 1."}
        </dd>
        <dt>Methods</dt>
        <dd>
          How many of these found it:{" "}
          {methodsTried(report)
            .map((method) => learnerOf(method).name)
            .join(", ")}
          .
        </dd>
        <dt>Direction</dt>
        <dd>
          Fixed, if every equivalent network that obeys your rules has the same arrow. Beneath it,
          the share of the edge's resamples that point from the first name to the second, with
          undecided ones counting half.
        </dd>
      </dl>
    </details>
  );
}

interface Props extends Findings {
  picked?: Arc | null;
  onPick?: (edge: EdgeVerdict) => void;
}

export function Edges({ trusted: { report }, tableName, running, picked, onPick }: Props) {
  const { edges, costs, sweep } = report;
  const stop = !running && stopAccount(report);
  const unproved = sweep?.points.some(({ status }) => status !== "optimal");
  const ties = edges.filter(({ cost }) => cost === 0).length;
  return (
    <Question text="Which edges can be trusted?">
      {stop && <p className="warning">{stop}</p>}
      {edges.length === 0 ? (
        <p className="answer">No edge was found.</p>
      ) : (
        <>
          <div className="trust-save">
            <SaveButton
              format="CSV"
              label="edges"
              onClick={() => saveCsv(fileStem(tableName, "edge verdicts"), edgeRows(report))}
            />
          </div>
          <EdgeTable {...{ report, picked, onPick }} />
          <Rule report={report} />
          {ties > 0 && (
            <p className="note">
              A cost of 0 says that an equally good network lacks the edge. That holds for{" "}
              {counted(ties, "edge")} here.
            </p>
          )}
          {edges.some(({ cost, costStatus }) => cost && costStatus !== "optimal") && (
            <p className="note">A cost with ≤ was not proved, and may be less.</p>
          )}
          {unproved && (
            <p className="note">
              Not every prior's network was proved best, so an edge may only seem to depend on the
              prior.
            </p>
          )}
          {costs.network?.status !== "optimal" && (
            <p className="note">No edge has a cost, because the network was not proved best.</p>
          )}
          {onPick && (
            <p className="note">
              Press an edge for its rows, its direction and the methods that find it.
            </p>
          )}
          <Columns report={report} />
        </>
      )}
    </Question>
  );
}

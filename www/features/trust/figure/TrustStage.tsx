import { useMemo } from "react";
import { learnerOf } from "../../../engine/catalogue";
import type { LearnReport } from "../../../engine/index";
import { DrawingChoice, type DrawingOption } from "../../../network/DrawingChoice";
import { NetworkFigure } from "../../../network/NetworkFigure";
import { countRules, NO_CONSTRAINTS } from "../../../state/document/constraints";
import type { Table } from "../../../state/document/store";
import { addDerived } from "../../../state/session/givenRuns";
import { useStore } from "../../../state/session/store";
import { useShownRunning } from "../../../state/session/tasks";
import { counted } from "../../../ui/numbers";
import { Slider } from "../../../ui/Slider";
import { describeScore, verdict } from "../../../ui/wording";
import { verdictHeadline } from "../answers";
import type { Trusted } from "../check";
import { CHECK, changeTrustFigure, showPrior, trustFigure, useTrusted } from "../check";
import { ownEss, shownPoint, shownSweep } from "../sweep";
import { formatEss, percent, variedIn } from "../words";
import { type Scene, sceneOf } from "./scene";
import "../trust.css";

const MODES: DrawingOption<Scene["mode"]>[] = [
  { value: "support", label: "Support", about: "The best network, with line weight by support" },
  { value: "prior", label: "By prior", about: "The best network at each value tried" },
  { value: "averaged", label: "Averaged", about: "The edges that most resamples have" },
];

interface Props {
  table: Table;
  trusted: Trusted;
  network: LearnReport;
}

function Figure({ table, trusted, network }: Props) {
  const { job, report, inputs } = trusted;
  const figure = useStore(trustFigure.of);
  const running = useShownRunning(CHECK);
  const { mode, drawing, families, subject, account } = useMemo(
    () => sceneOf(trusted, network, figure),
    [trusted, network, figure],
  );
  const points = shownSweep(trusted, figure)?.points ?? [];
  const available = { support: true, prior: points.length, averaged: report.strength.replicates };
  const constrained = countRules({ ...NO_CONSTRAINTS, ...job.constraints }) > 0;

  const threshold = figure.threshold ?? report.strength.threshold;

  function keepAveraged() {
    const { replicates, algorithm } = report.strength;
    return addDerived(trusted, drawing.arcs, network.settings.score, {
      kind: "derived",
      name: `Averaged network at ${percent(threshold)}`,
      method: `holds the edges that ${learnerOf(algorithm).phrase} found in at least ${percent(threshold)} of ${counted(replicates, "bootstrap resample")} (Friedman et al., 1999), directed so as to keep the colliders that most resamples have and, where the edges allow, to make no others`,
    });
  }

  function slider() {
    if (mode === "averaged") {
      return (
        <Slider
          label="Least support"
          range={[1, 100]}
          value={Math.round(100 * threshold)}
          text={percent(threshold)}
          account={account}
          onChange={(hundredths) => changeTrustFigure({ threshold: hundredths / 100 })}
        />
      );
    }
    // The support is drawn on the network of the user's own ESS, so the slider rests there.
    const point = shownPoint(trusted, mode === "prior" ? figure : { ...figure, ess: null });
    const ess = mode === "prior" ? point?.ess : ownEss(trusted);
    return (
      point && (
        <Slider
          label={variedIn(report.sweep).axis}
          range={[0, points.length - 1]}
          value={points.indexOf(point)}
          text={formatEss(ess ?? point.ess)}
          account={account}
          onChange={(index) => showPrior((points[index] ?? point).ess)}
        />
      )
    );
  }

  return (
    <>
      <section className="summary stack trust-summary" aria-label="Result">
        <div className="spread">
          <h2 className="headline" aria-live="polite">
            {verdictHeadline(report, running)}
          </h2>
          {mode === "averaged" && (
            <div className="actions">
              <button type="button" onClick={keepAveraged}>
                Keep as a run
              </button>
            </div>
          )}
        </div>
        <p className="note">
          {describeScore(network.settings.score)}. {verdict(network, constrained).headline}.
        </p>
      </section>
      <NetworkFigure
        variables={inputs.variables}
        {...{ table, drawing, families, subject }}
        prepare={job.prepare ?? table.prepare}
        constraints={job.constraints}
        names={network.variables}
        familiesOf={mode === "support" ? undefined : subject}
        finished
        tools={
          <DrawingChoice
            options={MODES.filter(({ value }) => available[value])}
            value={mode}
            onChange={(chosen) => changeTrustFigure({ mode: chosen })}
          />
        }
      >
        {slider()}
      </NetworkFigure>
    </>
  );
}

/** The checked network, in the place of the run in view. */
export default function TrustStage({ table }: { table: Table }) {
  const trusted = useTrusted();
  const network = trusted?.report.costs.network;
  return trusted && network && <Figure {...{ table, trusted, network }} />;
}

import { useMemo, useState } from "react";
import { ResultFigure } from "../../network/ResultFigure";
import type { Table } from "../../state/document/store";
import { addDerived } from "../../state/session/givenRuns";
import { useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { formatCount, formatScore } from "../../ui/numbers";
import { Slider } from "../../ui/Slider";
import { NEAR_BEST, type Shortlist } from "./kinds";
import { extentOf, factorOf, shortlistDrawing, shortlistHeadline } from "./shortlist";

function Figure({ table, made }: { table: Table; made: Shortlist }) {
  const { report } = made;
  const [wanted, setWanted] = useState(0);
  const last = report.networks.length - 1;
  const place = Math.min(wanted, last);
  const drawing = useMemo(() => shortlistDrawing(report, place), [report, place]);
  const network = report.networks[place];
  if (!network) return null;
  const keep = () =>
    addDerived(made, network.arcs, report.score, {
      kind: "derived",
      name: `Near-best network ${place + 1}`,
      method: `is number ${place + 1} of those listed within a Bayes factor of ${report.bayesFactor} of the best (Liao et al., 2019)`,
    });
  const tools = (
    <button type="button" onClick={keep}>
      Keep as a run
    </button>
  );
  const standing =
    place === 0
      ? "This is the best"
      : `The best is ${factorOf(report, network.score)} times as likely`;
  return (
    <ResultFigure
      {...{ table, drawing, tools }}
      result={made}
      headline={shortlistHeadline(report)}
      note={extentOf(report)}
    >
      {last > 0 && (
        <Slider
          label="Network"
          range={[0, last]}
          value={place}
          text={`${place + 1} of ${formatCount(last + 1)}`}
          account={`It scores ${formatScore(network.score)}. ${standing}.`}
          onChange={setWanted}
        />
      )}
    </ResultFigure>
  );
}

/** One of the near-best networks at a time, in the place of the run in view. */
export default function NearBestStage({ table }: { table: Table }) {
  const made = useShown(NEAR_BEST).find(isOf("near-best"));
  return made && <Figure key={made.id} {...{ table, made }} />;
}

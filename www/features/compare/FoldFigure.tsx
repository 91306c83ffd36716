import { useMemo } from "react";
import type { Arc, Status } from "../../engine/index";
import type { Network, Overlaid } from "../../network/edges";
import { NetworkView } from "../../network/NetworkView";
import type { Table } from "../../state/document/store";
import { useStore } from "../../state/session/store";
import { useShown } from "../../state/session/tasks";
import { type Fact, Facts } from "../../ui/Facts";
import { counted, formatCount } from "../../ui/numbers";
import type { ComparedTable, FoldOverlay } from "./comparison";
import { COMPARISON, comparedTables, foldOverlay } from "./comparison";
import { endFoldOverlay, overlayStrategies, sharedFolds } from "./foldOverlay";
import { formatLoss, formatShare } from "./marks";
import "./compare.css";

const PROOFS: Record<Status, (name: string) => string> = {
  optimal: (name) => ` The score of ${name} is proved best for its limit.`,
  heuristic: () => "",
  stopped: (name) => ` The search of ${name} was stopped, so its network is not proved.`,
};

interface Props {
  table: Table;
  compared: ComparedTable;
  overlay: FoldOverlay;
}

function Figure({ table, compared, overlay }: Props) {
  const { pair, results, distance } = overlay;
  const { report } = compared;
  const [first = "", second = ""] = pair.map((index) => report.strategies[index]?.name);
  const { fold, trainingRows } = results[0];
  const { variables, rows } = report;

  const drawn = useMemo((): { report: Network; overlay: Overlaid } => {
    const ends = (directed: boolean) =>
      distance.edges
        .filter((edge) => edge.change !== "second-only" && edge.directed === directed)
        .map(({ from, to }): Arc => [from, to]);
    const cpdag = { directed: ends(true), undirected: ends(false) };
    const label = (name: string, side: 0 | 1) =>
      results[side].status === "stopped" ? `${name}, stopped` : name;
    return {
      report: { variables, rows, arcs: results[0].arcs, cpdag, pdag: cpdag },
      overlay: { labels: [label(first, 0), label(second, 1)], variables, distance },
    };
  }, [distance, results, variables, rows, first, second]);

  return (
    <>
      <section className="summary stack" aria-label="Result">
        <div className="spread">
          <h2 className="headline">
            {first} and {second}{" "}
            {distance.shd === 0 ? "are equivalent" : `differ in ${counted(distance.shd, "edge")}`}
          </h2>
          <div className="spread fold-tools">
            <select
              aria-label="Fold"
              value={fold}
              onChange={({ target }) => overlayStrategies(compared, pair, Number(target.value))}
            >
              {sharedFolds(report, pair).map(([one]) => (
                <option key={one.fold} value={one.fold}>
                  Fold {one.fold + 1}
                </option>
              ))}
            </select>
            <button type="button" onClick={endFoldOverlay}>
              End overlay
            </button>
          </div>
        </div>
        <p className="note">
          Both were learned from the same {formatCount(trainingRows)} rows of {compared.name}.
          {PROOFS[results[0].status](first)}
          {PROOFS[results[1].status](second)}
        </p>
        <Facts
          facts={[
            [
              "Normalised SHD",
              formatShare(distance.normalizedShd),
              "1 if half of all pairs differ",
            ],
            ...results.map(
              ({ loss }, side): Fact => [
                `Loss of ${side === 0 ? first : second} on this fold`,
                loss === null ? "–" : formatLoss(loss),
                side === 0 ? "lower is better" : undefined,
              ],
            ),
          ]}
        />
      </section>
      <NetworkView
        {...drawn}
        table={table}
        prepare={compared.job.prepare ?? {}}
        variables={compared.inputs.variables}
        finished
        subject={`${first} and ${second} on fold ${fold + 1}`}
      />
    </>
  );
}

/** Two strategies' networks on one fold, in the network's place. */
export default function FoldFigure() {
  const overlay = useStore(foldOverlay.of);
  const table = useStore(({ tables }) => tables.find(({ id }) => id === overlay?.tableId));
  const results = useShown(COMPARISON);
  const [compared] = table ? comparedTables(results, [table]) : [];
  return (
    overlay && table && compared && <Figure key={table.id} {...{ table, compared, overlay }} />
  );
}

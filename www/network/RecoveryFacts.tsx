import type { Change, DistanceReport } from "../engine/index";
import type { ArcStyle } from "../state/session/store";
import { type Fact, Facts } from "../ui/Facts";
import { formatCount, formatPercent } from "../ui/numbers";

interface Props {
  /** With the truth as its second network. */
  distance: DistanceReport;
  /** Which drawing the counts should agree with. */
  style: ArcStyle;
}

/** How a network differs from the true one. Draw it with an overlay that is `againstTruth`. */
export function RecoveryFacts({ distance, style }: Props) {
  const changes = style === "dag" ? distance.arcs : distance.edges;
  const count = (kind: Change) =>
    formatCount(changes.filter(({ change }) => change === kind).length);
  const share = (value: number | null) => (value === null ? "–" : formatPercent(value));
  const facts: Fact[] = [
    ["Missing", count("second-only")],
    ["Extra", count("first-only")],
    ["Reversed", count("reversed")],
    ["Directed in only one", count("orientation")],
    ["Distance (SHD)", formatCount(distance.shd), "pairs joined differently"],
    ["Edges that are true (precision)", share(distance.precision)],
    ["True edges found (recall)", share(distance.recall)],
  ];
  return <Facts facts={style === "dag" ? facts.toSpliced(3, 1) : facts} />;
}

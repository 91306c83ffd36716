import type { Spread } from "../../../engine/index";
import type { Scale } from "../../../ui/charts/axes";
import { BoxMark } from "../../../ui/charts/BoxMark";
import { RowChart } from "../../../ui/charts/RowChart";
import { formatShare } from "../marks";

function box({ min, q1, median, q3, max }: Spread, x: Scale) {
  return <BoxMark values={[min, q1, median, q3, max]} x={x} />;
}

interface Props {
  title: string;
  width: number;
  /** The end of the axis, which the charts of several groups share. */
  most: number;
  rows: { label: string; spread: Spread | null }[];
}

export function BoxPlots({ most, rows, ...chart }: Props) {
  return (
    <RowChart
      {...chart}
      axis="Normalised SHD between two folds"
      domain={[0, (most || 1) * 1.04]}
      headings={["Mean"]}
      rows={rows.map(({ label, spread }) => ({
        label,
        figures: [spread ? formatShare(spread.mean) : "–"],
        mark: (x) => spread && box(spread, x),
      }))}
    />
  );
}

// The figures behind a weighted drawing. It reads no store, so the report can hold it too.

import type { EdgeWeightsReport } from "../../engine/index";
import { FigureTable, LongEdgeTable } from "../../ui/FigureTable";
import { wholePercent } from "../../ui/numbers";
import { weightList } from "../figure/tables";
import { formatInterval, formatWeight, heaviestFirst } from "./weights";

const FIRST_ROWS = 12;

interface Props {
  weights: EdgeWeightsReport;
  stem: string;
  whole?: boolean;
}

export default function WeightTables({ weights, stem, whole }: Props) {
  const edges = heaviestFirst(weights);
  const variables = weights.variables.toSorted((a, b) => b.strength - a.strength);
  return (
    <>
      <LongEdgeTable
        {...{ whole, firstRows: FIRST_ROWS, stem: `${stem}-weights` }}
        title="Weights of the edges"
        headings={["Edge", ["Weight", "partial correlation"], ["95% interval", "for this network"]]}
        rows={edges.map((edge) => [
          edge.between.join(" – "),
          formatWeight(edge.weight),
          formatInterval(edge),
        ])}
        table={() => weightList(edges)}
      />
      <FigureTable
        stem={`${stem}-variables`}
        title="Strength of the variables"
        headings={[
          "Variable",
          ["Strength", "sum of its weights' sizes"],
          ["Explained", "variance, by its neighbours"],
        ]}
        rows={variables.map(({ name, strength, explained }) => [
          name,
          formatWeight(strength),
          explained === null ? "–" : wholePercent(explained),
        ])}
        table={() => [
          ["variable", "strength", "explained"],
          ...variables.map(({ name, strength, explained }) => [name, strength, explained]),
        ]}
      />
    </>
  );
}

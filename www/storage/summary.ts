// Keeps a table's cells out of what is stored. Fields are picked one by one, so that whatever the
// engine reports in future stays out until it is named here.

import type { InspectReport } from "../engine/index";
import type { Preparation, Summary } from "./values";

export function summarise(report: InspectReport): Summary {
  const { missing, incompleteRows, cells } = report.gaps;
  return {
    format: report.reading.format,
    sourceRows: report.sourceRows,
    rows: report.rows,
    variables: report.variables.map(
      ({ name, states, counts, continuous, lag, isTrait, isSet }) => ({
        ...{ name, states, counts, continuous, lag, isTrait, isSet },
      }),
    ),
    design: report.design,
    gaps: { missing, incompleteRows, cells },
    columns: report.columns.map(
      ({
        source,
        name,
        included,
        kind,
        flag,
        gaps,
        bins,
        continuous,
        missing,
        role,
        dayStart,
      }) => ({
        ...{ source, name, included, kind, flag, gaps, continuous, missing, role },
        bins: included ? bins : null,
        dayStart: included ? dayStart : undefined,
      }),
    ),
  };
}

export function preparationOf(report: InspectReport): Preparation {
  const { variables: _variables, ...summary } = summarise(report);
  return { ...summary, notes: report.warnings.map(({ code, column }) => ({ code, column })) };
}

/** Stands in until the table is inspected again. What a summary lacks is blank. */
export function blankReport({ format, gaps, columns, ...counts }: Summary): InspectReport {
  const cost = { rows: counts.rows, statesLost: [], filled: 0 };
  return {
    ...counts,
    warnings: [],
    reading: {
      ...{ format, encoding: null, separator: null, quote: null, decimal: "." },
      ...{ skipRows: 0, header: true, sheet: null, sheets: [], preview: [] },
    },
    gaps: { ...gaps, choices: { category: cost, drop: cost, impute: cost } },
    columns: columns.map((column) => ({
      ...column,
      ...{ canBeNumber: false, distinct: 0, missingMarkers: [], states: [] },
      ...{ histogram: null, duplicateOf: null },
    })),
  };
}

import { type ReactNode, useCallback, useState } from "react";
import type { NamedStates, ProbabilityTable } from "../../engine/index";
import { stateName } from "../../network/beliefs/beliefs";
import { EstimatorChoice } from "../../network/EstimatorChoice";
import { changeQuestion } from "../../state/session/asking";
import type { Subject } from "../../state/session/subjects";
import { nameOf, tableOf } from "../../state/session/subjects";
import { useComputed } from "../../state/session/useComputed";
import { SaveButton } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { counted, fixed, formatCount } from "../../ui/numbers";
import { fileStem, saveCsv } from "../../ui/save";
import { Equations } from "./Equations";
import { useInquiry } from "./useInquiry";
import "../../network/tables.css";

const CELLS_AT_A_TIME = 3000;
const MARKS = { none: "no data", few: "few rows", enough: "" };

/** The parents' states in a row, the last parent's changing fastest. */
function configuration(parents: NamedStates[], row: number): string[] {
  let rest = row;
  return parents
    .toReversed()
    .map(({ states }) => {
      const state = states[rest % states.length] ?? "";
      rest = Math.floor(rest / states.length);
      return state;
    })
    .reverse();
}

function csvRows({ name, states, parents, probabilities, counts, basis }: ProbabilityTable) {
  const header = [
    ...parents.map((parent) => parent.name),
    ...states.map((state) => `P(${name} = ${state})`),
    ...(counts ? [...states.map((state) => `rows with ${name} = ${state}`), "data"] : []),
  ];
  const rows = probabilities.map((shares, row) => [
    ...configuration(parents, row),
    ...shares,
    ...(counts?.[row] ?? []),
    ...(basis?.slice(row, row + 1) ?? []),
  ]);
  return [header, ...rows];
}

function formatShare(share: number): string {
  return share > 0 && share < 0.00005 ? share.toExponential(0).replace("-", "−") : fixed(share, 4);
}

function Probabilities({ table, stem }: { table: ProbabilityTable; stem: string }) {
  const { name, states, parents, probabilities, counts, basis } = table;
  const step = Math.ceil(CELLS_AT_A_TIME / (states.length + parents.length));
  const [shown, setShown] = useState(step);
  const rows = Array.from({ length: Math.min(shown, probabilities.length) }, (_, row) => row);
  const resting = (on: keyof typeof MARKS) =>
    formatCount(basis?.filter((one) => one === on).length ?? 0);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="table-scroll probabilities" tabIndex={0}>
        <table aria-label={`Probabilities of ${name}`}>
          <thead>
            <tr>
              {parents.map((parent) => (
                <th key={parent.name} scope="col">
                  {parent.name}
                </th>
              ))}
              {states.map((state) => (
                <th key={`=${state}`} scope="col" className="number">
                  = {stateName(state)}
                </th>
              ))}
              {counts && (
                <th scope="col" className="number">
                  Rows
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row} data-basis={basis?.[row]}>
                {configuration(parents, row).map((state, column) => (
                  <th key={parents[column]?.name} scope="row">
                    {stateName(state)}
                  </th>
                ))}
                {states.map((state, column) => (
                  <td key={state} className="number">
                    {formatShare(probabilities[row]?.[column] ?? 0)}
                    {counts && (
                      <span className="count"> ({formatCount(counts[row]?.[column] ?? 0)})</span>
                    )}
                  </td>
                ))}
                {counts && (
                  <td className="number">
                    <strong>{MARKS[basis?.[row] ?? "enough"]}</strong>{" "}
                    {formatCount(counts[row]?.reduce((sum, count) => sum + count) ?? 0)}
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
        {shown < probabilities.length && (
          <button type="button" className="link" onClick={() => setShown(shown + step)}>
            Show more of the {formatCount(probabilities.length)} rows
          </button>
        )}
      </div>
      <div className="spread">
        <p className="note">
          {parents.length === 0
            ? "It has no parents."
            : `${counted(probabilities.length, "combination")} of the parents' states.`}{" "}
          {counts
            ? `Counts are in brackets. With no data: ${resting("none")}; with fewer than ten rows: ${resting("few")}.`
            : "The file gives no counts."}
        </p>
        <SaveButton format="CSV" label="table" onClick={() => saveCsv(stem, csvRows(table))} />
      </div>
    </>
  );
}

interface Props {
  subject: Subject;
  variable: string;
  /** The control that picks another variable. */
  choice: ReactNode;
  onClose: () => void;
}

/** A variable's conditional probabilities, with the counts behind them. */
export function TableDialog({ variable, choice, onClose, ...props }: Props) {
  const [subject] = useState(props.subject);
  const { question, refusal: unanswered } = useInquiry(subject);
  const { estimator } = question;
  const [changed, setChanged] = useState(false);
  const { value, refusal } = useComputed(
    useCallback(
      (signal) => tableOf(subject, variable, estimator, signal),
      [subject, variable, estimator],
    ),
  );
  const [table, stem] = [value?.tables[0], fileStem(`${nameOf(subject)}.csv`, variable)];
  const isRegression = value !== undefined && !table;
  const problem = refusal ?? (changed && unanswered);
  return (
    <Dialog
      title={`${isRegression ? "Equation" : "Probabilities"} of ${variable}, given its parents`}
      onClose={onClose}
    >
      <div className="field-pairs table-choices">
        {choice}
        {subject.run && !isRegression && (
          <EstimatorChoice
            value={estimator}
            onChange={(chosen) =>
              changeQuestion(subject, { estimator: chosen }).then(() => setChanged(true))
            }
          />
        )}
      </div>
      {problem && (
        <p className="warning" role="alert">
          {problem}
        </p>
      )}
      {table && <Probabilities key={variable} {...{ table, stem }} />}
      {value?.equations && <Equations equations={value.equations} stem={stem} />}
    </Dialog>
  );
}

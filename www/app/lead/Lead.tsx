// Under a run's headline: what was found, and the next steps that suit its table.

import type { VariableSummary } from "../../engine/index";
import { type Checked, resolved } from "../../network/checked/choice";
import { colourByStem, stemsOf } from "../../network/figure/stems";
import { figureStyle } from "../../network/figure/style";
import { isAbsent } from "../../state/document/absentFile";
import { countRules } from "../../state/document/constraints";
import type { Run } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { useStore } from "../../state/session/store";
import { setPrinting, showView } from "../../state/session/view";
import type { RunCheck } from "../../storage/result";
import { findingsOf } from "./findings";
import { askWhetherGroupsDiffer } from "./questions";

const MOST_STEPS = 3;
/** Smaller groups, or more of them, leave too few rows for a network each. */
const [FEWEST_IN_A_GROUP, MOST_GROUPS] = [100, 3];

type Step = [label: string, take: () => void];

/** A category beside numbers is what people usually part their rows by. */
function grouping(variables: VariableSummary[]): string | undefined {
  const categories = variables.filter(({ continuous, lag }) => !continuous && !lag);
  if (categories.length === variables.length) return undefined;
  return categories.find(
    ({ counts }) =>
      counts.length <= MOST_GROUPS && counts.every((rows) => rows >= FEWEST_IN_A_GROUP),
  )?.name;
}

function stepsFor(table: Table, run: Run, isWeighed: boolean, isColoured: boolean): Step[] {
  const { variables } = table.report;
  const [names, by] = [run.report.variables, grouping(variables)];
  const isSeries = variables.some(({ lag }) => lag);
  const steps: (Step | false)[] = [
    isWeighed &&
      !isColoured &&
      stemsOf(names).size > 0 && [
        "Colour by name",
        () => colourByStem(table.id, run.job.prepare, names),
      ],
    isWeighed && ["Make a figure for print", () => setPrinting(true)],
    isSeries && ["Forecast the next step", () => showView("Predict")],
    !isWeighed &&
      countRules(table.constraints) === 0 && ["Say what came first", () => showView("Knowledge")],
    !isWeighed && ["Find what a change would do", () => showView("Effect")],
    by !== undefined && [`See if it differs by ${by}`, () => askWhetherGroupsDiffer(table, by)],
    !isSeries && ["See what can be predicted", () => showView("Predict")],
  ];
  return steps.filter((step) => step !== false).slice(0, MOST_STEPS);
}

interface Props {
  table: Table;
  run: Run;
  check: RunCheck | null | undefined;
}

export function Lead({ table, run, check }: Props) {
  const checked: Checked = { network: run.report, variables: run.inputs.variables, check };
  const isWeighed =
    resolved(
      useStore((state) => state.drawnAs),
      checked,
    ) === "weights";
  const isColoured = useStore((state) =>
    Object.values(figureStyle.of(state, table.id).groups).some(Boolean),
  );
  const isLeading = useStore(({ view }) => view === "Learn") && !isAbsent(table);
  return (
    <>
      <p className="findings">{findingsOf(checked)}</p>
      {isLeading && (
        <nav className="next-steps" aria-label="Next steps">
          <span className="note">Next</span>
          {stepsFor(table, run, isWeighed, isColoured).map(([label, take]) => (
            <button key={label} type="button" className="link" onClick={take}>
              {label}
            </button>
          ))}
        </nav>
      )}
    </>
  );
}

import { useMemo, useState } from "react";
import { DrawingChoice } from "../../network/DrawingChoice";
import { ResultFigure } from "../../network/ResultFigure";
import { SideBySide } from "../../network/SideBySide";
import type { Table } from "../../state/document/store";
import { useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { counted } from "../../ui/numbers";
import { GROUPING, type Grouped } from "./groups";
import { groupDrawing, groupName, overlaidGroups, verdictOf } from "./words";

const MODES = [
  { value: false, label: "Side by side" },
  { value: true, label: "Overlaid" },
];

function Figure({ table, made }: { table: Table; made: Grouped }) {
  const { job, report } = made;
  const { groups, variables: names } = report;
  const [overlaid, setOverlaid] = useState(false);
  const [pair, setPair] = useState([0, 1]);
  const [first, second] = pair.map((index) => groups[index]);
  const overlay = useMemo(
    () => first && second && overlaidGroups(made, first, second),
    [made, first, second],
  );
  const drawings = useMemo(() => {
    const [one, ...others] = groups.map((group) => ({
      ...groupDrawing(made, group),
      title: `${groupName(made, group)}, ${counted(group.rows, "row")}`,
    }));
    return one && ([one, ...others] satisfies [unknown, ...unknown[]]);
  }, [made, groups]);
  const [headline, note] = [
    verdictOf(made),
    "Small groups get fewer edges, and any two samples differ by chance.",
  ];
  const tools = <DrawingChoice options={MODES} value={overlaid} onChange={setOverlaid} />;
  if (overlaid && overlay) {
    return (
      <ResultFigure {...{ table, names, headline, note, tools }} result={made} drawing={overlay}>
        {groups.length > 2 && (
          <div className="spread figure-controls">
            {["One group", "The other group"].map((label, side) => (
              <select
                key={label}
                aria-label={label}
                value={pair[side]}
                onChange={({ target }) => setPair(pair.with(side, target.selectedIndex))}
              >
                {groups.map((group, index) => (
                  <option key={group.name} value={index}>
                    {groupName(made, group)}
                  </option>
                ))}
              </select>
            ))}
          </div>
        )}
      </ResultFigure>
    );
  }
  return (
    <>
      <section className="summary stack" aria-label="Result">
        <h2 className="headline">{headline}</h2>
        <p className="note">{note}</p>
      </section>
      {drawings && (
        <SideBySide
          {...{ table, names, drawings, tools }}
          variables={made.inputs.variables}
          prepare={job.prepare ?? {}}
          constraints={job.constraints}
        />
      )}
    </>
  );
}

/** Each group's network, in the place of the run in view. */
export default function GroupsStage({ table }: { table: Table }) {
  const made = useShown(GROUPING).find(isOf("compare-groups"));
  return made && <Figure key={made.id} {...{ table, made }} />;
}

import type { LearnedRun } from "../../state/document/runs";
import { SaveButton } from "../../ui/buttons";
import { fileStem, saveSvg } from "../../ui/save";
import TraceChart from "./TraceChart";

/** How a finished search's score and bound went. */
export default function SearchCourse({ run, tableName }: { run: LearnedRun; tableName: string }) {
  return (
    <section aria-label="Search">
      <div className="spread">
        <h2>The search in run {run.id}</h2>
        <SaveButton
          format="SVG"
          label="chart"
          onClick={() =>
            saveSvg(fileStem(tableName, `run ${run.id} search`), <TraceChart trace={run.trace} />)
          }
        />
      </div>
      <TraceChart trace={run.trace} />
    </section>
  );
}

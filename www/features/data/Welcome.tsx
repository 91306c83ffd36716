import type { ReactNode } from "react";
import { EXAMPLE_NETWORKS, openExampleNetwork } from "../../state/session/networks";
import { useStore } from "../../state/session/store";
import { Icon } from "../../ui/Icon";
import { EXAMPLES, type Example, openExample } from "./examples";
import { OpenTable } from "./OpenTable";
import { PasteTable } from "./PasteTable";
import "./data.css";

const drawNetwork = async () => (await import("../../state/session/typing")).startNetwork();

function Entry({ example, open }: { example: Example; open: (example: Example) => void }) {
  return (
    <li>
      <button type="button" className="link" onClick={() => open(example)}>
        {example.name}
        <Icon name="next" />
      </button>
      <p>{example.about}</p>
      <p className="note">{example.credit}</p>
    </li>
  );
}

/** The first screen. `nextStep` is the control that opening a table will enable. */
export function Welcome({ nextStep, lessons }: { nextStep: ReactNode; lessons: ReactNode }) {
  const reading = useStore((state) => state.reading);
  return (
    <main className="welcome">
      <h2>
        Learn a Bayesian network from your own table, <span>without it leaving your computer.</span>
      </h2>
      <div className="drop-zone">
        <p role="status">{reading === null ? "Drop a table here" : `Reading ${reading.name}…`}</p>
        <div className="note">
          CSV, TSV, Excel, ODS, SPSS, Stata or ARFF, with one row for each case. <PasteTable />
        </div>
        <div className="spread">
          <OpenTable primary />
          <Icon name="next" />
          {nextStep}
        </div>
      </div>
      <h3 className="note">Or start from an example</h3>
      <ul className="examples">
        {EXAMPLES.map((example) => (
          <Entry key={example.name} example={example} open={openExample} />
        ))}
      </ul>
      <h3 className="note">
        Or ask a known network, open your own like a table (BIF, XMLBIF, XDSL, NET), or{" "}
        <button type="button" className="link" onClick={drawNetwork}>
          draw one
        </button>
      </h3>
      <ul className="examples">
        {EXAMPLE_NETWORKS.map((example) => (
          <Entry key={example.name} example={example} open={openExampleNetwork} />
        ))}
      </ul>
      <h3 className="note">Or follow a short lesson, made for a projector</h3>
      {lessons}
    </main>
  );
}

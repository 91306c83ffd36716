import { type KeyboardEvent, Suspense, useId } from "react";
import { LearnButton } from "../features/learn/LearnButton";
import { DrawingChoice } from "../network/DrawingChoice";
import { isAbsent } from "../state/document/absentFile";
import type { Table } from "../state/document/store";
import { changesAccepted } from "../state/jobs/reading";
import { learn } from "../state/session/learning";
import { useStore } from "../state/session/store";
import { showView } from "../state/session/view";
import { Form } from "../ui/fields";
import { Guard } from "../ui/Guard";
import { currentView, resultsInView, TABS, VIEWS } from "./views";

/** The views that stand beside the network, one at a time. */
export function Sidebar({ table }: { table: Table }) {
  const view = useStore(currentView);
  const chosen = view?.under ?? view?.name;
  const showing = useStore(resultsInView);
  const id = useId();
  const index = TABS.findIndex(({ name }) => name === chosen);
  const { Panel, Wide, roomy, beforeLearning, needsTable } = view ?? {};
  const siblings = VIEWS.filter(({ name, under }) => (under ?? name) === chosen);

  function step({ key }: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = by && TABS.at((index + by) % TABS.length);
    if (!next) return;
    showView(next.name);
    document.getElementById(id + next.name)?.focus();
  }

  return (
    <div className="sidebar" data-roomy={roomy}>
      <div role="tablist" aria-label="Views" onKeyDown={step}>
        {TABS.map(({ name }) => (
          <button
            key={name}
            id={id + name}
            type="button"
            role="tab"
            aria-selected={name === chosen}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => showView(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div key={chosen} role="tabpanel" aria-labelledby={id + chosen}>
        {view && siblings.length > 1 && (
          <div className="sub-views">
            <DrawingChoice
              label="Kind of question"
              options={siblings.map(({ name, label = name }) => ({ value: name, label }))}
              value={view.name}
              onChange={showView}
            />
          </div>
        )}
        {needsTable && isAbsent(table) ? (
          <p>This view needs the table. Supply it above, and the view opens.</p>
        ) : (
          <Guard what="this view" showing={showing}>
            <Suspense>{Panel && <Panel table={table} />}</Suspense>
          </Guard>
        )}
      </div>
      {beforeLearning && (
        <Form
          className="next-step stack"
          onSubmit={async () => {
            // A refused change is mended in the view where it was made.
            if (Wide && (await changesAccepted())) showView("Learn");
            learn();
          }}
        >
          <LearnButton />
        </Form>
      )}
    </div>
  );
}

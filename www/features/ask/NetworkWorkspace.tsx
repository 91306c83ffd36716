import { useCallback, useMemo, useState } from "react";
import { DrawingChoice } from "../../network/DrawingChoice";
import type { KnownNetwork } from "../../state/document/models";
import { changeEncoding } from "../../state/session/networks";
import { useStore } from "../../state/session/store";
import { stopTyping } from "../../state/session/typing";
import { useComputed } from "../../state/session/useComputed";
import { CopyLink } from "../../ui/CopyLink";
import { EncodingChoice } from "../../ui/EncodingChoice";
import { counted } from "../../ui/numbers";
import { Answer } from "./Answer";
import { Controls } from "./Controls";
import { edit, linkTo } from "./editor/copying";
import { EditorStage } from "./editor/EditorStage";
import { VariableForm } from "./editor/VariableForm";

function Link({ network }: { network: KnownNetwork }) {
  const { value, refusal } = useComputed(useCallback(() => linkTo(network), [network]));
  return (
    <div className="stack">
      <p className="note">
        {refusal ?? "The link holds the whole network, and no server stores it."}
      </p>
      {value && <CopyLink link={value} />}
    </div>
  );
}

/** A network without a table can be asked and edited. */
export default function NetworkWorkspace({ network }: { network: KnownNetwork }) {
  const subject = useMemo(() => ({ network }), [network]);
  const { id, report, typed, credit } = network;
  const editing = useStore(({ typing }) => typing || typed?.fault) ? typed : undefined;
  const [sharing, setSharing] = useState(false);
  const modes = [
    { value: false, label: "Ask" },
    { value: true, label: typed ? "Edit" : "Edit a copy" },
  ];
  return (
    <main className="workspace">
      <div className="sidebar known-network">
        <section className="stack" aria-label="Network">
          <h2 className="headline">{network.name}</h2>
          <p className="note">
            {counted(report.variables.length, "variable")}, {counted(report.arcs.length, "arc")}.{" "}
            {credit}
          </p>
          {!credit && !typed && (
            <EncodingChoice
              value={network.read.encoding}
              onChange={(encoding) => changeEncoding(network, encoding)}
            />
          )}
        </section>
        <div className="sub-views">
          <DrawingChoice
            label="View"
            options={modes}
            value={editing !== undefined}
            onChange={(on) => (on ? edit(network) : stopTyping())}
          />
        </div>
        {editing ? (
          <VariableForm id={id} all={editing.variables} />
        ) : (
          <Controls subject={subject} />
        )}
        {!editing && (
          <details open={sharing} onToggle={({ currentTarget }) => setSharing(currentTarget.open)}>
            <summary className="note">Share it as a link</summary>
            {sharing && <Link network={network} />}
          </details>
        )}
      </div>
      <div className="stage">
        {editing ? <EditorStage network={network} typed={editing} /> : <Answer subject={subject} />}
      </div>
    </main>
  );
}

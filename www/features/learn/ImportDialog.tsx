import { useState } from "react";
import { messageOf } from "../../engine/failure";
import { addImported } from "../../state/session/givenRuns";
import { readModel } from "../../state/session/networks";
import { Dialog } from "../../ui/Dialog";

/** Makes a run of arcs from elsewhere. What is refused stays, to be corrected. */
export default function ImportDialog({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState<string | null>(null);

  function bring(file: File): void {
    readModel(file)
      .then(({ report }) => addImported(file.name, report))
      .then(onClose, (error) => setRefusal(messageOf(error)));
  }

  return (
    <Dialog title="Import arcs" onClose={onClose}>
      <p className="note">
        Paste the text of dagitty or Tetrad, a bnlearn model string, or a list with one arc to a
        line. From a network file, only the arcs are taken. They become a run, which is tested
        against this table. In dagitty's text, [latent] marks a variable that was not measured.
      </p>
      <textarea
        aria-label="Arcs"
        rows={7}
        placeholder={"A -> B\nA -> C\n\nor\n\ndag { U [latent]  A <- U -> B }"}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setRefusal(null);
        }}
      />
      {refusal && (
        <p className="warning" role="alert">
          {refusal}
        </p>
      )}
      <div className="spread">
        <label className="button">
          Choose a file
          <input
            type="file"
            className="unseen"
            onChange={({ target }) => {
              for (const file of target.files ?? []) bring(file);
              target.value = "";
            }}
          />
        </label>
        <button
          type="button"
          className="primary"
          disabled={text.trim() === ""}
          onClick={() => bring(new File([text], "Pasted network"))}
        >
          Make a run
        </button>
      </div>
    </Dialog>
  );
}

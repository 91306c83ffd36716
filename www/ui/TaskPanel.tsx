// The frame of every task's panel: its form, its progress, the list of its results, and one of them.

import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Kind } from "../state/jobs/store";
import { workOf } from "../state/jobs/store";
import { useStore } from "../state/session/store";
import { choicesOf, resultsOf, showResult, useShown } from "../state/session/tasks";
import type { Result, ResultStatus } from "../storage/result";
import { nounOf, titleOf } from "../storage/result";
import { Guard } from "./Guard";
import { JobProgress } from "./JobProgress";
import { RenameResult } from "./RenameButton";
import { RowsInUse } from "./RowsInUse";
import { capitalised } from "./wording";

const ENDINGS: Record<ResultStatus, string> = {
  running: "running",
  finished: "",
  stopped: "stopped",
  interrupted: "stopped",
};

interface Props {
  kind: Kind;
  className?: string;
  form: ReactNode;
  /** Stands in the place of the results until there are some. */
  introduction: ReactNode;
  /** A few words that tell a result from the others in the list. */
  describe?: (first: Result) => string;
  /** Draws the result in view. */
  children: ReactNode;
}

function ResultChoice({
  kind,
  describe,
  shown,
}: Pick<Props, "kind" | "describe"> & { shown: Result }) {
  const ids = useStore(useShallow((state) => choicesOf(state, kind).map(({ id }) => id)));
  const labels = useStore(
    useShallow((state) =>
      choicesOf(state, kind).map((first) => {
        const { id, name } = first;
        const ending =
          workOf(state, kind)?.id === id
            ? ENDINGS.running
            : resultsOf(state, kind, id)
                .map(({ status }) => ENDINGS[status])
                .find(Boolean);
        const about = name ?? describe?.(first);
        const title = `${capitalised(nounOf(kind.name))} ${id}${about ? `: ${about}` : ""}`;
        return ending ? `${title} (${ending})` : title;
      }),
    ),
  );
  return (
    <div className="result-choice">
      <select
        aria-label={`${capitalised(nounOf(kind.name))} in view`}
        value={shown.id}
        onChange={({ target }) => showResult(kind.name, Number(target.value))}
      >
        {ids
          .map((id, index) => (
            <option key={id} value={id}>
              {labels[index]}
            </option>
          ))
          .reverse()}
      </select>
      <RenameResult result={shown} />
    </div>
  );
}

export function TaskPanel({ kind, className = "", form, introduction, describe, children }: Props) {
  const work = useStore((state) => workOf(state, kind));
  const [shown] = useShown(kind);
  return (
    <div className={`questions ${className}`}>
      {form}
      {work && <JobProgress work={work} />}
      {shown && <ResultChoice {...{ kind, describe, shown }} />}
      {shown ? (
        <Guard key={shown.id} what={titleOf(shown)} showing={String(shown.id)}>
          <RowsInUse result={shown} />
          {children}
        </Guard>
      ) : (
        introduction
      )}
    </div>
  );
}

/** Ends the form of a task that searches as the Learn view does. */
export function LearnSettingsNote() {
  return (
    <p className="note">
      The score, parent limit, time limit and seed are those of the Learn view.
    </p>
  );
}

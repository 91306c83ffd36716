import type { Progress } from "../engine/index";
import { stopReading } from "../state/jobs/reading";
import { stopAsking } from "../state/session/asking";
import { useStore } from "../state/session/store";
import { capitalised } from "../ui/wording";

interface Props {
  /** Follows "Stop". */
  doing: string;
  text: string;
  progress: Progress | null;
  onStop: () => void;
}

function Card({ doing, text, progress, onStop }: Props) {
  return (
    <aside className="spread" aria-label={capitalised(doing)}>
      <div className="stack">
        <p className="phase">{text}</p>
        <progress aria-label={capitalised(doing)} value={progress?.fraction ?? undefined} />
      </div>
      <button type="button" onClick={onStop}>
        Stop {doing}
      </button>
    </aside>
  );
}

/** Work that was meant to be quick, and is not. It floats over every view, so that nothing moves. */
export function QuickWork() {
  const reading = useStore((state) => state.reading);
  const asking = useStore((state) => state.asking);
  const slowJobs = useStore((state) => state.slowJobs);
  const progress = slowJobs.find((job) => job.progress)?.progress ?? null;
  return (
    <div className="quick-work">
      {slowJobs.length > 0 && (
        <Card
          doing="computing"
          text={`${progress?.phase ?? "Computing"}…`}
          progress={progress}
          onStop={() => {
            for (const job of slowJobs) job.stop();
          }}
        />
      )}
      {asking && (
        <Card
          doing="answering"
          text={`${asking.progress?.phase ?? "Working out the probabilities"}…`}
          progress={asking.progress}
          onStop={stopAsking}
        />
      )}
      {reading && (
        <Card
          doing="reading"
          text={`${reading.progress?.phase ?? "Reading"}: ${reading.name}`}
          progress={reading.progress}
          onStop={stopReading}
        />
      )}
    </div>
  );
}

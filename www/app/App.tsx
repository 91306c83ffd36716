import { lazy, Suspense, useEffect } from "react";
import { DropTarget } from "../features/data/DropTarget";
import { EXAMPLES } from "../features/data/examples";
import { Welcome } from "../features/data/Welcome";
import { LearnButton } from "../features/learn/LearnButton";
import { LessonList } from "../features/lessons/LessonList";
import { useProject } from "../state/project/status";
import { useLessonHash } from "../state/session/address";
import { currentNetwork, currentTable, useStore } from "../state/session/store";
import { Guard } from "../ui/Guard";
import { Header } from "./Header";
import { NewerVersion, OfflineFooter } from "./Offline";
import { ProblemBanner } from "./ProblemBanner";
import { QuickWork } from "./QuickWork";
import "./app.css";

const Bars = lazy(() => import("./Bars"));
const Lessons = lazy(() => import("../features/lessons/Lessons"));
const NetworkWorkspace = lazy(() => import("../features/ask/NetworkWorkspace"));
const Workspace = lazy(() => import("./Workspace"));

export function App() {
  const network = useStore(currentNetwork);
  const table = useStore(currentTable);
  const lessonHash = useLessonHash();
  const project = useProject(({ opened }) => opened);
  const inView = table?.id ?? network?.id;
  // On a phone the examples lie far down a page that scrolls.
  useEffect(() => {
    if (inView !== undefined) scrollTo(0, 0);
  }, [inView]);
  return (
    <>
      <Header />
      <NewerVersion />
      <ProblemBanner />
      <Guard what="the notices" showing="">
        <Suspense>{!lessonHash && <Bars />}</Suspense>
      </Guard>
      {lessonHash ? (
        <Suspense>
          <Lessons hash={lessonHash} tables={EXAMPLES} />
        </Suspense>
      ) : network ? (
        <Suspense>
          <NetworkWorkspace key={`${project} ${network.id}`} network={network} />
        </Suspense>
      ) : (
        !table && <Welcome nextStep={<LearnButton />} lessons={<LessonList />} />
      )}
      {/* Mounted from the start, so that its code arrives while a table is being chosen. */}
      <Suspense>
        <Workspace table={lessonHash || network ? undefined : table} />
      </Suspense>
      {!table && !network && !lessonHash && <OfflineFooter />}
      <QuickWork />
      <DropTarget />
    </>
  );
}

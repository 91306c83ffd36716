import { ProjectNotices } from "./project/ProjectNotices";
import { UndoBar } from "./UndoBar";

/** What stands beneath the masthead once there is work. The first screen does not wait for it. */
export default function Bars() {
  return (
    <>
      <UndoBar />
      <ProjectNotices />
    </>
  );
}

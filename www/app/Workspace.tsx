import type { Table } from "../state/document/store";
import { useProject } from "../state/project/status";
import { Sidebar } from "./Sidebar";
import { Stage } from "./Stage";

export default function Workspace({ table }: { table: Table | undefined }) {
  const project = useProject(({ opened }) => opened);
  return (
    table && (
      <main key={`${project} ${table.id}`} className="workspace">
        <Sidebar table={table} />
        <Stage table={table} />
      </main>
    )
  );
}

// The text equivalent of a figure: every line that is drawn, listed by variable.

import { type ReactNode, Suspense, useState } from "react";
import { Dialog } from "../ui/Dialog";
import { counted } from "../ui/numbers";
import type { Edge, LegendEntry } from "./edges";
import "./tables.css";

interface Props {
  title: string;
  names: string[];
  edges: Edge[];
  legend: LegendEntry[];
  /** The figures behind the drawing, which then stand for the listing. */
  tables?: ReactNode;
}

/** What the line's colour, dash or weight says, for any but a plain one. */
function meaningOf({ kind, note }: Edge, legend: LegendEntry[]): string | undefined {
  if (note || kind === "learned") return note;
  const entry = legend.find((one) => one.kind === kind);
  return entry?.meaning ?? entry?.label;
}

function Listing({ names, edges, legend }: Props) {
  const none = (): string[] => [];
  const rows = new Map(names.map((name) => [name, { from: none(), to: none(), open: none() }]));
  for (const edge of edges) {
    const meaning = meaningOf(edge, legend);
    const said = (name: string) => (meaning ? `${name} (${meaning})` : name);
    rows.get(edge.from)?.[edge.directed ? "to" : "open"].push(said(edge.to));
    rows.get(edge.to)?.[edge.directed ? "from" : "open"].push(said(edge.from));
  }
  const cell = (relatives: string[]) => (
    <td>{relatives.join(", ") || <span className="note">None</span>}</td>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div className="table-scroll network-text" tabIndex={0}>
      <table aria-label="Edges by variable">
        <thead>
          <tr>
            <th scope="col">Variable</th>
            <th scope="col">Arrows from</th>
            <th scope="col">Arrows to</th>
            <th scope="col">Undirected with</th>
          </tr>
        </thead>
        <tbody>
          {[...rows].map(([name, { from, to, open }]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {cell(from)}
              {cell(to)}
              {cell(open)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function NetworkText(props: Props) {
  const { title, names, edges, tables } = props;
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="link" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {tables ? "Read the weights" : "Read as text"}
      </button>
      {open && (
        <Dialog title="The network as text" onClose={() => setOpen(false)}>
          <p className="note">
            {title}: {counted(names.length, "variable")} and {counted(edges.length, "edge")}.
          </p>
          <Suspense>{tables || <Listing {...props} />}</Suspense>
        </Dialog>
      )}
    </>
  );
}

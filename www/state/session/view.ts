// Turning to a view, a table or a run, and what the user has done to the figure.

import type { Arc } from "../../engine/index";
import { runsOf } from "../document/runs";
import { useDocument } from "../document/store";
import { type DrawnAs, useSession } from "./store";

export function selectVariable(variable: string | null): void {
  useSession.setState({ variable, arc: null });
}

export function selectArc(arc: Arc | null): void {
  useSession.setState({ arc, variable: null });
}

export function showView(view: string): void {
  useSession.setState({ view });
}

export function drawAs(drawnAs: DrawnAs): void {
  useSession.setState({ drawnAs });
}

export function setPrinting(printing: boolean): void {
  useSession.setState({ printing });
}

export function setUnrolled(unrolled: boolean): void {
  useSession.setState({ unrolled, variable: null });
}

/** Shows a table with its search or its latest run, or the first screen for null. */
export function showTable(tableId: number | null): void {
  useSession.setState({
    tableId,
    networkId: null,
    typing: false,
    findingKind: "observed",
    runId: runsOf(useDocument.getState(), tableId).at(-1)?.id ?? null,
    watching: true,
    chosen: {},
    picks: {},
    overlay: null,
    variable: null,
    arc: null,
  });
}

export function showNetwork(networkId: number): void {
  showTable(null);
  useSession.setState({ networkId });
}

export function setTyping(typing: boolean): void {
  useSession.setState({ typing, arc: null });
}

export function showRun(runId: number | null): void {
  useSession.setState({ runId, watching: false, overlay: null, arc: null });
}

export function watchSearch(): void {
  useSession.setState({ watching: true, overlay: null });
}

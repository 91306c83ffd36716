// What the figure shows for the user's choices.

import type { LearnReport } from "../../../engine/index";
import type { Drawing } from "../../../network/edges";
import type { Families } from "../../../network/VariableCard";
import { counted } from "../../../ui/numbers";
import type { Trusted, TrustFigure } from "../check";
import { ownEss, shownPoint, shownSweep, stretchAt } from "../sweep";
import { formatEss, PROOFS, percent, variedIn } from "../words";
import { averagedDrawing, drawnPdag, listedArcs, priorDrawing, supportDrawing } from "./drawings";

export interface Scene {
  /** The one asked for, unless the report has nothing to draw it from. */
  mode: TrustFigure["mode"];
  drawing: Drawing;
  families: Families;
  /** Names it in saved files and on a variable's card. */
  subject: string;
  /** Stands beside the slider. */
  account: string;
}

function priorScene(trusted: Trusted, network: LearnReport, figure: TrustFigure): Scene | null {
  const [sweep, point] = [shownSweep(trusted, figure), shownPoint(trusted, figure)];
  const stretch = sweep && point && stretchAt(sweep, point.ess);
  if (!point || !stretch) return null;
  const own = `your ${variedIn(trusted.report.sweep).name} (${formatEss(ownEss(trusted) ?? 0)})`;
  const drawing = priorDrawing(network.pdag, stretch.pdag, own, listedArcs(trusted.report));
  const changes = Object.entries({ added: "added", removed: "removed", reversed: "redirected" })
    .map(([wanted, word]) => [drawing.edges.filter(({ kind }) => kind === wanted).length, word])
    .filter(([count]) => count !== 0)
    .map((change) => change.join(" "));
  const under = sweep === trusted.report.sweep ? "" : " under your order";
  return {
    mode: "prior",
    drawing,
    families: { rows: network.rows, arcs: point.arcs, pdag: stretch.pdag },
    subject: `the network at ${variedIn(trusted.report.sweep).name} ${formatEss(point.ess)}${under}`,
    account: `Network ${stretch.class}: ${counted(point.arcs.length, "arc")}, ${PROOFS[point.status]}${under}; ${changes.join(", ") || "no change"}.`,
  };
}

function averagedScene(
  { report: { strength, rows } }: Trusted,
  network: LearnReport,
  figure: TrustFigure,
): Scene | null {
  if (strength.replicates === 0) return null;
  const threshold = figure.threshold ?? strength.threshold;
  const drawing = averagedDrawing(strength, threshold, network.pdag);
  const unfit = strength.edges.filter((edge) => edge.strength >= threshold && !edge.arc).length;
  const turned = drawing.edges.filter(({ kind }) => kind === "reversed").length;
  const found = `${counted(drawing.edges.length, "edge")} in at least ${percent(threshold)} of ${counted(strength.replicates, "resample")}`;
  return {
    mode: "averaged",
    drawing,
    families: { rows, arcs: drawing.arcs, pdag: drawnPdag(drawing.edges) },
    subject: `the averaged network at ${threshold}`,
    account: `${[found, unfit > 0 && `${unfit} more had no direction that fits`, turned > 0 && `${turned} against the best network's arrow`].filter(Boolean).join("; ")}.`,
  };
}

export function sceneOf(trusted: Trusted, network: LearnReport, figure: TrustFigure): Scene {
  const asked =
    (figure.mode === "prior" && priorScene(trusted, network, figure)) ||
    (figure.mode === "averaged" && averagedScene(trusted, network, figure));
  return (
    asked || {
      mode: "support",
      drawing: supportDrawing(trusted.report, network.arcs),
      families: network,
      subject: "the checked network",
      account: "Move the slider to see the network under another prior.",
    }
  );
}

// What a feature gives the shell.

import type { ComponentType } from "react";
import type { SectionOf } from "../report/section";
import type { Table } from "../state/document/store";
import type { State } from "../state/session/store";

type Part = ComponentType<{ table: Table }>;

export interface View {
  /** Projects store it. */
  name: string;
  /** The view whose tab it shares. */
  under?: string;
  /** Beside the others of its tab, if that is not its name. */
  label?: string;
  Panel: Part;
  /** Takes the network's place, for a view that needs the room. */
  Wide?: Part;
  /** Leaves the network in place except while this holds. */
  wideWhen?: (state: State) => boolean;
  /** Widens the panel to about half the page, for charts that stand beside the network. */
  roomy?: boolean;
  /** Whether what is set here leads to a new run, so that the button belongs beneath it. */
  beforeLearning?: boolean;
  /** Whether it has nothing to show for a project that lacks its table. */
  needsTable?: boolean;
  /** Loads its part of the printed report. */
  section?: () => Promise<SectionOf>;
}

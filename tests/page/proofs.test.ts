// A search that goes on behind its run, with its messages played by the test.

import { expect, test, vi } from "vitest";
import { putResults } from "../../www/state/document/results";
import { provingBehind } from "../../www/state/session/proofs";
import { useStore } from "../../www/state/session/store";
import { showRun } from "../../www/state/session/view";
import { interrupted } from "../../www/storage/result";
import * as work from "./work";

vi.mock("../../www/engine/connection", async () =>
  (await import("./inProcess")).connectionInProcess(),
);

/** A run that is in use, and the means to go on with its search. */
async function settled() {
  await work.start(work.SITES);
  await work.learnQuickly();
  putResults(interrupted({ ...work.runs()[0], status: "running" }));
  const [run] = work.runs();
  const follower = provingBehind(work.table(), run.job);
  let end = (_report) => {};
  follower.takeOver(
    run,
    new Promise((resolve) => {
      end = resolve;
    }),
    new AbortController(),
  );
  await vi.waitFor(() => expect(useStore.getState().proofs).toHaveLength(1));
  const found = (gain: number, more = {}) => ({
    ...run.report,
    arcs: [],
    score: run.report.score + gain,
    ...more,
  });
  return {
    run,
    find: (gain: number) => follower.onProgress({ partial: found(gain), upperBound: null }),
    async prove(gain: number) {
      end(found(gain, { status: "optimal", upperBound: run.report.score + gain }));
      await vi.waitFor(() => expect(useStore.getState().proofs).toEqual([]));
    },
  };
}

const states = (base: number) =>
  work.runs().map(({ report }) => [Math.round(report.score - base), report.status]);

test("a proof marks the run, which keeps its own network among those that tie", async () => {
  const { run, prove } = await settled();
  await prove(0);
  expect(work.runs()).toMatchObject([
    { status: "finished", report: { status: "optimal", arcs: run.report.arcs } },
  ]);
});

test("a better network is a run of its own, and one that was shown never changes", async () => {
  const { run, find, prove } = await settled();
  find(1);
  find(2);
  expect(useStore.getState().runId).toBe(run.id);
  showRun(work.runs()[1].id);
  await prove(3);
  expect(states(run.report.score)).toEqual([
    [0, "stopped"],
    [2, "stopped"],
    [3, "optimal"],
  ]);
});

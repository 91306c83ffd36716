// window.dagsmith, the public interface.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import type { EngineError, Job, Report } from "../../www/engine/index";
import { addFileInput } from "../bench/targets/browser.mjs";
import { runNatively } from "../peers/native";
import { browserSite } from "./site";
import { fixture, tangledTable, ZOO } from "./tables";

const visit = browserSite();

const JOBS: Job[] = [
  { task: "inspect" },
  { task: "score", arcs: [["milk", "type"]], score: { name: "fnml" } },
  { task: "learn", algorithm: "ilp", maxParents: 2 },
  { task: "learn", algorithm: "astar", maxParents: 2, score: { name: "bic" } },
  { task: "learn", algorithm: "tabu", seed: 7 },
  { task: "learn", algorithm: "mmhc" },
  { task: "learn", algorithm: "chow-liu" },
  { task: "compare", folds: 3, strategies: [{ maxParents: 2 }, { algorithm: "mmhc" }] },
  { task: "trust", maxParents: 2, replicates: 20, ess: { from: 1, to: 9, points: 3, log: true } },
  { task: "fit", arcs: [["milk", "type"]] },
];

const untimed = (report: Report) =>
  JSON.parse(JSON.stringify(report), (key, value) => (key === "seconds" ? 0 : value));

describe.for([
  { isolated: true, build: "threads" },
  { isolated: false, build: "one thread" },
])("on $build", ({ isolated }) => {
  test("reports equal the native command's", async () => {
    const page = await visit({ isolated });
    const reports = await page.evaluate(
      ({ jobs, text }) => {
        const file = new File([text], "zoo.csv");
        return Promise.all(jobs.map((job) => window.dagsmith.run(job, file)));
      },
      { jobs: JOBS, text: readFileSync(ZOO, "utf8") },
    );
    expect(reports.map(untimed)).toEqual(JOBS.map((job) => untimed(runNatively(job, ZOO))));
  });

  test("aborted and overdue jobs resolve as stopped, and the next job works", async () => {
    const page = await visit({ isolated });
    const endings = await page.evaluate(
      async ([hard, easy]) => {
        const { run } = window.dagsmith;
        const file = new File([hard], "tangle.csv");
        const job = { task: "learn", algorithm: "order", work: 1e9, timeLimit: 3600 } as const;
        const [first, second] = [new AbortController(), new AbortController()];
        const started = Promise.withResolvers();
        const running = run(job, file, { signal: first.signal, onProgress: started.resolve });
        const queued = run(job, file, { signal: second.signal });
        await started.promise;
        // The queued job must not wait for the one in front of it, which would take an hour.
        second.abort();
        await queued;
        first.abort();
        const reports = [
          await running,
          await queued,
          await run(job, file, { signal: AbortSignal.abort() }),
          await run({ ...job, timeLimit: 0.2 }, file),
          await run({ task: "learn" }, new File([easy], "chain.csv")),
        ];
        return reports.map(({ status, stoppedBy }) => [status, stoppedBy]);
      },
      [tangledTable(60), fixture("chain.csv")] as const,
    );
    expect(endings).toEqual([
      ["stopped", "user"],
      ["stopped", "user"],
      ["stopped", "user"],
      ["stopped", "time"],
      ["optimal", null],
    ]);
  });
});

test("an unknown field is refused by name, with a code", async () => {
  const page = await visit();
  const refusal = await page.evaluate((text) => {
    const job = { task: "learn", maxParnets: 2 } as const;
    return window.dagsmith.run(job, new File([text], "chain.csv")).catch((error: EngineError) => ({
      isError: error instanceof Error,
      code: error.code,
      message: error.message,
    }));
  }, fixture("chain.csv"));
  expect(refusal).toEqual({
    isError: true,
    code: "invalid-job",
    message: expect.stringContaining("maxParnets"),
  });
});

test("a file of several chunks is read whole, and one that has gone is refused", async () => {
  const folder = mkdtempSync(join(tmpdir(), "dagsmith-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "long.csv");
  const rows = Array.from({ length: 900_000 }, (_, row) => `v${row % 7},w${row % 11},x${row % 3}`);
  writeFileSync(path, `a,b,c\n${rows.join("\n")}`);
  const page = await visit();
  const input = await addFileInput(page, path);
  const job: Job = { task: "score", arcs: [["a", "b"]] };
  const run = () =>
    input.evaluate(
      ({ files }, job) => window.dagsmith.run(job, files[0]).catch(({ code }) => code),
      job,
    );

  expect(untimed(await run())).toEqual(untimed(runNatively(job, path)));
  await input.setInputFiles([]);
  await input.setInputFiles(path);
  rmSync(path);
  expect(await run()).toBe("unreadable-file");
});

test("an infinite limit is no limit, and any other infinite field is refused", async () => {
  const page = await visit();
  const [limit, refusal] = await page.evaluate(async (text) => {
    const run = (more) =>
      window.dagsmith.run({ task: "learn", ...more }, new File([text], "a.csv"));
    return [
      (await run({ timeLimit: Infinity, algorithm: "ilp" })).settings.timeLimit,
      await run({ score: { ess: Infinity } }).catch(({ message }) => message),
    ];
  }, fixture("chain.csv"));
  expect(limit).toBe(Number.MAX_SAFE_INTEGER);
  expect(refusal).toContain("`ess`");
});

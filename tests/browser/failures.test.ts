// Bad input and a broken engine are explained, and cost the user nothing.

import { readFileSync } from "node:fs";
import type { BrowserContext, Page } from "playwright-core";
import { expect, test } from "vitest";
import { browserSite, button, learn, openTable, result } from "./site";
import { fixture } from "./tables";

const visit = browserSite();

function problem(page: Page) {
  return expect.poll(() => page.getByRole("alert").textContent());
}

function rewritingWorker(rewrite: (script: string) => string) {
  return (context: BrowserContext) =>
    context.route(/threads\.worker/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: rewrite(await response.text()) });
    });
}

async function withOneRun(page: Page): Promise<Page> {
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await learn(page);
  return page;
}

async function checkStillWorks(page: Page): Promise<void> {
  await learn(page);
  expect(await page.locator(".run").count()).toBe(2);
  expect((await result(page)).headline).toMatch(/^Proved best/);
  expect(await page.getByRole("alert").count()).toBe(0);
}

test("bad files and settings are named, and earlier runs stay", async () => {
  const page = await withOneRun(await visit());
  await openTable(page, "a.csv", "");
  await problem(page).toMatch(/a\.csv.*empty/);
  await openTable(page, "b.csv", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0xff, 0]));
  await problem(page).toMatch(/b\.csv.*(binary|not text)/);
  await openTable(page, "c.csv", "x,y\n1,2\n1,2,3\n");
  await problem(page).toMatch(/c\.csv.*line 3/i);

  await page.getByLabel("Prior (ESS)").fill("0");
  await button(page, "Learn network").click();
  await problem(page).toMatch(/\bess\b|equivalent sample size/i);
  await page.getByLabel("Prior (ESS)").fill("1");
  await page.getByLabel("Parent limit").fill("-1");
  await button(page, "Learn network").click();
  await problem(page).toMatch(/The parent limit must be a whole number/);
  await page.getByLabel("Parent limit").fill("2");
  await checkStillWorks(page);
});

test("a crashed worker is reported and replaced", async () => {
  const page = await withOneRun(await visit({ isolated: false }));
  const worker = page.workers().find((candidate) => candidate.url().includes("single.worker"));
  await worker?.evaluate(() => {
    self.onmessage = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await button(page, "Learn network").click();
  await problem(page).toMatch(/stopped unexpectedly.*has been restarted/);
  await checkStillWorks(page);
});

test.for([true, false])(
  "a workbook that trips its reader is called damaged (threads: %s)",
  async (isolated) => {
    const page = await withOneRun(await visit({ isolated, traps: true }));
    const workbook = readFileSync("tests/fixtures/workbooks/walks.xls");
    // Empties the record that says when dates begin.
    workbook[workbook.indexOf(Buffer.from([0x22, 0, 2, 0])) + 2] = 0;
    const replaced = page.waitForEvent("worker", (next) => /(threads|single)\./.test(next.url()));
    await openTable(page, "walks.xls", workbook);
    await problem(page).toMatch(/walks\.xls.*may be damaged/);
    await replaced;
    await checkStillWorks(page);
  },
);

// Growth under running threads is what makes Chromium trap, about once in some hundreds of starts.
test("the shared memory does not grow during the start and an ordinary job", async () => {
  const spy = `WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(limits) { super(limits); self.memory = this; }
  };
  self.Worker = class extends Worker {
    constructor(...args) { super(...args); self.sizeAtSpawn ??= memory.buffer.byteLength; }
  };`;
  const page = await visit({
    prepare: rewritingWorker((script) => spy + script),
  });
  await withOneRun(page);
  const worker = page.workers().find((candidate) => candidate.url().includes("threads.worker"));
  expect(await worker?.evaluate("memory.buffer.byteLength - sizeAtSpawn")).toBe(0);
});

test("exhausted memory is reported, and the next job works", async () => {
  const page = await visit({
    traps: true,
    // Gives the engine 32 MB (512 pages) in place of 4 GB.
    prepare: rewritingWorker((script) => script.replace(/maximum:\d+/, "maximum:512")),
  });
  await withOneRun(page);
  await page.evaluate(() => {
    // These 20 MB fit, but not together with the table that is parsed from them.
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(["a,b,c,d,e,f\n", "1,2,3,4,5,6\n".repeat(1_700_000)], "large.csv"),
    );
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await problem(page).toMatch(/memory/);
  await checkStillWorks(page);
});

test("one thread takes over when the threaded build cannot start", async () => {
  const page = await visit({
    prepare: (context) => context.route(/threads\.worker/, (route) => route.abort()),
  });
  expect(await page.evaluate(() => window.dagsmith.threads)).toBe(1);
  await checkStillWorks(await withOneRun(page));
});

// Long work holds up nothing quick, can be stopped from anywhere, and survives the page.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectHeadline } from "./networks";
import { crashTab, drawn, parsed, reload, saveProject, stored } from "./projects";
import {
  browserSite,
  button,
  download,
  edges,
  learn,
  learnEndlessly,
  openTable,
  options,
  renameOrRemove,
  result,
  showView,
} from "./site";
import { fixture, tangledTable } from "./tables";

const visit = browserSite();

const stops = (page: Page) => page.getByRole("button", { name: /^Stop/ });

async function withTangle(page: Page): Promise<Page> {
  await openTable(page, "tangle.csv", tangledTable(60));
  await page.getByText("More settings").click();
  await page.getByLabel("Time limit").fill("3600");
  return page;
}

/** Starts a search that would take an hour, and waits for a network with arcs. */
async function search(page: Page): Promise<void> {
  await learnEndlessly(page);
  await button(page, "Stop").waitFor();
  await page.locator(".edge").first().waitFor({ state: "attached" });
}

test.for([true, false])("quick work goes on beside a search (threads: %s)", async (isolated) => {
  const page = await withTangle(await visit({ isolated }));
  await learn(page, "chow-liu");
  await search(page);

  await showView(page, "Ask");
  await page.getByRole("region", { name: "Variable in view" }).getByRole("button").last().click();
  await expectHeadline(page, "Given v0 = 1");
  await showView(page, "Learn");
  await page.locator(".run-summary").click();
  await button(page, "Export").click();
  expect(String(await download(page, "Save the file"))).toContain("variable v59");
  await page.keyboard.press("Escape");
  await button(page, "Show the search in progress").click();
  await button(page, "Stop").waitFor();
  await showView(page, "Data");
  await page.getByLabel("Use v49").click();
  await page.getByText("59 of 60 columns").waitFor();
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await page.getByText("chain.csv is ready").waitFor();

  await button(page, "Stop learning").click();
  await stops(page).waitFor({ state: "detached" });
  await page.getByLabel("Table in view").selectOption("tangle.csv");
  await page.getByText("You stopped it.").waitFor();
  await page.getByText("You have changed the data since this run.").waitFor();
  expect(await page.locator(".node").count()).toBe(60);
});

test("every view has one Stop for running work, and waiting work leaves the queue at once", async () => {
  const page = await withTangle(await visit());
  await search(page);
  for (const view of await page.getByRole("tab").allTextContents()) {
    await showView(page, view);
    await page.locator("[role=tabpanel] > *").first().waitFor();
    await expect.poll(() => stops(page).count(), { message: view }).toBe(1);
  }
  await showView(page, "Trust");
  await button(page, "Check every edge").click();
  await page.getByText("Waiting for the run to end").waitFor();
  await page.getByLabel("Table in view").selectOption("Examples…");
  await button(page, "Stop checking").click();
  await button(page, "Stop checking").waitFor({ state: "detached" });

  await page.evaluate(() => {
    location.hash = "#lesson=recovery&step=2";
  });
  await page.getByRole("heading", { name: /^From 50 rows/ }).waitFor();
  await page.setViewportSize({ width: 360, height: 640 });
  await page.mouse.wheel(0, 2000);
  const { y = -1 } = (await button(page, "Stop learning").boundingBox()) ?? {};
  expect(y > 0 && y < 640).toBe(true);
  await button(page, "Stop learning").click();
  await stops(page).waitFor({ state: "detached" });
  const { results } = parsed(await saveProject(page));
  expect(results.map(({ kind, status }) => [kind, status])).toEqual([["run", "stopped"]]);
});

async function expectInterrupted(page: Page): Promise<void> {
  await page.getByText("It was interrupted.").waitFor();
  await drawn(page);
  expect((await result(page)).headline).toMatch(/^Best found in /);
  expect(await page.locator(".run").textContent()).toMatch(/Stopped · \d+ arcs/);
  expect(await edges(page)).not.toEqual([]);
  expect(await stops(page).count()).toBe(0);
  expect(String(await download(page, "Report"))).toMatch(/was stopped after .* without a proof/);
}

test.for(["reload", "crash"])("a %s keeps the best network so far, as stopped", async (end) => {
  let page = await withTangle(await visit());
  await search(page);
  await expect.poll(() => stored(page)).toMatch(/"arcs\\":\[\[/);
  if (end === "crash") page = await crashTab(page);
  else await reload(page);
  await expectInterrupted(page);
});

test("so does a crash of the engine", async () => {
  const page = await withTangle(
    await visit({
      isolated: false,
      prepare: (context) =>
        context.addInitScript(() => {
          window.Worker = class extends Worker {
            constructor(address: URL, options: WorkerOptions) {
              super(address, options);
              if (!String(address).includes("single.worker")) return;
              const trap = new ErrorEvent("error", { message: "unreachable" });
              addEventListener("trap", () => this.dispatchEvent(trap));
            }
          };
        }),
    }),
  );
  await search(page);
  await page.evaluate(() => dispatchEvent(new Event("trap")));
  expect(await page.getByRole("alert").textContent()).toMatch(/stopped unexpectedly/);
  await expectInterrupted(page);
});

test("a running comparison leaves the finished one whole, and a reload keeps both", async () => {
  const page = await withTangle(await visit());
  const list = "Comparison in view";
  const findings = () => page.locator(".question").allTextContents();
  await showView(page, "Compare");
  await page.getByText("Strategies and folds").click();
  await page.getByLabel("Folds", { exact: true }).fill("2");
  await page.getByLabel("Draw a learning curve").uncheck();
  await page.getByLabel("Limit per run").fill("0.1");
  await button(page, "Compare strategies").click();
  await expect.poll(() => options(page, list)).toEqual(["Comparison 1: 8 strategies"]);
  const first = await findings();

  await page.getByLabel("Limit per run").fill("3600");
  await page.getByLabel("Overall budget").fill("");
  await button(page, "Compare strategies").click();
  await expect.poll(() => options(page, list)).toContain("Comparison 2: 8 strategies (running)");
  await renameOrRemove(page, "comparison 2", "slow");
  await page.getByLabel(list).selectOption("1");
  expect(await findings()).toEqual(first);
  await expect.poll(() => stored(page)).toContain("slow");
  await page.reload();
  await expect
    .poll(() => options(page, list))
    .toEqual(["Comparison 2: slow (stopped)", "Comparison 1: 8 strategies"]);
  await page.getByLabel(list).selectOption("2");
  await page.getByText("The comparison was interrupted").waitFor();
});

test("removing a check or a table ends the work on it, and Undo has what was found", async () => {
  const page = await withTangle(await visit());
  await showView(page, "Trust");
  await button(page, "Check every edge").click();
  await renameOrRemove(page, "check 1");
  await stops(page).waitFor({ state: "detached" });
  await page.getByText("How far can each edge be trusted?").waitFor();
  await button(page, "Undo removing check 1").click();
  await page.getByText("The check was interrupted.").waitFor();

  await showView(page, "Learn");
  await search(page);
  await renameOrRemove(page, "this table");
  await stops(page).waitFor({ state: "detached" });
  await button(page, "Undo removing tangle.csv").click();
  await expectInterrupted(page);
});

test("Stop during reading ends the worker that reads", async () => {
  const page = await visit();
  const reader = page.workers().find((worker) => worker.url().includes("threads.worker"));
  // A reading that would never end.
  await reader?.evaluate(() => Object.assign(self, { onmessage: null }) && null);
  const ended = reader?.waitForEvent("close");
  await openTable(page, "never.csv", fixture("chain.csv"));
  await button(page, "Stop reading").click();
  await ended;
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await learn(page);
  expect(await page.getByRole("alert").count()).toBe(0);
});

test.for([true, false])(
  "a proof holds nobody up, and gives way (threads: %s)",
  async (isolated) => {
    const page = await withTangle(await visit({ isolated }));
    await learn(page, "exact");
    await expectHeadline(page, "The best network found, not yet proved best");
    const first = await edges(page);
    await learn(page, "chow-liu");
    await page.locator(".run", { hasText: "Being proved" }).locator(".run-summary").click();
    await page.getByText("The proof goes on").waitFor();
    await button(page, "End the proof").click();
    await page.getByText("Being proved").waitFor({ state: "detached" });
    await page.locator(".run-summary").last().click();
    await expect.poll(() => edges(page)).toEqual(first);
    expect(await page.getByRole("alert").count()).toBe(0);
  },
);

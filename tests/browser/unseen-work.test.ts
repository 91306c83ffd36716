// Work that nobody pressed a button for is seen, can be stopped, and holds nothing up.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { browserSite, button, learn, showView } from "./site";

const visit = browserSite();

/** Makes every answer's intervals endless. */
function endlessIntervals(): void {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    const { job } = message;
    if (job?.task === "query" && job.replicates) job.replicates = 100_000;
    return postMessage.call(this, message, ...rest);
  };
}

async function askingPenguins(isolated: boolean): Promise<Page> {
  const page = await visit({ isolated, prepare: (own) => own.addInitScript(endlessIntervals) });
  await button(page, "Penguins").click();
  await learn(page);
  await showView(page, "Ask");
  return page;
}

async function observe(page: Page, species: string): Promise<void> {
  await page.getByRole("button", { name: `Species: ${species}` }).click();
  await page.getByRole("heading", { name: `Given Species = ${species}` }).waitFor();
}

const stopping = (page: Page) => button(page, "Stop computing");

test.for([true, false])(
  "intervals hold up neither an effect nor learning (threads: %s)",
  async (isolated) => {
    const page = await askingPenguins(isolated);
    for (const state of ["Adelie", "Chinstrap", "Gentoo", "Adelie", "Chinstrap"]) {
      await observe(page, state);
      await page.getByText("Working out the intervals").waitFor();
    }
    await button(page, "Effect").click();
    await stopping(page).waitFor({ state: "detached" });
    await page.getByLabel("Cause", { exact: true }).selectOption({ label: "Sex" });
    await page.getByLabel("Outcome", { exact: true }).selectOption({ label: "Body Mass (g)" });
    await button(page, "Estimate the effect").click();
    await page.getByText("This is an effect only if").waitFor();
    await showView(page, "Learn");
    await learn(page, "tabu");
    expect(await stopping(page).count()).toBe(0);
  },
);

test("intervals can be stopped, and the answer stays", async () => {
  const page = await askingPenguins(true);
  await observe(page, "Gentoo");
  await page.getByText("Working out the intervals").waitFor();
  await stopping(page).click();
  await stopping(page).waitFor({ state: "detached" });
  expect(await page.getByRole("alert").count()).toBe(0);
  await observe(page, "Adelie");
});

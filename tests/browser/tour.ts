// A walk through the page's own list of views, so that a new view is covered without a new test.

import type { Page } from "playwright-core";
import { expect } from "vitest";
import { VIEWS } from "../../www/app/views";
import { button, download, learn, showView } from "./site";

async function settle(page: Page): Promise<void> {
  // Jobs run in order, so this returns once those before it have.
  await page.evaluate(() => window.dagsmith.freshSeed());
  await expect.poll(() => page.getByRole("button", { name: /^Stop/ }).count()).toBe(0);
}

/** Gives each list of the open view that is still empty a choice of its own, and presses its main button. */
export async function startInView(page: Page): Promise<void> {
  const panel = page.getByRole("tabpanel").first();
  for (const [place, list] of (
    await panel.locator("form.job-start select:visible").all()
  ).entries()) {
    if ((await list.evaluate((own) => own.selectedIndex)) === 0)
      await list.selectOption({ index: place + 1 });
  }
  const main = panel.locator("button.primary:visible:not(:disabled, [aria-disabled=true])");
  if ((await main.count()) > 0) await main.first().click();
  await settle(page);
}

/** Also saves each figure and table that it gives. */
export async function workInView(page: Page): Promise<void> {
  await startInView(page);
  const panel = page.getByRole("tabpanel").first();
  for (const save of await panel.locator("button[aria-label^='Save ']:visible").all()) {
    // Chromium drops downloads that come faster than ten in a second.
    await page.waitForTimeout(100);
    await Promise.all([page.waitForEvent("download"), save.dispatchEvent("click")]);
  }
}

/** With a table open: learns a network, saves its picture, and opens each view. */
export async function tour(
  page: Page,
  inEachView?: (page: Page, name: string) => Promise<void>,
): Promise<void> {
  await learn(page);
  const picture = page.getByRole("button", { name: /^Save .+ as PNG$/ }).first();
  const png = await download(page, String(await picture.getAttribute("aria-label")));
  expect(png.toString("latin1", 1, 4)).toBe("PNG");

  for (const { name, under = name, label = name } of VIEWS) {
    await showView(page, under);
    if (VIEWS.some((other) => other.under === under)) await button(page, label).click();
    await page.locator("[role=tabpanel] > :not(.sub-views)").first().waitFor();
    await settle(page);
    await inEachView?.(page, name);
    expect(await page.getByRole("alert").allTextContents()).toEqual([]);
  }
}

/** Opens a workbook, which needs the readers' own module. */
export async function openWorkbook(page: Page): Promise<void> {
  await page.getByLabel("Open a table").setInputFiles("tests/fixtures/workbooks/walks.xlsx");
  await page.getByRole("heading", { name: "walks.xlsx is ready" }).waitFor();
}

/** Opens each example of the first screen in turn, and returns there. */
export async function openEveryExample(page: Page): Promise<void> {
  const examples = await page.locator(".examples button").all();
  expect(examples.length).toBeGreaterThanOrEqual(4);
  for (const example of examples) {
    await example.click();
    await page.locator(".workspace").waitFor();
    await page.getByLabel("Table in view").selectOption({ label: "Examples…" });
  }
}

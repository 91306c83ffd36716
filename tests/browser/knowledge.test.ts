// Telling the search what is already known.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  addRule,
  browserSite,
  button,
  checked,
  edges,
  learn,
  openTable,
  result,
  showView,
} from "./site";

const visit = browserSite();

/** b copies a, and c copies b, each nine times in ten. */
const CHAIN = [
  "a,b,c",
  ...Array.from({ length: 200 }, (_, row) => {
    const a = Math.floor(row / 100);
    const b = row % 10 === 0 ? 1 - a : a;
    return [a, b, row % 100 < 10 ? 1 - b : b].join(",");
  }),
].join("\n");

async function openChain(): Promise<Page> {
  const page = await visit();
  await openTable(page, "chain.csv", CHAIN);
  return page;
}

const place = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const notices = (page: Page) =>
  expect.poll(() => page.getByRole("status", { name: "Notices" }).textContent());

test("tiers, set by dragging, by key and by picking, direct what the data cannot", async () => {
  const page = await openChain();
  await showView(page, "Knowledge");
  await button(page, "c").dragTo(place(page, "New tier"));
  await button(page, "b").press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await button(page, "a").click();
  await place(page, "New tier").getByRole("button", { name: "Move here" }).click();
  expect(await page.locator(".tier .chips").allTextContents()).toEqual(["", "c", "b", "a", ""]);

  await showView(page, "Learn");
  await learn(page);
  expect((await result(page)).headline).toMatch(/^Proved best.*obey your rules/);
  expect(await edges(page)).toEqual(["b → a", "c → b"]);
  expect(await page.locator(".edge[data-kind=known] polygon").count()).toBe(2);
});

test("an arrow that cannot be is forbidden from its card", async () => {
  const page = await openChain();
  await learn(page);
  await checked(page);
  const box = await page.locator(".edge-target", { hasText: /a – b|b – a/ }).boundingBox();
  if (!box) throw new Error("the arc is not shown");
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await page
    .getByRole("group", { name: "b → a" })
    .getByRole("button", { name: "This cannot be" })
    .click();
  await page.getByText("You have changed your knowledge since this run.").waitFor();
  await button(page, "Learn again").click();
  await expect.poll(() => edges(page)).toEqual(["a → b", "b → c"]);
});

test("a conflict is named at once, and rules follow renamed and excluded columns", async () => {
  const page = await openChain();
  await showView(page, "Knowledge");
  await addRule(page, "Require", "a", "b");
  await addRule(page, "Require", "b", "c");
  await addRule(page, "Require", "c", "a");
  await notices(page).toContain("form a cycle");

  await showView(page, "Data");
  await button(page, "a").click();
  await page.getByLabel("Name", { exact: true }).fill("first");
  await page.keyboard.press("Enter");
  await notices(page).toMatch(/cycle.*first/);
  await page.getByLabel("Use c").click();
  await notices(page).toBe("Removed 2 rules about columns that are no longer in use.");
  await showView(page, "Learn");
  await learn(page);
  expect(await edges(page)).toEqual(["first → b"]);
});

test("a method's own options are shown for it alone, and reach the engine", async () => {
  const page = await openChain();
  await page.getByText("More settings").click();
  expect(await page.getByLabel("Restarts").count()).toBe(0);
  await page.getByLabel("Method").selectOption("mmhc");
  await page.getByLabel("Restarts").fill("2");
  await page.getByLabel("Test level").fill("7");
  await button(page, "Learn network").click();
  await expect
    .poll(() => page.getByRole("alert").textContent())
    .toContain("significance level must be between 0 and 1");
  await learn(page, "order");
  expect(await page.getByLabel("Effort").isVisible()).toBe(true);
  expect(await page.getByLabel("Test level").count()).toBe(0);
});

test("an overlay and the baseline show a required arc as what it is", async () => {
  const page = await openChain();
  await learn(page);
  await showView(page, "Knowledge");
  await addRule(page, "Require", "a", "b");
  await showView(page, "Learn");
  await learn(page);
  await button(page, "Overlay run 1").click();
  await expect.poll(async () => (await result(page)).headline).toContain("are equivalent");
  expect(await edges(page)).toEqual(["a → b", "b → c"]);
  await learn(page, "empty");
  expect(await edges(page)).toEqual(["a → b"]);
  expect(await page.getByRole("region", { name: "Result" }).textContent()).not.toMatch(/no arcs/i);
});

// Effects: the question before one, a person's own network, and hidden causes.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { clinicTable, hiddenCauseTable, TRUE_EFFECT } from "./clinic";
import { browserSite, button, download, edges, learn, openTable, showView } from "./site";

const visit = browserSite();

const answer = async (page: Page) => String(await page.locator(".answer").first().textContent());

async function ask(page: Page, cause: string, outcome: string): Promise<void> {
  await showView(page, "Ask");
  await button(page, "Effect").click();
  await page.getByLabel("Cause", { exact: true }).selectOption(cause);
  await page.getByLabel("Outcome", { exact: true }).selectOption(outcome);
}

async function estimate(page: Page, number = 1): Promise<void> {
  await button(page, "Estimate the effect").click();
  await page
    .locator("option:checked", { hasText: new RegExp(`^Effect ${number}: [^(]+$`) })
    .waitFor({ state: "attached" });
}

async function holdsTruth(page: Page): Promise<boolean> {
  const [, low, high] =
    (await answer(page)).replaceAll("−", "-").match(/interval (\S+) to (\S+)\)/) ?? [];
  return Number(low) < 100 * TRUE_EFFECT && 100 * TRUE_EFFECT < Number(high);
}

async function draw(page: Page, ...arcs: [string, string][]): Promise<void> {
  for (const [from, to] of arcs) {
    await page.locator(".network[aria-busy=false]").waitFor();
    await button(page, from).click();
    await button(page, to).click();
    await expect.poll(() => edges(page)).toContain(`${from} → ${to}`);
  }
}

test("a drawn DAG fails its test, is mended, and gives the effect in a report", async () => {
  const page = await visit();
  await openTable(page, "clinic.csv", clinicTable());
  await button(page, "Draw by hand").click();
  await draw(page, ["severe", "died"], ["treated", "died"]);
  await button(page, "Keep as a run").click();
  await page.getByText("The rows go against the one independence").waitFor();
  expect(await page.locator(".edge[data-kind=refused]").textContent()).toMatch(
    /severe.*treated|treated.*severe/,
  );
  await ask(page, "treated", "died");
  await estimate(page);
  // A cause of the outcome is adjusted for in any case, so the missing arrow does no harm here.
  expect(await answer(page)).toContain("adjusted for severe");

  await showView(page, "Learn");
  await button(page, "Edit").click();
  await draw(page, ["severe", "treated"], ["age", "severe"]);
  await button(page, "Keep as a run").click();
  await page.getByText("The rows do not go against the 2 independences").waitFor();
  await ask(page, "treated", "died");
  await page.getByText("it is enough to adjust for severe.").waitFor();
  await estimate(page, 2);
  expect(await holdsTruth(page)).toBe(true);

  const report = String(await download(page, "Report"));
  for (const text of [
    "The rows go against",
    "The rows do not go against",
    "whose arrows were taken as given",
    "E-value",
    "Risk ratio",
  ])
    expect(report).toContain(text);
});

test("the answer to what came before becomes tiers, and a set of one's own is checked", async () => {
  const page = await visit();
  await openTable(page, "clinic.csv", clinicTable());
  await ask(page, "treated", "died");
  await page
    .getByRole("group", { name: "What was measured before treated?" })
    .getByRole("button", { name: "All" })
    .click();
  await page.getByLabel("Also within each group of").selectOption("age");
  await estimate(page);
  expect(await holdsTruth(page)).toBe(true);
  await page.getByText("age: young").waitFor();

  await showView(page, "Learn");
  await learn(page);
  await expect.poll(() => page.locator(".band").count()).toBe(3);
  await ask(page, "severe", "died");
  await button(page, "Adjust for…").click();
  await page
    .getByRole("group", { name: "Adjust for" })
    .getByRole("button", { name: "treated" })
    .click();
  await estimate(page, 2);
  await page.getByText("The network takes treated for a mediator.").waitFor();
});

test("dagitty's text with an unmeasured confounder gives no effect", async () => {
  const page = await visit();
  await openTable(page, "clinic.csv", clinicTable());
  await button(page, "Import arcs").click();
  await page
    .getByLabel("Arcs", { exact: true })
    .fill("dag { frailty [latent] frailty -> { treated died } treated -> died }");
  await button(page, "Make a run").click();
  await expect
    .poll(() => edges(page))
    .toEqual(["frailty → died", "frailty → treated", "treated → died"]);
  await ask(page, "treated", "died");
  await estimate(page);
  expect(await answer(page)).toMatch(/^The table cannot tell this effect/);
});

test("one switch allows for hidden causes, and Effect says what that leaves open", async () => {
  const page = await visit();
  await openTable(page, "hidden.csv", hiddenCauseTable());
  await page.getByLabel("Allow for hidden causes").check();
  await learn(page);
  expect((await edges(page)).join()).toMatch(/coffee ↔ cancer|cancer ↔ coffee/);
  await page.getByText("A causes B, or they share a hidden cause").waitFor();
  await ask(page, "shifts", "coffee");
  await estimate(page);
  await page.getByText("The data cannot rule out a hidden common cause").waitFor();
  expect(String(await download(page, "Report"))).toContain("Zhang, J.");
});

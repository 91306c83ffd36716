// A network made from nothing.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { browserSite, button, download, edges, enter } from "./site";

const visit = browserSite();

const chance = (page: Page, state: string) => button(page, state).getAttribute("aria-description");
const choose = (page: Page, name: string, label: string) =>
  page.getByLabel(name, { exact: true }).selectOption({ label });

async function name(page: Page, before: string, after: string): Promise<void> {
  await expect.poll(() => page.getByLabel("Name", { exact: true }).inputValue()).toBe(before);
  await enter(page, "Name", after);
  await button(page, after).waitFor();
}

test("three variables are drawn, show explaining away, and travel in a project and a link", async () => {
  const page = await visit({
    prepare: (context) => context.grantPermissions(["clipboard-read", "clipboard-write"]),
  });
  await button(page, "draw one").click();
  await name(page, "Variable 1", "rain");
  await enter(page, "P(rain = yes)", "0.2");
  await button(page, "Add a variable").click();
  await name(page, "Variable 2", "sprinkler");
  await button(page, "Add a variable").click();
  await name(page, "Variable 3", "wet <lawn>");
  await button(page, "Draw arcs").click();
  await button(page, "rain").click();
  await button(page, "wet <lawn>").click();
  await expect.poll(() => edges(page)).toEqual(["rain → wet <lawn>"]);
  await button(page, "wet <lawn>").click();
  await button(page, "rain").click();
  await page.getByRole("alert").getByText("cycle").waitFor();
  await button(page, "Select").click();
  await button(page, "wet <lawn>").click();
  await choose(page, "Add a parent", "sprinkler");

  const row = (rain: string, sprinkler: string, state = "yes") =>
    `P(wet <lawn> = ${state} | rain = ${rain}, sprinkler = ${sprinkler})`;
  await enter(page, row("yes", "yes"), "1");
  await enter(page, row("yes", "no"), "1");
  await enter(page, row("no", "no"), "0");
  await enter(page, row("no", "yes"), "3");
  await enter(page, row("no", "yes", "no"), "1");
  await page.getByRole("status").getByText("sum to 4").waitFor();
  await button(page, "Normalise").click();
  await button(page, "Ask").click();

  // By Bayes' rule: 0.2 / (0.2 + 0.8 × 0.5 × 0.75), and then 0.2 / (0.2 + 0.8 × 0.75).
  await button(page, "wet <lawn>: yes").click();
  await expect.poll(() => chance(page, "rain: yes")).toBe("40.0%");
  await button(page, "sprinkler: yes").click();
  await expect.poll(() => chance(page, "rain: yes")).toBe("25.0%");

  await page.getByText("Are two variables independent?").click();
  await choose(page, "One variable", "rain");
  await choose(page, "The other", "sprinkler");
  await page.getByText("they are d-separated").waitFor();
  await choose(page, "Given", "wet <lawn>");
  await page.getByText("open path rain → wet <lawn> ← sprinkler").waitFor();
  await expect.poll(() => page.locator(".edge[data-kind=added]").count()).toBe(2);

  await page.getByText("Share it as a link").click();
  await button(page, "Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await button(page, "Project").click();
  const buffer = await download(page, "Save the project");

  const other = await visit();
  await other
    .getByLabel("Open a table")
    .setInputFiles({ name: "lawn.dagsmith", mimeType: "application/json", buffer });
  await expect.poll(() => chance(other, "rain: yes")).toBe("25.0%");
  await button(other, "Edit").click();
  expect(await other.getByLabel("P(rain = no)").inputValue()).toBe("0.8");

  await other.goto(new URL(new URL(link).hash, other.url()).href);
  await expect.poll(() => chance(other, "wet <lawn>: yes")).toBe("50.0%");
  await other.goto(new URL(new URL(link).hash.slice(0, 90), other.url()).href);
  await other.getByRole("alert").getByText("cut short").waitFor();
});

test("typing and clicking straight on from a box loses nothing", async () => {
  const page = await visit();
  await button(page, "draw one").click();
  const box = (label: string) => page.getByLabel(label, { exact: true });
  await box("P(Variable 1 = yes)").fill("0.35");
  await page.keyboard.press("Tab");
  await expect.poll(() => box("P(Variable 1 = no)").inputValue()).toBe("0.65");
  await page.keyboard.type("0.65");
  expect(await box("P(Variable 1 = no)").inputValue()).toBe("0.65");

  await box("Name").fill("rain");
  await button(page, "Add a state").click();
  await expect.poll(() => page.getByLabel(/^P\(rain = /).count()).toBe(3);
  expect(await box("P(rain = no)").inputValue()).toBe("0.65");
});

test("an opened network is edited as a copy, and a change can be undone", async () => {
  const page = await visit();
  await button(page, "Asia network").click();
  await button(page, "Edit a copy").click();
  await button(page, "Add a variable").waitFor();
  await choose(page, "Variable", "either");
  await button(page, "Remove this variable").click();
  await expect.poll(async () => (await edges(page)).length).toBe(4);
  await button(page, "Undo").click();
  await choose(page, "Variable", "smoke");
  await enter(page, "P(smoke = yes)", "1");
  await button(page, "Ask").click();
  await expect.poll(() => chance(page, "lung: yes")).toBe("10.0%");
  await page.getByLabel("Table in view").selectOption({ label: "Asia network" });
  await expect.poll(() => chance(page, "lung: yes")).toBe("5.5%");
});

// Every view and dialog, checked by axe in the light and the dark theme.

import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openProject, request, saveProject } from "./projects";
import { browserSite, button, download, learn, learnEndlessly, openTable, showView } from "./site";
import { link, open } from "./slides";
import { fixture, tangledTable } from "./tables";
import { startInView, tour } from "./tour";

declare global {
  interface Window {
    axe: typeof axe;
  }
}

const visit = browserSite();

const visitWithAxe = () => visit({ prepare: (context) => context.addInitScript(axe.source) });

const drawn = (page: Page) =>
  page.locator(".network[aria-busy=false] [data-handle]").first().waitFor();

/** Only contrast depends on the theme, so the dark one is checked for that alone. */
async function faults(page: Page, colorScheme: "dark" | "light"): Promise<string[]> {
  await page.emulateMedia({ colorScheme });
  return page.evaluate(async (dark) => {
    const { violations } = await window.axe.run({
      resultTypes: ["violations"],
      preload: false,
      ...(dark && { runOnly: ["color-contrast", "link-in-text-block"] }),
    });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
  }, colorScheme === "dark");
}

/** Soft, so that one run lists every fault. */
async function audit(page: Page, place: string): Promise<void> {
  for (const theme of ["dark", "light"] as const) {
    expect.soft(await faults(page, theme), `${place}, ${theme}`).toEqual([]);
  }
}

async function unfold(page: Page): Promise<void> {
  await page.locator("details").evaluateAll((all) => {
    for (const details of all) details.setAttribute("open", "");
  });
}

async function auditDialog(page: Page, opener: string, content = "h2"): Promise<void> {
  await button(page, opener).press("Enter");
  await page.getByRole("dialog").locator(content).first().waitFor();
  await audit(page, opener);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect.soft(await page.locator(":focus").allTextContents(), "Focus returns").toEqual([opener]);
}

async function withChain(): Promise<Page> {
  const page = await visitWithAxe();
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await learn(page);
  return page;
}

test("the check notices a nameless button and faint text", async () => {
  const page = await visitWithAxe();
  await page.locator(".engine-status").evaluate((status) => {
    status.style.color = "#333";
    status.after(document.createElement("button"));
  });
  expect(await faults(page, "light")).toEqual([expect.stringMatching(/^button-name/)]);
  expect(await faults(page, "dark")).toEqual([expect.stringMatching(/^color-contrast/)]);
});

test("the first screen, a refused file, and Data", async () => {
  const page = await visitWithAxe();
  await audit(page, "First screen");
  await auditDialog(page, "Paste a table");
  await openTable(page, "ragged.csv", 'a,b\n1,2\n"3,4\n');
  await button(page, "Change how it is read").waitFor();
  await audit(page, "Refused file");
  await auditDialog(page, "Change how it is read", "select");

  await button(page, "Penguins").click();
  await page.getByRole("heading", { name: /is ready$/ }).waitFor();
  await audit(page, "Variables");
  await showView(page, "Data");
  await button(page, "Body Mass (g)").click();
  await unfold(page);
  await audit(page, "Data, a number");
  await button(page, "Island").click();
  await audit(page, "Data, a category");
});

test("Learn, Knowledge and editing", async () => {
  const page = await withChain();
  await button(page, "path").click();
  await unfold(page);
  await audit(page, "Learn");
  await auditDialog(page, "Read as text");
  await auditDialog(page, "Export", "select");
  await auditDialog(page, "Import arcs");
  await auditDialog(page, "Export local scores");

  await showView(page, "Knowledge");
  await page.getByRole("tabpanel").getByRole("button", { name: "weather" }).press("ArrowDown");
  await button(page, "Forbid").click();
  await page.locator(".edge-target").first().dispatchEvent("click");
  await audit(page, "Knowledge");

  await showView(page, "Learn");
  await learn(page, "hc");
  await page.getByRole("button", { name: /^Overlay/ }).click();
  await button(page, "End overlay").waitFor();
  await audit(page, "Overlay");
  await button(page, "Draw by hand").click();
  await drawn(page);
  await button(page, "weather").click();
  await button(page, "path").click();
  await page.locator(".edge").waitFor({ state: "attached" });
  await audit(page, "Editing");
});

test("every view, with a result in it", async () => {
  const page = await visitWithAxe();
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await tour(page, async (_, name) => {
    await startInView(page);
    await unfold(page);
    await audit(page, name);
  });
});

test("Compare", async () => {
  const page = await withChain();
  await showView(page, "Compare");
  await button(page, "Compare strategies").click();
  await page.locator(".heat-cell").first().waitFor();
  await button(page, "Stop comparing").waitFor({ state: "detached" });
  await page.locator(".heat-cell[role=button]").first().click();
  await drawn(page);
  await unfold(page);
  await audit(page, "Compare");
});

test("Trust and Ask", async () => {
  const page = await withChain();
  await showView(page, "Trust");
  await button(page, "Check every edge").waitFor();
  await audit(page, "Trust, before a check");
  await button(page, "Check every edge").click();
  await page.locator(".edge-table").waitFor();
  await button(page, "Stop checking").waitFor({ state: "detached" });
  await unfold(page);
  await audit(page, "Trust");

  await showView(page, "Ask");
  await button(page, "Set it to").click();
  await page.locator(".belief-state").last().click();
  await button(page, "Clear all").waitFor();
  await unfold(page);
  await audit(page, "Ask");
  await auditDialog(page, "Its table", "table");
});

test("renaming, undoing, and work that runs out of view", async () => {
  const page = await withChain();
  await button(page, "Rename or remove run 1").click();
  await audit(page, "Rename");
  await button(page, "Remove").click();
  await openTable(page, "tangle.csv", tangledTable(60));
  await page.getByText("tangle.csv is ready").waitFor();
  await learnEndlessly(page);
  await page.getByLabel("Table in view").selectOption("chain.csv");
  await button(page, "Stop learning").waitFor();
  await audit(page, "Undo and running work");
});

test("a project that lacks its table, the Project dialog, and the report", async () => {
  const saved = await saveProject(await withChain());
  const page = await visitWithAxe();
  await openProject(page, saved);
  await request(page).waitFor();
  await drawn(page);
  await audit(page, "Table needed");
  await auditDialog(page, "Project");
  await button(page, "Project").click();
  await button(page, "Forget everything").click();
  await audit(page, "Forget everything");
  await page.keyboard.press("Escape");

  const html = String(await download(page, "Report"));
  const report = await page.context().newPage();
  await report.setContent(html);
  await report.evaluate(axe.source);
  await audit(report, "Report");
});

test("the lessons, with each kind of figure and control", async () => {
  const page = await visitWithAxe();
  await link(page, "Lessons").click();
  await button(page, "Close lessons").waitFor();
  await page.getByRole("link", { name: "Explaining away" }).waitFor();
  await audit(page, "Lessons");
  for (const hash of [
    "#lesson=explaining-away&step=5",
    "#lesson=recovery&step=5",
    "#lesson=equivalence&step=5",
    "#lesson=search&step=1",
    "#lesson=search&step=4",
    "#lesson=prior&step=3",
    "#lesson=prior&step=4",
  ]) {
    await open(page, hash);
    await audit(page, hash);
  }
});

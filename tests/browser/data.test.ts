// From a messy file to the variables that are analysed.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  browserSite,
  button,
  download,
  edges,
  enter,
  learn,
  openTable,
  result,
  showView,
} from "./site";
import { fixture, tangledTable } from "./tables";

const visit = browserSite();

const review = (page: Page) => page.getByRole("region", { name: "Column review" });
const headline = (page: Page) => expect.poll(() => review(page).locator("h2").textContent());
const states = (page: Page) =>
  expect.poll(() => page.getByRole("list", { name: "States" }).locator("label").allTextContents());

async function reviewPenguins(): Promise<Page> {
  const page = await visit();
  await button(page, "Penguins").click();
  await showView(page, "Data");
  return page;
}

test("the raw penguins give a sensible network by the defaults alone", async () => {
  const page = await visit();
  await button(page, "Penguins").click();
  expect(await page.getByRole("region", { name: "Columns" }).textContent()).toContain("Gorman");
  await learn(page);
  expect((await result(page)).headline).toMatch(/^Found with the gaps estimated/);
  const names = await page.locator(".node").evaluateAll((all) => all.map((n) => n.ariaLabel));
  expect(names).toEqual(expect.arrayContaining(["Species", "Island", "Sex", "Body Mass (g)"]));
  for (const unfit of ["Individual ID", "Sample Number", "Date Egg", "Region", "Stage"]) {
    expect(names).not.toContain(unfit);
  }
  const pairs = (await edges(page)).map((edge) =>
    edge
      .replace(/: .*/, "")
      .split(/ [→–] /)
      .sort()
      .join(" & "),
  );
  expect(pairs).toContain("Island & Species");
  expect(pairs).toContain("Flipper Length (mm) & Species");
  expect(pairs).toContain("Body Mass (g) & Sex");
});

test("the cost of each way with gaps is shown before it is chosen", async () => {
  const page = await visit();
  await openTable(page, "gaps.csv", `a,b\n${"x,p\ny,q\n".repeat(10)}rare,\n`);
  await showView(page, "Data");
  expect(await page.getByRole("radiogroup", { name: "Gaps" }).textContent()).toMatch(
    /Keeps all 21 rows.*Keeps 20 of 21 rows\. The most gaps are in b \(1\)\. Loses 1 state: a = rare.*Makes up 1 value/,
  );
  await page.getByLabel("Drop incomplete rows").click();
  await headline(page).toContain("20 of 21 rows");
});

test("cuts can be typed, dragged and moved by key", async () => {
  const page = await reviewPenguins();
  await button(page, "Body Mass (g)").click();
  await page.getByLabel("Cut this column into bins").click();
  await enter(page, "Cuts, with spaces between", "3500 5000");
  const cuts = expect.poll(() => page.getByLabel("Cuts, with spaces between").inputValue());
  const second = page.getByRole("slider", { name: "Cut 2" });
  await expect.poll(() => second.getAttribute("aria-valuenow")).toBe("5000");
  await second.press("ArrowRight");
  await cuts.toBe("3500 5050");
  await second.dragTo(page.locator(".histogram"));
  await cuts.toBe("3500 4500");
  expect(String(await download(page, "Save histogram as SVG"))).toContain(">4500<");
  await page.getByLabel("Bins", { exact: true }).selectOption("Median");
  await cuts.toBe("4050");
});

test("spellings, merges, order and gap markers can be changed and changed back", async () => {
  const page = await visit();
  await openTable(
    page,
    "a.csv",
    `size,b\n${"big,p\nbig,q\nBIG,p\nsmall,q\ntiny,p\nNA,q\n".repeat(6)}`,
  );
  await showView(page, "Data");
  await button(page, "size").click();
  await states(page).toEqual(["big", "small", "tiny"]);
  await page.getByLabel("Merge spellings").click();
  await states(page).toHaveLength(4);
  await page.getByLabel("Merge spellings").click();
  await states(page).toHaveLength(3);

  await page.getByRole("checkbox", { name: "small" }).check();
  await page.getByRole("checkbox", { name: "tiny" }).check();
  await enter(page, "New state", "small");
  await states(page).toEqual(["small", "big"]);
  await button(page, "Move big up").click();
  await states(page).toEqual(["big", "small"]);
  await button(page, "Move big down").click();
  await states(page).toEqual(["small", "big"]);
  await page.getByRole("checkbox", { name: "small" }).check();
  await enter(page, "New state", "little");
  await states(page).toEqual(["little", "big"]);
  await button(page, "Undo little").click();
  await states(page).toEqual(["small", "tiny", "big"]);

  await button(page, "Count “NA” as a value").click();
  await states(page).toContain("NA");
  await enter(page, "Text that marks a gap", "tiny");
  await states(page).not.toContain("tiny");
  await button(page, "Undo all changes to this column").click();
  await states(page).toEqual(["big", "small", "tiny"]);
});

test("a refused change is explained, and loses nothing", async () => {
  const page = await reviewPenguins();
  await page.getByLabel("Use Island").click();
  await button(page, "Sex").click();
  await enter(page, "Name", "Species");
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/not made.*Species/);
  expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe("Species");
  expect(await page.getByLabel("Use Island").isChecked()).toBe(false);
  expect(await page.getByLabel("Use Sex").isChecked()).toBe(true);
});

test("guesses are shown and can be overruled, also for a file that could not be read", async () => {
  const page = await visit();
  await openTable(page, "odd.csv", "x,y\n1,2\n1,2,3\n");
  await button(page, "Change how it is read").click();
  expect(await page.getByLabel("First lines").inputValue()).toContain("1,2,3");
  await page.getByLabel("Separator").selectOption("Semicolon");
  await button(page, "Read it this way").click();
  await showView(page, "Data");
  await headline(page).toMatch(/of 1 column and 2 rows/);
  expect(await page.getByLabel("Separator").locator(":checked").textContent()).toBe("Semicolon");
  await page.getByLabel("First row holds").selectOption("Values");
  await headline(page).toMatch(/of 1 column and 3 rows/);
});

test("cells pasted from a spreadsheet give the file's network", async () => {
  const page = await visit();
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    fixture("chain.csv").replaceAll(",", "\t"),
  );
  await learn(page);
  expect((await result(page)).facts["Score (BDeu, ESS 1)"]).toBe("−257.37");
});

test("2,000 columns are drawn a page at a time, and found by name", async () => {
  const page = await visit();
  await openTable(page, "wide.csv", tangledTable(2000, 60));
  await showView(page, "Data");
  await headline(page).toContain("2,000 of 2,000 columns");
  expect(await page.locator(".column-row").count()).toBe(50);
  await page.getByLabel("Find a column").fill("v199");
  await button(page, "Leave them out").click();
  await headline(page).toContain("1,989 of 2,000 columns");
});

test("runs under different recipes keep their own variables, and can be overlaid", async () => {
  const page = await visit();
  await button(page, "Asia").click();
  await learn(page);
  await showView(page, "Data");
  await button(page, "Smoker").click();
  await enter(page, "Name", "Smokes");
  await showView(page, "Learn");
  await learn(page);
  await button(page, "Overlay run 1").click();
  const overlaid = expect.poll(async () => (await result(page)).headline);
  await overlaid.toBe("Runs 2 and 1 are equivalent; their scores tie");

  await showView(page, "Data");
  await page.getByLabel("Use Bronchitis").click();
  await showView(page, "Learn");
  await learn(page);
  expect(await page.locator(".node").count()).toBe(7);
  await button(page, "Overlay run 1").click();
  await overlaid.toMatch(/^Runs 3 and 1 share 5 of 8 edges; their scores cannot be compared/);
  expect(await page.locator(".node").count()).toBe(8);
  await page.locator(".run-summary").last().click();
  await button(page, "Smoker").click();
  expect(await page.locator(".variable-card .states li").count()).toBe(2);
});

// Networks on their way in and out.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ASIA_BIF, expectHeadline, shown } from "./networks";
import { browserSite, button, download, learn, openTable, result, showView } from "./site";
import { fixture } from "./tables";

const visit = browserSite();

function paste(page: Page, text: string): Promise<void> {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("all four formats open with their tables in order, and a broken file gets its line", async () => {
  const page = await visit();
  for (const name of [
    "shuffled_rows.bif",
    "table_order.xmlbif",
    "table_order.xdsl",
    "table_order.net",
  ]) {
    await openTable(page, name, fixture(name));
    await page.getByRole("heading", { name }).waitFor();
    await expect.poll(() => shown(page, "Bloom: yes")).toBe("44.0%");
  }
  await openTable(page, "broken.bif", ASIA_BIF.replace("0.01, 0.99", "0.01"));
  expect(await page.getByRole("alert").textContent()).toMatch(
    /Could not open broken\.bif.*line 2\d/i,
  );
  expect(await shown(page, "Bloom: yes")).toBe("44.0%");
});

test("an export lists its renamings, and comes back with the same names and probabilities", async () => {
  const page = await visit();
  const beliefs = async () => {
    await page.locator(".belief").first().waitFor();
    const text = String(await download(page, "Save probabilities as CSV"));
    // Only a network that was fitted here has intervals, which are the last two columns.
    return text.includes("finding,low,high") ? text.replace(/(,[^,\r\n]*){2}(?=\r?$)/gm, "") : text;
  };
  await openTable(page, "awkward.csv", fixture("awkward_names.csv"));
  await learn(page);
  await showView(page, "Ask");
  const fitted = await beliefs();

  await button(page, "Export").click();
  await page.getByRole("region", { name: "Renamed" }).getByRole("cell").first().waitFor();
  await page.getByLabel("Format").selectOption("DOT (Graphviz)");
  expect(String(await download(page, "Save the file"))).toMatch(/^digraph/);
  await page.getByLabel("Format").selectOption("NET (Hugin, bnlearn)");
  const net = await download(page, "Save the file");
  await page.keyboard.press("Escape");

  await openTable(page, "back.net", net);
  await page.getByRole("heading", { name: "back.net" }).waitFor();
  expect(await beliefs()).toBe(fitted);
});

test("pasted arcs become a run on the open table, while look-alike tables stay tables", async () => {
  const page = await visit();
  await paste(page, "[weather][path|weather][boots|path]");
  expect(await page.getByRole("alert").textContent()).toContain("Open the table that it describes");

  await openTable(page, "chain.csv", fixture("chain.csv"));
  await button(page, "Export local scores").click();
  expect(String(await download(page, "Save as .jkl"))).toMatch(/^3\n0 \d+\n/);
  await page.keyboard.press("Escape");

  await paste(page, "[weather][path|weather][boots|path]");
  await expectHeadline(page, "Imported; a better network may exist");
  expect((await result(page)).facts["Score (BDeu, ESS 1)"]).toBe("−257.37");
  await paste(page, "weather -> Path");
  expect(await page.getByRole("alert").textContent()).toContain('did you mean "path"');
  expect(await page.locator(".run").count()).toBe(1);

  await openTable(page, "trips.csv", `from,to\n${"Oslo,Rome\nRome,Oslo\n".repeat(9)}`);
  await expectHeadline(page, "trips.csv is ready");
  await paste(page, `[x]\t[y]\n${"a\tb\nb\ta\n".repeat(9)}`);
  await expectHeadline(page, "Pasted table 3 is ready");
});

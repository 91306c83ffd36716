// dagsmith.html, opened from a folder that holds nothing else.

import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import {
  browserSite,
  button,
  engineThreads,
  learn,
  learnEndlessly,
  openTable,
  result,
} from "./site";
import { next, open } from "./slides";
import { fixture, tangledTable } from "./tables";
import { openEveryExample, openWorkbook, tour } from "./tour";

const visit = browserSite();

function onDisk() {
  const folder = mkdtempSync(join(tmpdir(), "dagsmith-file-"));
  const file = join(folder, "dagsmith.html");
  copyFileSync("dist/dagsmith.html", file);
  return { url: pathToFileURL(file).href, close: () => rmSync(folder, { recursive: true }) };
}

test("the one file has the fonts, the examples and every view", async () => {
  const page = await visit({ host: onDisk() });
  expect(await engineThreads(page)).toBe(1);
  const fonts = await page.evaluate(async () =>
    [...(await document.fonts.ready)].map((font) => font.status),
  );
  expect(fonts).toEqual(["loaded", "loaded"]);
  expect(await page.locator("meta[http-equiv]").getAttribute("content")).toMatch(
    /^default-src 'none'/,
  );
  await openEveryExample(page);
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await tour(page);
  await openWorkbook(page);
});

test("the one file can stop a search, and then run another", async () => {
  const page = await visit({ host: onDisk() });
  await openTable(page, "tangle.csv", tangledTable(60));
  await learnEndlessly(page);
  await page.getByRole("img", { name: "Best score and upper bound over time" }).waitFor();
  await button(page, "Stop").click();
  await page.getByText("You stopped it.").waitFor();
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await page.getByRole("heading", { name: "chain.csv is ready" }).waitFor();
  await learn(page, "exact");
  expect((await result(page)).facts["Score (BDeu, ESS 1)"]).toBe("−257.37");
});

test("the one file follows a link to a lesson", async () => {
  const page = await visit({ host: onDisk() });
  expect(await open(page, "#lesson=recovery&step=2&seed=2")).toContain("11 differences");
  expect(await next(page)).toContain("From 500 rows: 4 differences");
  expect(await open(page, "#lesson=search&step=3")).toContain("−92.00");
});

test("the one file also runs from the server", async () => {
  const page = await visit();
  await page.goto(`${page.url()}dagsmith.html`);
  expect(await engineThreads(page)).toBe(1);
});

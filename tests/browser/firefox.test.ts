// The main journey in Firefox, which Playwright cannot drive as Debian builds it.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, type Page } from "puppeteer-core";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { findFirefox } from "../../scripts/browsers.mjs";
import { serve } from "../../scripts/server.mjs";
import { SUB_PATH } from "./site";
import { ASIA } from "./tables";

const executablePath = findFirefox();

beforeEach(({ skip }) => {
  if (executablePath) return;
  const reason = "Skipped: Firefox is not on PATH, and FIREFOX does not name it.";
  console.warn(reason);
  skip(reason);
});

async function openFirefox() {
  const downloads = mkdtempSync(join(tmpdir(), "dagsmith-downloads-"));
  const browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      "dom.maxHardwareConcurrency": 2,
    },
  });
  const page = await browser.newPage();
  const faults: unknown[] = [];
  // The reload that gains threads cancels any font that is still on its way (NS_BINDING_ABORTED).
  const isCancelledFont = (error) => /^downloadable font.*status=2152398850/.test(error.message);
  page.on("pageerror", (error) => isCancelledFont(error) || faults.push(error));
  onTestFinished(async () => {
    await browser.close();
    rmSync(downloads, { recursive: true });
    expect(faults).toEqual([]);
  });
  return { page, downloads };
}

/** Asks again and again, since the page may reload once on the way. */
function engineReady(page: Page) {
  return expect.poll(() => page.evaluate(() => window.dagsmith !== undefined)).toBe(true);
}

const text = (page: Page) => expect.poll(() => page.evaluate(() => document.body.textContent));
const press = (page: Page, name: string) => page.locator(`button::-p-text(${name})`).click();

async function journey(page: Page, downloads: string): Promise<void> {
  await (await page.$("input[type=file]"))?.uploadFile(resolve(ASIA));
  await text(page).toContain("5,000 rows, 8 variables");
  await press(page, "Learn network");
  await text(page).toContain("Proved best among all networks with at most 3 parents");
  await page.waitForSelector(".network[aria-busy=false] .node");
  expect(await page.$$(".node")).toHaveLength(8);

  await page.locator("button[aria-label$='as PNG']").click();
  const saved = () => readdirSync(downloads).map((name) => readFileSync(join(downloads, name)));
  await expect.poll(() => saved().map((file) => file.toString("latin1", 1, 4))).toEqual(["PNG"]);

  for (const tab of await page.$$("[role=tab]")) {
    await tab.click();
    await page.waitForSelector("[role=tabpanel] > *");
  }
  expect(await page.$("[role=alert]")).toBeNull();
}

test("Firefox gains threads on a host without headers, and then needs no host", async () => {
  const { page, downloads } = await openFirefox();
  const host = await serve("dist", { base: SUB_PATH, isolated: false });
  onTestFinished(host.close);
  await page.evaluate((url) => void setTimeout(() => location.assign(url)), host.url);
  await engineReady(page);
  await text(page).toContain("This page now works offline");
  host.close();
  await page.reload();
  await engineReady(page);
  expect(await page.evaluate(() => [crossOriginIsolated, window.dagsmith.threads])).toEqual([
    true,
    await page.evaluate(() => navigator.hardwareConcurrency),
  ]);
  await journey(page, downloads);
});

test("Firefox runs the one file from disk", async () => {
  const { page, downloads } = await openFirefox();
  await page.goto(pathToFileURL("dist/dagsmith.html").href);
  await engineReady(page);
  await journey(page, downloads);
  const rows = await page.evaluate(async () => {
    const severalChunks = new File(["a,b\n", "yes,no\nno,yes\n".repeat(400_000)], "long.csv");
    return (await window.dagsmith.run({ task: "inspect" }, severalChunks)).rows;
  });
  expect(rows).toBe(800_000);
});

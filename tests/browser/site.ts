// Serves the production build under a sub-path, and opens it in Chromium.

import { readFile } from "node:fs/promises";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/browsers.mjs";
import { serve } from "../../scripts/server.mjs";

export const SUB_PATH = "/some/sub-path/";

interface Visit {
  /** Whether the server sends the headers that threads need. */
  isolated?: boolean;
  /** Whether the test means to make the engine trap, which a pool thread leaves uncaught. */
  traps?: boolean;
  /** Blocked unless asked for, since it isolates any page and hides requests from routes. */
  serviceWorkers?: "allow" | "block";
  /** A host of the test's own, in place of a new one for dist. It is closed after the test. */
  host?: { url: string; close(): void };
  /** Whether it is a phone, with a small screen and no mouse. */
  phone?: boolean;
  /** The browser's language, such as "zh-CN". */
  locale?: string;
  /** Whether to wait for the engine. */
  ready?: boolean;
  /** Runs before the page loads. */
  prepare?: (context: BrowserContext) => Promise<unknown>;
}

/**
 * Call once in a test file; returns a function that opens the page. Every test that uses it also
 * fails on an uncaught error, on a breach of the Content-Security-Policy, and on any request that is
 * not a plain GET from the site itself.
 */
export function browserSite(): (visit?: Visit) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async ({ isolated = true, serviceWorkers = "block", ready = true, ...visit } = {}) => {
    const { traps, host, prepare, locale, phone = false } = visit;
    const server = host ?? (await serve("dist", { base: SUB_PATH, isolated }));
    const viewport = phone ? { width: 390, height: 800 } : { width: 1280, height: 720 };
    const device = { viewport, hasTouch: phone, isMobile: phone };
    const context = await browser.newContext({ ...device, serviceWorkers, locale });
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      const own = url.startsWith(server.url) || /^(blob|data):/.test(url);
      if (!own || request.method() !== "GET") faults.push(`${request.method()} ${url}`);
    });
    context.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      server.close();
      expect(faults).toEqual([]);
    });
    // So that threads are tested on a one-core machine, and a large one is not swamped.
    await context.addInitScript(() => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    });
    await prepare?.(context);
    const page = await context.newPage();
    page.on("pageerror", ({ message }) => {
      if (!(traps && message === "unreachable")) faults.push(message);
    });
    await page.goto(server.url);
    if (ready) await engineThreads(page);
    return page;
  };
}

/** Waits for the engine, and gives its number of threads. */
export async function engineThreads(page: Page): Promise<number> {
  return (await page.waitForFunction(() => window.dagsmith?.threads)).jsonValue();
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function openTable(page: Page, name: string, content: string | Buffer): Promise<void> {
  const buffer = Buffer.from(content);
  await page.getByLabel("Open a table").setInputFiles({ name, mimeType: "text/csv", buffer });
}

/** Presses the button, and waits until the new run is listed and drawn. */
export async function learn(page: Page, algorithm?: string): Promise<void> {
  if (algorithm) await page.getByLabel("Method").selectOption(algorithm);
  const earlier = await page.locator(".run").count();
  await button(page, "Learn network").click();
  await page.locator(".run").nth(earlier).waitFor();
  await page.locator(".network[aria-busy=false] .node").first().waitFor();
}

/** Starts a search that goes on until it is stopped, however fast the engine is. */
export async function learnEndlessly(page: Page): Promise<void> {
  await page.getByLabel("Method").selectOption("order");
  const effort = page.getByLabel("Effort (work)");
  if (!(await effort.isVisible())) await page.getByText("More settings").click();
  await effort.fill("1e9");
  await page.getByLabel("Time limit").fill("3600");
  await button(page, "Learn network").click();
}

/** Leaves no room for a proof on a wide table, however fast it would be. */
export async function starveProofs(page: Page): Promise<void> {
  await showView(page, "Learn");
  await page.getByText("More settings").click();
  await page.getByLabel("Memory limit (MB)").fill("2");
}

/** The headline and the figures above the network. */
export async function result(page: Page) {
  const summary = page.getByRole("region", { name: "Result" });
  const names = await summary.locator("dt").allTextContents();
  const values = await summary.locator("dd").allTextContents();
  return {
    headline: await summary.getByRole("heading").textContent(),
    facts: Object.fromEntries(names.map((name, index) => [name, values[index]])),
  };
}

export async function download(page: Page, buttonName: string): Promise<Buffer> {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, buttonName).click(),
  ]);
  return readFile(await saved.path());
}

/** Each node's outline on the screen, by name. */
export function nodeBoxes(page: Page) {
  return page.locator(".node").evaluateAll((nodes) =>
    nodes.map((node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return { name: node.ariaLabel, x: x + width / 2, y: y + height / 2, width, height };
    }),
  );
}

export function showView(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

/** Waits for the check behind the run in view, which decides what is drawn. */
export function checked(page: Page): Promise<void> {
  return page
    .locator(".network[data-checking=true]")
    .waitFor({ state: "detached", timeout: 60_000 });
}

export async function savedEdges(page: Page, as = "Edge list"): Promise<string> {
  await checked(page);
  await button(page, "Figure…").click();
  const saved = await download(page, `Save the edges as ${as}`);
  await page.keyboard.press("Escape");
  return String(saved);
}

/** The lines drawn, sorted, each as "a → b" or "a – b". */
export async function edges(page: Page): Promise<string[]> {
  await checked(page);
  return (await page.locator(".edge title").allTextContents()).sort();
}

/** Opens the dialog behind a "Rename or remove" button, and does the one or, with no name, the other. */
export async function renameOrRemove(page: Page, what: string, name?: string): Promise<void> {
  await button(page, `Rename or remove ${what}`).click();
  if (name !== undefined) await page.getByRole("dialog").getByRole("textbox").fill(name);
  await button(page, name === undefined ? "Remove" : "Rename").click();
}

export function options(page: Page, label: string): Promise<string[]> {
  return page.getByLabel(label).locator("option").allTextContents();
}

export async function addRule(page: Page, verb: string, from: string, to: string): Promise<void> {
  await page.getByLabel("From", { exact: true }).selectOption({ label: from });
  await page.getByLabel("To", { exact: true }).selectOption({ label: to });
  await button(page, verb).click();
}

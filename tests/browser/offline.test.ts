// The service worker: threads on any host, no network after one visit, and new versions.

import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BrowserContext, Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../scripts/server.mjs";
import { browserSite, download, engineThreads, learn, openTable, SUB_PATH } from "./site";
import { fixture } from "./tables";
import { openEveryExample, openWorkbook, tour } from "./tour";

const visit = browserSite();
const PLAIN_HOST = { isolated: false, serviceWorkers: "allow" } as const;

const plainHost = (folder = "dist") => serve(folder, { base: SUB_PATH, isolated: false });
const kept = (page: Page) => page.getByText("This page now works offline").waitFor();
const histories = new WeakMap<Page, string>();
const history = (page: Page) => expect.poll(() => histories.get(page));

/** Notes each load of the page, and each appearance of the engine, across reloads. */
function recordHistory(context: BrowserContext) {
  context.on("page", (page) => {
    page.on("console", (message) => {
      if (message.type() === "debug")
        histories.set(page, `${histories.get(page) ?? ""}${message.text()};`);
    });
  });
  return context.addInitScript(() => {
    if (location.protocol === "http:") console.debug("load");
    Object.defineProperty(window, "dagsmith", {
      configurable: true,
      set(value) {
        console.debug("engine");
        Object.defineProperty(window, "dagsmith", { value });
      },
    });
  });
}

/** Holds up the registration until the page's `release` event. */
async function holdRegistration(context: BrowserContext) {
  await recordHistory(context);
  await context.addInitScript(() => {
    const { register } = ServiceWorkerContainer.prototype;
    const released = new Promise((resolve) => addEventListener("release", resolve));
    ServiceWorkerContainer.prototype.register = async function (address) {
      await released;
      return register.call(this, address);
    };
  });
}

/** Replaces the site with one in which every part has another name, as after a real change. */
function publishNewVersion(folder: string, version: string): void {
  const parts = readdirSync("dist/assets");
  const names = new RegExp(parts.join("|"), "g");
  const page = readFileSync("dist/index.html", "utf8");
  const old = page.match(/name="version" content="(\w+)"/)?.[1] ?? "";
  rmSync(join(folder, "assets"), { recursive: true });
  mkdirSync(join(folder, "assets"));
  for (const file of ["index.html", "sw.js", ...parts.map((part) => `assets/${part}`)]) {
    const rename = (text: string) => text.replace(names, `${version}-$&`).replace(old, version);
    const bytes = readFileSync(join("dist", file));
    const isText = /\.(html|js|css)$/.test(file);
    writeFileSync(join(folder, rename(file)), isText ? rename(String(bytes)) : bytes);
  }
}

test("a host without headers gives threads after one reload, before the engine appears", async () => {
  const page = await visit({ ...PLAIN_HOST, prepare: recordHistory });
  expect(await engineThreads(page)).toBe(2);
  await history(page).toBe("load;load;engine;");

  await page.reload();
  expect(await engineThreads(page)).toBe(2);
  await history(page).toBe("load;load;engine;load;engine;");

  const devtools = await page.context().newCDPSession(page);
  histories.delete(page);
  await Promise.all([
    page.waitForEvent("load"),
    devtools.send("Page.reload", { ignoreCache: true }),
  ]);
  expect(await engineThreads(page)).toBe(2);
  await history(page).toBe("load;load;engine;");
});

test("a host with headers needs no reload", async () => {
  const page = await visit({ serviceWorkers: "allow", prepare: recordHistory });
  await kept(page);
  await history(page).toBe("load;engine;");
});

test("there is no reload once work has begun", async () => {
  const page = await visit({ ...PLAIN_HOST, ready: false, prepare: holdRegistration });
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await page.evaluate(() => dispatchEvent(new Event("release")));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await learn(page);
  expect(await engineThreads(page)).toBe(1);
  await history(page).toBe("load;engine;");
});

test("a service worker that never starts leaves one thread", async () => {
  const page = await visit({ ...PLAIN_HOST, prepare: holdRegistration });
  expect(await engineThreads(page)).toBe(1);
  await history(page).toBe("load;engine;");
});

test("after one visit, everything works with the host gone", async () => {
  const host = await plainHost();
  const first = await visit({ ...PLAIN_HOST, host });
  await kept(first);
  host.close();
  const page = await first.context().newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.clearBrowserCache");
  await first.close();

  await page.goto(`${host.url}?from=bookmark`);
  expect(await engineThreads(page)).toBe(2);
  const oneFile = await download(page, "Download Dagsmith as one file");
  expect(oneFile.equals(readFileSync("dist/dagsmith.html"))).toBe(true);
  const parts = readdirSync("dist/assets").map((part) => `assets/${part}`);
  const fetchAll = (files: string[]) =>
    Promise.all(files.map(async (file) => (await fetch(file)).ok));
  expect(await page.evaluate(fetchAll, parts)).not.toContain(false);
  await openEveryExample(page);
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await tour(page);
  await openWorkbook(page);
});

test("a new version leaves an open tab its work and its own parts", async () => {
  const folder = mkdtempSync(join(tmpdir(), "dagsmith-site-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync("dist", folder, { recursive: true });
  const host = await plainHost(folder);
  const old = await visit({ ...PLAIN_HOST, host, prepare: recordHistory });
  await kept(old);
  await openTable(old, "chain.csv", fixture("chain.csv"));
  const notice = (page: Page) => page.getByText("A newer version is ready");
  expect(await notice(old).count()).toBe(0);

  publishNewVersion(folder, "second");
  const fresh = await old.context().newPage();
  await (await old.context().newCDPSession(fresh)).send("Network.clearBrowserCache");
  await fresh.goto(host.url);
  expect(await engineThreads(fresh)).toBe(2);
  expect(await fresh.locator("meta[name=version]").getAttribute("content")).toBe("second");
  await notice(old).waitFor();
  await tour(old);
  await history(old).toBe("load;load;engine;");
  expect(await notice(fresh).count()).toBe(0);

  await old.close();
  await fresh.reload();
  await expect
    .poll(() => fresh.evaluate(() => caches.keys()))
    .toEqual([`dagsmith ${host.url} second`]);
});

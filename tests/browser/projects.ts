// Steps shared by the tests of projects and reports.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type { Project } from "../../www/storage/project";
import { button, download, engineThreads, learn, openTable } from "./site";

export const CLINIC_PATH = "tests/fixtures/projects/clinic.csv";
export const CLINIC = readFileSync(CLINIC_PATH, "utf8");
export const VERSION_1 = readFileSync("tests/fixtures/projects/version-1.dagsmith", "utf8");
export const VERSION_2 = readFileSync("tests/fixtures/projects/version-2.dagsmith", "utf8");
export const VERSION_3 = readFileSync("tests/fixtures/projects/version-3.dagsmith", "utf8");
/** Found only in the clinic's two left-out columns. */
export const PRIVATE = /PT-7|seen again/;

export const parsed = (text: string): Project => JSON.parse(text);
export const request = (page: Page) => page.getByRole("region", { name: "Table needed" });
export const drawn = (page: Page) =>
  page.locator(".network[aria-busy=false] .node").first().waitFor();

export async function learnClinic(page: Page, name = "clinic.csv"): Promise<Page> {
  await openTable(page, name, CLINIC);
  await page.getByRole("heading", { name: `${name} is ready` }).waitFor();
  await learn(page);
  return page;
}

export async function inDialog<T>(page: Page, steps: () => Promise<T>): Promise<T> {
  await button(page, "Project").click();
  await page.getByRole("dialog").waitFor();
  const outcome = await steps();
  await page.getByRole("dialog").getByRole("button", { name: "Close", exact: true }).click();
  return outcome;
}

export function saveProject(page: Page, withTables = false): Promise<string> {
  return inDialog(page, async () => {
    await page.getByLabel("in the file").setChecked(withTables);
    return String(await download(page, "Save the project"));
  });
}

export async function openProject(page: Page, text: string): Promise<void> {
  await button(page, "Project").click();
  const file = { name: "work.dagsmith", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel("Open a project").setInputFiles(file);
}

export async function opened(page: Page, text: string): Promise<Page> {
  await openProject(page, text);
  await drawn(page);
  return page;
}

export async function alerts(page: Page): Promise<string> {
  return String(await page.getByRole("alert").allTextContents());
}

export function supply(page: Page, text: string): Promise<void> {
  const file = { name: "again.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  return page.getByLabel("Supply the table").setInputFiles(file);
}

export function autosaved(page: Page): Promise<void> {
  return inDialog(page, () => page.getByText("Your work is saved here.").waitFor());
}

export async function newTab(beside: Page, hash = ""): Promise<Page> {
  const page = await beside.context().newPage();
  await page.goto(beside.url().replace(/#.*/, "") + hash);
  await engineThreads(page);
  return page;
}

/** Every value in every database and in web storage, with bytes read as text. */
export function stored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const answer = <T>(asked: IDBRequest<T>) =>
      new Promise<T>((resolve) => asked.addEventListener("success", () => resolve(asked.result)));
    const found: unknown[] = [...Object.values(localStorage), ...Object.values(sessionStorage)];
    for (const { name = "" } of await indexedDB.databases()) {
      const database = await answer(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        found.push(...(await answer(database.transaction(store).objectStore(store).getAll())));
      }
      database.close();
    }
    return found
      .map((one) =>
        one instanceof ArrayBuffer ? new TextDecoder().decode(one) : JSON.stringify(one),
      )
      .join("\n");
  });
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await drawn(page);
}

/** Ends the tab's process without warning, and opens the site again. */
export async function crashTab(page: Page): Promise<Page> {
  const url = page.url();
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => undefined);
  await page.waitForEvent("crash");
  const next = await page.context().newPage();
  await next.goto(url);
  return next;
}

interface Dump {
  stores: Record<string, { key: IDBValidKey; value?: unknown; bytes?: string }[]>;
  sessionStorage: Record<string, string>;
}

/** Fills the browser's storage as a release left it. */
export async function putInBrowser(page: Page, fixture: string): Promise<void> {
  const dump: Dump = JSON.parse(readFileSync(`tests/fixtures/projects/${fixture}`, "utf8"));
  await page.evaluate(async ({ stores, sessionStorage: session }) => {
    for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
    const opening = indexedDB.open("dagsmith", 1);
    opening.onupgradeneeded = () => {
      for (const name of Object.keys(stores)) opening.result.createObjectStore(name);
    };
    await new Promise((done) => opening.addEventListener("success", done));
    const writing = opening.result.transaction(Object.keys(stores), "readwrite");
    for (const [name, entries] of Object.entries(stores)) {
      for (const { key, value, bytes } of entries)
        writing.objectStore(name).put(value ?? new TextEncoder().encode(bytes).buffer, key);
    }
    await new Promise((done) => writing.addEventListener("complete", done));
  }, dump);
}

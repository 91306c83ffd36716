// Work that the browser keeps: restoring it, sharing the browser between tabs, and forgetting.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  autosaved,
  CLINIC,
  crashTab,
  inDialog,
  learnClinic,
  newTab,
  PRIVATE,
  reload,
  request,
  saveProject,
  stored,
} from "./projects";
import {
  browserSite,
  button,
  edges,
  learn,
  nodeBoxes,
  openTable,
  options,
  renameOrRemove,
} from "./site";

const visit = browserSite();

const tableInView = (page: Page) => options(page, "Table in view");
const keepTable = (page: Page, keep: boolean) =>
  inDialog(page, () => page.getByLabel("Keep the table here too").setChecked(keep));

test.for([
  ["a host", undefined],
  ["disk", { url: pathToFileURL(resolve("dist/dagsmith.html")).href, close() {} }],
] as const)(
  "from %s, a reload restores the work, and the table only by choice",
  async ([, host]) => {
    const page = await learnClinic(await visit({ host }));
    await button(page, "age").dragTo(page.locator(".network-view"), {
      targetPosition: { x: 120, y: 90 },
    });
    await page.keyboard.press("Escape");
    const [lines, project] = [await edges(page), await saveProject(page)];
    await reload(page);
    await request(page).waitFor();
    expect(await edges(page)).toEqual(lines);
    expect(await saveProject(page)).toBe(project);

    await openTable(page, "clinic.csv", CLINIC);
    await request(page).waitFor({ state: "detached" });
    await keepTable(page, true);
    await autosaved(page);
    await reload(page);
    await learn(page);
    expect(await stored(page)).toMatch(PRIVATE);
    await keepTable(page, false);
    await autosaved(page);
    expect(await stored(page)).not.toMatch(PRIVATE);
  },
);

test("after a crash a new tab has the work, and an example needs no supplying", async () => {
  const page = await visit();
  await button(page, "Zoo").click();
  await learn(page, "tabu");
  const places = await nodeBoxes(page);
  await autosaved(page);
  const next = await crashTab(page);
  await next.getByText("This is the work that you last had open").waitFor();
  await button(next, "Dismiss the notice").click();
  await expect.poll(() => nodeBoxes(next)).toEqual(places);
  await learn(next);

  await button(next, "Project").click();
  await button(next, "New project").click();
  await button(next, "Reopen Zoo").waitFor();
  await next.reload();
  await button(next, "Reopen Zoo").click();
  await next.getByText("Showing run 2.").waitFor();
});

test("two tabs keep their own work, and each can be found again", async () => {
  const first = await learnClinic(await visit(), "first.csv");
  await autosaved(first);
  const second = await newTab(first);
  await button(second, "Reopen first.csv").click();
  // Reopening replaces the first screen, and its file input with it.
  await second.locator(".run").waitFor();
  await openTable(second, "second.csv", "a,b\nx,p\ny,q\nx,p\n");
  await second.getByText("second.csv is ready").waitFor();
  await autosaved(second);
  await learn(first, "tabu");
  await reload(first);
  expect(await tableInView(first)).toEqual(["first.csv", "Examples…"]);
  expect(await first.locator(".run").count()).toBe(2);

  await second.close();
  await button(first, "Project").click();
  await button(first, "first.csv · second.csv").click();
  await expect.poll(() => tableInView(first)).toEqual(["first.csv", "second.csv", "Examples…"]);
  await button(first, "Project").click();
  await first.getByRole("dialog").getByText("2 runs").waitFor();
  first.once("dialog", (question) => question.accept());
  await button(first, "Delete first.csv").click();
  await button(first, "Delete first.csv").waitFor({ state: "detached" });
});

test("a restore gives way to a lesson link, and to a file that came first", async () => {
  const page = await learnClinic(await visit());
  await autosaved(page);
  const blank = await page.context().newPage();
  const url = page.url();
  await page.close();
  await blank.goto(`${url}#lessons`);
  await button(blank, "Close lessons").waitFor();
  await inDialog(blank, () => button(blank, "clinic.csv").waitFor());
  await button(blank, "Close lessons").click();
  await button(blank, "Reopen clinic.csv").waitFor();

  let release = () => {};
  const dropped = new Promise<void>((end) => {
    release = end;
  });
  await blank.context().route("**/*.wasm", (route) => dropped.then(() => route.continue()));
  await blank.reload();
  await openTable(blank, "new.csv", "a,b\nx,p\ny,q\nx,p\n");
  release();
  await blank.getByText("new.csv is ready").waitFor();
  await autosaved(blank);
  expect(await tableInView(blank)).toEqual(["new.csv", "Examples…"]);
  await inDialog(blank, () => button(blank, "clinic.csv").waitFor());
});

test("forgetting everything empties the browser and every tab, for good", async () => {
  const first = await learnClinic(await visit());
  await keepTable(first, true);
  const second = await learnClinic(await newTab(first), "other.csv");
  await autosaved(second);
  await button(first, "Project").click();
  await button(first, "Forget everything").click();
  await button(first, "Yes, forget it all").click();
  for (const page of [first, second]) {
    await page.getByText("Everything has been forgotten.").waitFor();
    expect(await page.getByLabel("Table in view").count()).toBe(0);
  }
  expect(await stored(second)).toBe("");
  await second.close();
  expect(await stored(first)).toBe("");
});

test("full storage is reported, and what was kept before survives", async () => {
  const page = await learnClinic(await visit());
  await autosaved(page);
  const before = await stored(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await learn(page, "tabu");
  expect(await page.getByRole("alert").textContent()).toMatch(/Autosave failed.*storage is full/);
  expect(await stored(page)).toBe(before);

  page.once("dialog", (question) => question.dismiss());
  await button(page, "Project").click();
  await Promise.all([page.waitForEvent("dialog"), button(page, "New project").click()]);
  expect(JSON.parse(await saveProject(page)).results).toHaveLength(2);
});

test("a table that exceeds the browser's quota does not cost the results", async () => {
  const page = await visit();
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 300_000 });
  const rows = Array.from(
    { length: 40_000 },
    (_, row) => `${crypto.randomUUID()},${row % 2},${row % 4}`,
  );
  await openTable(page, "large.csv", ["id,a,b", ...rows].join("\n"));
  await learn(page);
  await keepTable(page, true);
  await expect
    .poll(() => page.getByRole("alert").textContent())
    .toMatch(/is full.*results are kept, but not the table/);
  await reload(page);
  await request(page).waitFor();
});

test("with storage blocked, the page says so and files still save", async () => {
  const page = await visit({
    prepare: (context) =>
      context.addInitScript(() => {
        for (const name of ["indexedDB", "sessionStorage"]) {
          Object.defineProperty(window, name, {
            get() {
              throw new DOMException("", "SecurityError");
            },
          });
        }
      }),
  });
  await learnClinic(page);
  expect(await page.getByRole("alert").textContent()).toContain("storage is blocked");
  expect(JSON.parse(await saveProject(page)).results).toHaveLength(1);
});

test("kept work that is from a newer version is reported, and left as it was", async () => {
  const page = await learnClinic(await visit());
  await autosaved(page);
  await page.evaluate(
    () =>
      new Promise((done) => {
        const opening = indexedDB.open("dagsmith");
        opening.onsuccess = () => {
          const writing = opening.result.transaction("projects", "readwrite");
          const cursor = writing.objectStore("projects").openCursor();
          cursor.onsuccess = () =>
            cursor.result?.update('{"format":"dagsmith-project","version":9}');
          writing.oncomplete = done;
        };
      }),
  );
  await page.reload();
  expect(await page.getByRole("alert").textContent()).toMatch(/Could not restore.*newer Dagsmith/);
  await learnClinic(page, "next.csv");
  await autosaved(page);
  expect(await stored(page)).toMatch(/version\\":9/);
});

test("a removed table leaves the browser's storage, and returns to it with Undo", async () => {
  const page = await learnClinic(await visit());
  await keepTable(page, true);
  await openTable(page, "other.csv", "a,b\nkept-x,p\ny,q\nkept-x,p\n");
  await page.getByText("other.csv is ready").waitFor();
  await page.getByLabel("Table in view").selectOption("clinic.csv");
  await renameOrRemove(page, "this table");
  await expect.poll(() => stored(page)).not.toMatch(/clinic|PT-7/);
  await expect.poll(() => stored(page)).toContain("kept-x,p");
  await renameOrRemove(page, "this table");
  await expect.poll(() => stored(page)).not.toMatch(/other\.csv|kept-x/);
  await button(page, "Undo removing other.csv").click();
  await button(page, "Undo removing clinic.csv").click();
  await autosaved(page);
  await reload(page);
  expect(await tableInView(page)).toEqual(["clinic.csv", "other.csv", "Examples…"]);
  await learn(page);
});

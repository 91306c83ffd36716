// What a visitor must download, gzipped. The benchmark's `visit` suite times the same visit.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { BrowserContext } from "playwright-core";
import { expect, test } from "vitest";
import {
  BYTES_PER_SECOND,
  exampleButton,
  gzipHost,
  learnFirstNetwork,
} from "../bench/targets/first-visit.mjs";
import { browserSite } from "./site";
import { openWorkbook } from "./tour";

const visit = browserSite();

/** Of the 3 s to a first network. The rest goes to round trips, compiling and the search. */
const DOWNLOAD_SECONDS = 1;

type Sent = { file: string; bytes: number }[];
const total = (sent: Sent) => sent.reduce((sum, { bytes }) => sum + bytes, 0);
const names = (sent: Sent) => sent.map(({ file }) => file).join();

test("the first screen needs under 150 kB", async () => {
  const host = await gzipHost("dist");
  const html = readFileSync("dist/index.html", "utf8");
  // What the page does not name never arrives: the engine and the later views. Fonts are
  // refused instead, since the load event waits for them; text is drawn in a system font.
  const later = ({ pathname }: URL) => !html.includes(basename(pathname));
  const prepare = (context: BrowserContext) =>
    context.route(later, (route) => route.request().resourceType() === "font" && route.abort());
  const page = await visit({ host, prepare, ready: false });
  await exampleButton(page).waitFor();
  expect(names(host.sent)).toMatch(/index\.html.*index-.*\.js/);
  expect(total(host.sent), names(host.sent)).toBeLessThan(150_000);
});

test.each([true, false])(
  "all that a first network needs comes in a second at 20 Mbit/s (threads: %s)",
  async (isolated) => {
    const host = await gzipHost("dist", { isolated });
    await learnFirstNetwork(await visit({ host }));
    expect(names(host.sent)).toMatch(/\.wasm.*\.csv/);
    expect(total(host.sent), names(host.sent)).toBeLessThan(DOWNLOAD_SECONDS * BYTES_PER_SECOND);
  },
);

test("the readers of binary tables are fetched when one is opened, and not before", async () => {
  const host = await gzipHost("dist");
  const modules = () => new Set(names(host.sent).match(/[\w-]+\.wasm/g)).size;
  const page = await visit({ host });
  await learnFirstNetwork(page);
  expect(modules()).toBe(1);
  await openWorkbook(page);
  expect(modules()).toBe(2);
});

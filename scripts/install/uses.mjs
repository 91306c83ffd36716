// What a user does with the installed npm package.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../browsers.mjs";
import { ISOLATION_HEADERS } from "../headers.mjs";
import { root } from "../steps.mjs";
import { run, whileServing, withoutRust } from "./programs.mjs";

const table = readFileSync(join(root, "tests/fixtures/cases/chain.csv"), "utf8");
/** Its reader is a module of its own, which must be found wherever the package is put. */
const workbook = readFileSync(join(root, "tests/fixtures/workbooks/walks.xlsx"));

const APP = {
  "index.html": '<!doctype html><script type="module" src="/main.ts"></script>',
  "main.ts": `import { createEngine, type LearnReport } from "dagsmith";
    const engine = await createEngine();
    export const learn = (file: File): Promise<LearnReport> => engine.run({ task: "learn" }, file);
    // @ts-expect-error There is no such task.
    export const wrong = (file: File) => engine.run({ task: "guess" }, file);
    Object.assign(window, { dagsmith: engine });`,
  "isolated.config.js": `export default ${JSON.stringify({ server: { headers: ISOLATION_HEADERS } })};`,
};

/** Opens a page that publishes an engine as `window.dagsmith`, and learns a network with it. */
async function learnAt(url, expectedThreads) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.on("pageerror", console.error);
    await page.addInitScript(() => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    });
    await page.goto(url);
    await page.waitForFunction(() => window.dagsmith !== undefined);
    const found = await page.evaluate(async (text) => {
      const file = new File([text], "chain.csv");
      const { status, arcs } = await window.dagsmith.run({ task: "learn" }, file);
      return { status, arcs: arcs.length, threads: window.dagsmith.threads };
    }, table);
    assert.deepEqual(found, { status: "optimal", arcs: 2, threads: expectedThreads });
    const format = await page.evaluate(async (bytes) => {
      const file = new File([Uint8Array.from(bytes)], "walks.xlsx");
      return (await window.dagsmith.run({ task: "inspect" }, file)).reading.format;
    }, Array.from(workbook));
    assert.equal(format, "workbook");
  } finally {
    await browser.close();
  }
}

export function checkServer(app) {
  return whileServing(["dagsmith", "--port", "0"], app, (url) => learnAt(url, 2));
}

const SCRIPT = `import { readFileSync } from "node:fs";
  import { createEngine } from "dagsmith";
  const engine = await createEngine();
  const inputs = ["chain.csv", readFileSync("chain.csv"), "walks.xlsx", "absent.csv"];
  const runs = inputs.map((input) => engine.run({ task: "learn" }, input));
  const outcomes = runs.map((run) => run.then(({ status }) => status, ({ code }) => code));
  console.log((await Promise.all(outcomes)).join());`;

/** The script must also end by itself. */
export function checkNode(app) {
  writeFileSync(join(app, "chain.csv"), table);
  writeFileSync(join(app, "walks.xlsx"), workbook);
  writeFileSync(join(app, "script.js"), SCRIPT);
  assert.equal(run("node", ["script.js"], app).trim(), "optimal,optimal,optimal,unreadable-file");
}

export async function checkLibrary(app) {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const tools = ["vite", "typescript"].map((name) => `${name}@${devDependencies[name]}`);
  const npm = (...args) => run("npm", args, app, withoutRust());
  npm("install", "--no-audit", "--no-fund", "--save-dev", ...tools);
  for (const [name, text] of Object.entries(APP)) writeFileSync(join(app, name), text);

  for (const module of ["preserve", "nodenext"]) {
    const settings = ["--noEmit", "--strict", "--target", "es2022", "--module", module];
    npm("exec", "--no", "--", "tsc", ...settings, "main.ts");
  }
  npm("exec", "--no", "--", "vite", "build", "--logLevel", "error");
  for (const command of ["dev", "preview"]) {
    const vite = ["vite", command, "--host", "127.0.0.1", "--port", "0"];
    await whileServing(vite, app, (url) => learnAt(url, 1));
    await whileServing([...vite, "--config", "isolated.config.js"], app, (url) => learnAt(url, 2));
  }
}

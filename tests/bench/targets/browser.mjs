// Runs jobs on the production build in Chromium, each in a tab and a process of its own.

import { join } from "node:path";
import { launchChromium } from "../../../scripts/browsers.mjs";
import { serve } from "../../../scripts/server.mjs";
import { root } from "../../../scripts/steps.mjs";
import { exampleButton, gzipHost, learnFirstNetwork } from "./first-visit.mjs";
import { MAIN, SINGLE } from "./names.mjs";
import { readTable, timeJob } from "./page.mjs";
import { hasWorker, peakMegabytes, residentMegabytes } from "./renderer.mjs";

/** Seconds past its time limit after which a job is taken to have hung. */
const PATIENCE = 60;

export async function addFileInput(page, file) {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement("input"), { type: "file" })),
  );
  await input.setInputFiles(file);
  return input;
}

export async function openBrowser(site = join(root, "dist")) {
  const browser = await launchChromium();
  const system = await browser.newBrowserCDPSession();
  const servers = { [MAIN]: await serve(site), [SINGLE]: await serve(site, { isolated: false }) };
  const used = new Set();

  /** Chromium has renderers of its own, and the last tab's may linger. */
  async function newRenderer() {
    const { processInfo } = await system.send("SystemInfo.getProcessInfo");
    const fresh = processInfo.filter(({ type, id }) => type === "renderer" && !used.has(id));
    const pid = fresh.find(({ id }) => hasWorker(id))?.id;
    used.add(pid);
    return pid;
  }

  async function runInTab(context, target, { job, file, threads, abortIn }) {
    await context.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
    }, threads);
    const page = await context.newPage();
    await page.goto(servers[target].url);
    await page.waitForFunction(() => window.dagsmith !== undefined);
    const input = await addFileInput(page, file);
    const pid = await newRenderer();
    const idleMb = residentMegabytes(pid);
    if (job.task !== "inspect") await input.evaluate(readTable, job);
    const loadedMb = residentMegabytes(pid);
    const run = await input.evaluate(timeJob, { job, abortIn });
    if (target === MAIN && threads > 1 && run.threads === 1) {
      throw new Error("the page fell back to one thread");
    }
    return { ...run, idleMb, loadedMb, peakMb: peakMegabytes(pid) };
  }

  return {
    version: browser.version(),
    async run(target, call) {
      const context = await browser.newContext({ serviceWorkers: "block" });
      const limit = (call.job.timeLimit ?? 60) + PATIENCE;
      let timer;
      const hung = new Promise((_, reject) => {
        timer = setTimeout(() => reject(new Error(`no answer in ${limit} s`)), limit * 1000);
      });
      try {
        return await Promise.race([runInTab(context, target, call), hung]);
      } finally {
        clearTimeout(timer);
        await context.close();
      }
    },
    /** Times a first visit, in seconds from asking for the page. */
    async visit({ isolated }) {
      const host = await gzipHost(site, { isolated, throttled: true });
      const context = await browser.newContext();
      try {
        const page = await context.newPage();
        const started = performance.now();
        const elapsed = () => (performance.now() - started) / 1000;
        await page.goto(host.url, { waitUntil: "commit" });
        await exampleButton(page).waitFor();
        const firstScreen = elapsed();
        await learnFirstNetwork(page);
        const seconds = elapsed();
        return {
          firstScreen,
          seconds,
          threads: await page.evaluate(() => window.dagsmith.threads),
        };
      } finally {
        await context.close();
        host.close();
      }
    },
    async close() {
      await browser.close();
      for (const server of Object.values(servers)) server.close();
    },
  };
}

// `npm run pictures`: takes the manual's pictures again, from the site that was last built.

import { launchChromium } from "./browsers.mjs";
import { serve } from "./server.mjs";

const server = await serve("dist", { base: "/", isolated: true });
const browser = await launchChromium();

/** Opens the page in a browser that has never seen it, and gives `steps` the ways to use it. */
async function visit(hash, steps) {
  const viewport = { width: 1280, height: 800 };
  const context = await browser.newContext({ viewport, serviceWorkers: "block" });
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(server.url + hash);
  await page.waitForFunction(() => window.dagsmith?.threads);
  const press = (name) => page.getByRole("button", { name }).first().click();
  const working = page
    .locator("[aria-busy=true], [data-checking=true], progress")
    .or(page.getByText("Being proved"));

  /** Work can follow work, so the page must be at rest for a moment. */
  async function settle() {
    do {
      await working.first().waitFor({ state: "detached" });
      await page.waitForTimeout(700);
    } while ((await working.count()) > 0);
  }

  await steps({
    page,
    press,
    settle,
    open: (name) => page.getByRole("tab", { name }).click(),
    choose: (field, label) => page.getByLabel(field, { exact: true }).selectOption({ label }),
    async take(name) {
      await page.mouse.move(0, 0);
      await settle();
      await page.screenshot({ path: `docs/images/${name}.png` });
      console.log(`docs/images/${name}.png`);
    },
  });
  await context.close();
}

try {
  await visit("", async ({ page, press, choose, settle, take }) => {
    await take("first-screen");
    await press(/^Penguins/);
    await take("data");
    await press("Learn network");
    await take("network");
    await press(/^Sex$/);
    await press("What does it change?");
    await choose("Outcome", "Body Mass (g)");
    await settle();
    await page.locator(".chip", { hasText: "Species" }).click();
    await press("Estimate the effect");
    await page.locator(".answer", { hasText: "95% interval" }).waitFor();
    await take("effect");
  });
  await visit("", async ({ press, settle, take }) => {
    await press(/^Wine/);
    await press("Learn network");
    await settle();
    await press(/^Weights$/);
    await take("weights");
  });
  await visit("", async ({ press, open, settle, take }) => {
    await press(/^House votes/);
    await press("Learn network");
    await settle();
    await open("Compare");
    await press("Compare strategies");
    await take("compare");
    await open("Trust");
    await press("Check every edge");
    await take("trust");
  });
  await visit("", async ({ press, open, settle, take }) => {
    await press(/^Asia/);
    await press("Learn network");
    await settle();
    await open("Ask");
    await take("ask");
  });
  await visit("#lesson=recovery&step=2", ({ take }) => take("lessons"));
} finally {
  await browser.close();
  server.close();
}

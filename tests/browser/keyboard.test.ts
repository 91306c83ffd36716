// The page without a mouse: by keyboard alone, and by touch.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { turnTo, use } from "./keys";
import { shown } from "./networks";
import { browserSite, button, learn, nodeBoxes, openTable, result } from "./site";
import { fixture } from "./tables";

const visit = browserSite();

async function networkText(page: Page): Promise<string[]> {
  await use(button(page, "Read as text"));
  const rows = page.getByRole("table", { name: "Edges by variable" }).locator("tbody tr");
  await rows.first().waitFor();
  const lines = await rows.allInnerTexts();
  await page.keyboard.press("Escape");
  return lines.map((line) => line.replaceAll("\t", " | "));
}

test("from an example to a saved figure and an answer, by keyboard alone", async () => {
  const page = await visit();
  await use(button(page, "Asia"));
  await turnTo(page, "Data");
  await use(page.getByLabel("Use Visit to Asia"), "Space");
  await page.getByRole("heading", { name: /^7 of 8 columns/ }).waitFor();

  await turnTo(page, "Knowledge");
  await use(button(page, "Smoker"), "ArrowDown");
  await use(button(page, "Bronchitis"), "ArrowDown");
  await page.keyboard.press("ArrowDown");
  await use(button(page, "Learn network"));
  await page.locator(".network[aria-busy=false] .node").first().waitFor();
  expect((await result(page)).headline).toContain("Proved best");
  expect(await networkText(page)).toContain(
    "Smoker | None | Bronchitis (Follows from your rules) | Lung cancer",
  );

  await use(page.locator(".node[tabindex='0']"));
  await page.getByRole("complementary", { name: "Selected variable" }).waitFor();
  const saved = page.waitForEvent("download");
  await use(button(page, "Save figure as SVG"));
  expect((await saved).suggestedFilename()).toMatch(/\.svg$/);

  await turnTo(page, "Compare");
  await use(button(page, "Compare strategies"));
  await page.getByRole("figure", { name: "Loss on unseen rows" }).waitFor();
  await button(page, "Stop comparing").waitFor({ state: "detached" });

  await turnTo(page, "Trust");
  await use(button(page, "Check every edge"));
  await page.locator(".edge-table").waitFor();
  await button(page, "Stop checking").waitFor({ state: "detached" });
  expect((await networkText(page)).join()).toMatch(/Bronchitis \(solid, support/);

  await turnTo(page, "Ask");
  await use(page.locator(".belief [data-handle][tabindex='0']"), "Tab");
  const state = String(await page.locator(":focus").getAttribute("aria-label"));
  await page.keyboard.press("Enter");
  await expect.poll(() => shown(page, state)).toBe("100%");
});

test("on a phone, one finger scrolls the page past the network and two zoom it", async () => {
  const page = await visit();
  await page.setViewportSize({ width: 390, height: 700 });
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await learn(page);
  await page.getByText(/^The strongest tie/).waitFor();
  await page.evaluate(() => scrollTo(0, 150));

  async function touch(fingers: (step: number) => { x: number; y: number }[]): Promise<void> {
    for (let step = 0; step <= 6; step++) {
      const type = step === 0 ? "touchStart" : "touchMove";
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: fingers(step) });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  const camera = () => page.locator(".scene").getAttribute("transform");
  const [node = { x: 0, y: 0, width: 0 }] = await nodeBoxes(page);

  await touch((step) => [-1, 1].map((side) => ({ x: 195 + side * (120 + 3 * step), y: node.y })));
  await expect.poll(async () => (await nodeBoxes(page))[0]?.width).toBeGreaterThan(node.width);

  const zoomed = await camera();
  const [{ x, y } = node] = await nodeBoxes(page);
  await touch((step) => [{ x, y: y - 25 * step }]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(200);
  expect(await camera()).toBe(zoomed);
  expect(await page.locator(".node[aria-pressed=true]").count()).toBe(0);
});

// Looking at a network, moving it and saving it.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { overlaps } from "../../www/network/geometry";
import {
  browserSite,
  button,
  checked,
  download,
  learn,
  nodeBoxes,
  openTable,
  savedEdges,
} from "./site";
import { ASIA, tangledTable } from "./tables";

const visit = browserSite();

async function overlappingNodes(page: Page) {
  const boxes = await nodeBoxes(page);
  return boxes.filter((a) => boxes.some((b) => a !== b && overlaps(a, b))).map(({ name }) => name);
}

test("nodes can be dragged, never land on each other, and stay put in the next run", async () => {
  const page = await visit();
  await openTable(page, "asia.csv", readFileSync(ASIA));
  await learn(page);
  const before = await nodeBoxes(page);
  await button(page, "Smoker").dragTo(button(page, "Tuberculosis"));
  const dragged = await nodeBoxes(page);
  const moved = dragged.filter(({ x, y }, i) => x !== before[i]?.x || y !== before[i]?.y);
  expect(moved.map(({ name }) => name)).toEqual(["Smoker"]);
  expect(await overlappingNodes(page)).toEqual([]);

  await learn(page, "chow-liu");
  expect(await nodeBoxes(page)).toEqual(dragged);

  await button(page, "Zoom in").click();
  expect((await nodeBoxes(page))[0]?.width).toBeCloseTo((dragged[0]?.width ?? 0) * 1.4, 0);
});

test("the keyboard reaches a variable's family and local score", async () => {
  const page = await visit();
  await openTable(page, "asia.csv", readFileSync(ASIA));
  await learn(page);
  await checked(page);
  await button(page, "TB or cancer").press("Enter");
  const card = page.getByRole("complementary", { name: "Selected variable" });
  const [parents, children, score, strength] = await card.locator("dd").allTextContents();
  expect(parents).toMatch(/^(?=.*Tuberculosis)(?=.*Lung cancer)/);
  expect(children).toContain("Abnormal X-ray");
  expect(score).toMatch(/^−\d+\.\d\d$/);
  expect(strength).toMatch(/^\d\.\d\d, \d+%$/);

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  expect(await card.getByRole("heading").textContent()).not.toBe("TB or cancer");
  await page.keyboard.press("Escape");
  expect(await card.count()).toBe(0);
});

test("a large network fits the view, and search leads to a neighbourhood", async () => {
  const page = await visit();
  await openTable(page, "wide.csv", tangledTable(200));
  await learn(page, "chow-liu");
  await checked(page);
  expect(await overlappingNodes(page)).toEqual([]);
  const view = await page.getByRole("application", { name: "Network" }).boundingBox();
  if (!view) throw new Error("the network is not shown");
  const centred = { ...view, x: view.x + view.width / 2, y: view.y + view.height / 2 };
  const boxes = await nodeBoxes(page);
  const isInside = ({ x, y, width, height }) =>
    2 * Math.abs(x - centred.x) + width < view.width &&
    2 * Math.abs(y - centred.y) + height < view.height;
  expect(boxes.filter(isInside)).toHaveLength(200);

  await page.getByLabel("Find a variable").fill("v117");
  const relatives = await page.locator(".variable-card dd button").count();
  await button(page, "Show its neighbourhood").click();
  await expect.poll(() => page.locator(".node").count()).toBe(relatives + 1);
});

test("names stay text in the page and in saved files, which are light in a dark theme", async () => {
  const names = ["<b>x</b>&amp;", "=1+1", "constructor"];
  const rows = Array.from({ length: 40 }, (_, row) => names.map(() => row % 2).join(","));
  const page = await visit();
  await page.emulateMedia({ colorScheme: "dark" });
  await openTable(page, "names.csv", [names.join(","), ...rows].join("\n"));
  await learn(page);
  expect(await page.locator(".node text").allTextContents()).toEqual(names);
  await button(page, "constructor").click();
  expect(await page.locator(".variable-card dd").nth(2).textContent()).toMatch(/^−\d/);

  const svg = String(await download(page, "Save figure as SVG"));
  const saved = await page.evaluate((text) => {
    const figure = new DOMParser().parseFromString(text, "image/svg+xml");
    return {
      labels: [...figure.querySelectorAll("tspan")].map((label) => label.textContent),
      background: figure.querySelector("rect")?.getAttribute("fill"),
    };
  }, svg);
  expect(saved).toEqual({ labels: names, background: expect.stringMatching(/^#f+$/) });
  expect(svg).not.toContain("var(");

  const png = await download(page, "Save figure as PNG");
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBe(3 * Number(svg.match(/width="(\d+)"/)?.[1]));
  expect(await savedEdges(page)).toContain("'=1+1");
});

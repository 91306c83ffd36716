// From the first network onward, with only what the page offers.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixedStream } from "../../www/network/layout/random";
import { clinicTable, TRUE_EFFECT } from "./clinic";
import {
  browserSite,
  button,
  checked,
  download,
  edges,
  learn,
  nodeBoxes,
  openTable,
  result,
  savedEdges,
  showView,
} from "./site";

const visit = browserSite();

const SCALES = ["calm", "kind", "tidy"];

/** Items from 1 to 6 for each of three unrelated traits. The first of each is worded in reverse. */
function questionnaire({ idle = 0, length = 5 } = {}): string {
  const random = fixedStream();
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const answer = (level: number) => Math.min(6, Math.max(1, Math.round(3.5 + level + normal())));
  const items = Array.from({ length }, (_, index) => index + 1);
  const others = [..."uvwxyz"].slice(0, idle);
  const rows = Array.from({ length: 700 }, () => [
    ...SCALES.map(normal).flatMap((trait) =>
      items.map((item) => answer(item === 1 ? -trait : trait)),
    ),
    ...others.map(() => answer(0)),
  ]);
  return [
    [...SCALES.flatMap((scale) => items.map((item) => scale + item)), ...others],
    ...rows,
  ].join("\n");
}

async function learned(table: string, phone = false): Promise<Page> {
  const page = await visit({ phone });
  await openTable(page, "table.csv", table);
  await learn(page);
  await checked(page);
  await page.locator(".network[aria-busy=false]").waitFor();
  return page;
}

const focused = (page: Page) => page.evaluate(() => document.activeElement?.tagName);

test("a clinical table leads from a variable's card to an adjusted effect", async () => {
  const page = await learned(clinicTable());
  expect(await page.locator(".findings").textContent()).toMatch(
    /^The strongest tie is that \w+ = yes goes with \w+ = yes\. Resampling the rows bears out 6 of its 6 edges/,
  );
  await button(page, "treated").click();
  await button(page, "What does it change?").click();
  await page.getByLabel("Outcome", { exact: true }).selectOption({ label: "died" });
  expect(await focused(page)).not.toBe("BODY");
  await button(page, "Estimate the effect").click();
  const answer = await page.locator(".answer", { hasText: "adjusted for" }).textContent();
  const [, points] = /−([\d.]+)/.exec(answer ?? "") ?? [];
  expect(Math.abs(-Number(points) / 100 - TRUE_EFFECT)).toBeLessThan(0.05);

  await page.getByLabel("Outcome", { exact: true }).selectOption({ label: "cough" });
  await page.getByText("You have changed the form above since effect 1.").waitFor();
});

test("a questionnaire is drawn by weight, in its clusters, and saved with the weights", async () => {
  const page = await learned(questionnaire());
  expect(await button(page, "Weights").getAttribute("aria-pressed")).toBe("true");
  expect(await page.locator(".edge polygon").count()).toBe(0);
  const boxes = await nodeBoxes(page);
  const distanceTo = (scale, { x, y }) => {
    const members = boxes.filter(({ name }) => name?.startsWith(scale));
    return members.reduce((sum, other) => sum + Math.hypot(other.x - x, other.y - y), 0);
  };
  for (const own of boxes) {
    const [nearest] = SCALES.toSorted((a, b) => distanceTo(a, own) - distanceTo(b, own));
    expect(own.name).toContain(nearest);
  }

  const [header, ...rows] = (await savedEdges(page))
    .trim()
    .split("\r\n")
    .map((row) => row.split(","));
  expect(header).toEqual(["from", "to", "weight", "lower", "upper"]);
  for (const [from, to, ...numbers] of rows.filter(
    ([from, to]) => from?.slice(0, 4) === to?.slice(0, 4),
  )) {
    const [weight = 0, lower = 0, upper = 0] = numbers.map(Number);
    expect(weight < 0).toBe(`${from} ${to}`.includes("1"));
    expect(lower < weight && weight < upper).toBe(true);
  }
  expect(await savedEdges(page, "Adjacency matrix")).toContain(`,${rows[0]?.[2]}`);

  await button(page, "Colour by name").click();
  await expect.poll(() => focused(page)).toBe("NAV");
  await button(page, "Make a figure for print").click();
  const svg = String(await download(page, "Save for print as SVG"));
  for (const text of [...SCALES, "Positive", "Negative"]) expect(svg).toContain(`>${text}<`);
  expect(svg).not.toContain("Direction");
  await page.keyboard.press("Escape");

  await button(page, "Read the weights").click();
  await page.getByRole("table", { name: "Strength of the variables" }).getByText("calm3").waitFor();
});

test("an arrow that resamples do not bear out is drawn only in the plain class", async () => {
  const page = await learned(questionnaire({ length: 7 }));
  const arrows = async (drawing: string) => {
    await button(page, drawing).click();
    return (await edges(page)).filter((edge) => edge.includes("→")).length;
  };
  const [holding, plain] = [await arrows("What holds"), await arrows("Equivalence class")];
  expect(plain).toBeGreaterThan(5);
  expect(holding).toBeLessThan(plain / 3);
});

test("a large figure folds away what is unconnected, and a prediction shows its own part", async () => {
  const page = await learned(questionnaire({ idle: 4 }));
  expect(await page.locator(".node").count()).toBe(15);
  await button(page, "Show 4 unconnected variables").click();
  expect(await page.locator(".node").count()).toBe(19);

  await button(page, "calm2").click();
  await button(page, "What predicts it?").click();
  await page.getByRole("heading", { name: /^calm2 is predicted from/ }).waitFor();
  await page.locator(".network[aria-busy=false]").waitFor();
  const shown = (await nodeBoxes(page)).map(({ name }) => name);
  expect(shown).toEqual(expect.arrayContaining(["calm1", "calm2", "calm3", "calm4", "calm5"]));
  expect((await result(page)).headline).toBe(
    `calm2 is predicted from ${shown.length - 1} variables`,
  );
  await showView(page, "Learn");
  await button(page, "Colour by name").waitFor();
});

test("on a phone an example opens at the top of the page", async () => {
  const page = await visit({ phone: true });
  await page.locator(".examples button").last().click();
  await page.locator(".workspace").waitFor();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
  expect(await focused(page)).not.toBe("BODY");
});

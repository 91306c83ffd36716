// The lessons, walked through as a teacher would.

import { expect, test } from "vitest";
import { shown } from "./networks";
import { browserSite, button, edges, result } from "./site";
import { after, next, open, press } from "./slides";

const visit = browserSite();

test("explaining away, from the first screen into the full tool", async () => {
  const page = await visit();
  const first = page.getByRole("link", { name: "Explaining away" });
  // 0.5 × 0.1 + 0.5 × 0.01.
  expect(await after(page, () => first.click())).toContain("lung cancer is 5.5%");
  expect(await next(page)).toContain("Lung cancer rises from 5.5% to 48.9%");
  expect(await next(page)).toContain("Lung cancer falls from 48.9% to 5.5%");
  expect(await next(page)).toContain("Lung cancer stays at 5.5%");
  await next(page);
  expect(await press(page, "Bronchitis: yes")).toContain("Lung cancer falls");
  await press(page, "Tuberculosis: yes");
  expect(await press(page, "TB or cancer: no")).toContain("impossible");
  await press(page, "TB or cancer: no");
  await button(page, "Open in the full tool").click();
  await expect.poll(() => shown(page, "tub: yes")).toBe("100%");
});

test("a lesson leaves the findings of an open Asia network alone", async () => {
  const page = await visit();
  await button(page, "Asia network").click();
  await button(page, "smoke: no").click();
  await button(page, "Clear all").waitFor();
  await open(page, "#lesson=explaining-away&step=2");
  await button(page, "Open in the full tool").click();
  await expect.poll(() => shown(page, "xray: yes")).toBe("100%");
  await page.getByLabel("Table in view").selectOption({ label: "Asia network" });
  await expect.poll(() => shown(page, "smoke: no")).toBe("100%");
  expect(await button(page, "xray: yes").getAttribute("aria-pressed")).toBe("false");
});

test("recovery is the same on one thread, and its words follow the seed", async () => {
  for (const isolated of [true, false]) {
    const page = await visit({ isolated });
    expect(await open(page, "#lesson=recovery")).toContain("8 variables and 8 arcs");
    expect(await next(page)).toContain("From 50 rows: 9 differences Exact search finds 3 of the 8");
    expect(await next(page)).toContain("From 500 rows: 5 differences");
    expect(await next(page)).toContain("From 5,000 rows: a perfect match");
    await press(page, "Next seed");
    expect(await press(page, "Next seed")).toContain("From 5,000 rows: 5 differences");
    await next(page);
    expect(await press(page, "50")).toContain("From 50 rows: 9 differences");
    await button(page, "Open in the full tool").click();
    await expect.poll(async () => (await result(page)).facts["Distance (SHD)"]).toBe("9");
  }
});

test("reversing an arc changes the score only with the class", async () => {
  const page = await visit();
  expect(await open(page, "#lesson=equivalence")).toContain("5,000 rows");
  expect(await next(page)).toMatch(/the same as the original.*are equivalent/);
  expect(await next(page)).toMatch(/lower than the original.*collider/);
  expect(await next(page)).toContain("agree on 5 directions, and differ on 3");
  await next(page);
  expect(await press(page, "Reverse Smoker → Bronchitis")).toContain("the same as");
  expect(await press(page, "K2")).toContain("K2 tells them apart");
  expect(await press(page, "Reverse Bronchitis → Short of breath")).toContain("cycle");
  expect(await press(page, "Reverse Bronchitis → Smoker")).toContain("collider");
  await button(page, "Open in the full tool").click();
  await page.locator(".run").waitFor();
});

test("greedy search fails, and tabu search is replayed", async () => {
  const page = await visit({ isolated: false });
  expect(await open(page, "#lesson=search")).toContain("60 observations");
  expect(await next(page)).toMatch(/finds nothing.*−131\.60/);
  expect(await next(page)).toMatch(/Proved best.*3 networks tie.*−92\.00/);
  await next(page);
  expect(await edges(page)).toEqual([]);
  expect(await press(page, "Next move")).toContain("Downhill");
  expect(await press(page, "Next move")).toMatch(/Uphill.*−92\.00/);
  expect(await edges(page)).toEqual(["left → lamp", "right → lamp"]);
  expect(await next(page)).toContain("9.17 lower than exact search");
  await next(page);
  expect(await press(page, "First peak")).toContain("−2,663.01");
  expect(await press(page, "Its best")).toMatch(/the same as exact.*−2,653\.84/);
  expect(await press(page, "Zoo")).toContain("8.09 lower than exact");
  await press(page, "Its best");
  await press(page, "House votes");
});

test("the prior changes the answer, and held-out rows choose", async () => {
  const page = await visit({ isolated: false });
  expect(await open(page, "#lesson=prior")).toContain("has 13 arcs");
  expect(await next(page)).toContain("With ESS 100, it has 26 arcs");
  expect(await press(page, "1")).toContain("equivalent to the network for ESS 1");
  expect(await next(page)).toContain("from 13 to 26 arcs");
  expect(await next(page)).toContain("ESS 10 has the lowest loss");
  await press(page, "Zoo");
  expect(await next(page)).toMatch(/Too close to call:.*Chow-Liu tree/);
  await next(page);
  expect(page.url()).toContain("lesson=separation");
});

test("a confounder turns a comparison round, and adjusting turns it back", async () => {
  const page = await visit();
  // 289 and 273 of 350.
  expect(await open(page, "#lesson=confounding")).toMatch(/82\.6%.*78\.0%/);
  expect(await next(page)).toMatch(/86\.7%.*93\.1%.*68\.8%.*73\.0%/);
  expect(await next(page)).toContain("The rows go against the one independence");
  // (357 (81/87 − 234/270) + 343 (192/263 − 55/80)) / 700.
  expect(await next(page)).toContain("by +5.4 percentage points");
});

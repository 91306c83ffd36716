// From a file to a figure, as a user gets there.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { browserSite, button, download, learn, learnEndlessly, openTable, result } from "./site";
import { ASIA, fixture, tangledTable } from "./tables";

const visit = browserSite();

test.for([
  { isolated: true, status: "on 2 threads" },
  { isolated: false, status: "on 1 thread" },
])("ilp and astar prove the same network $status", async ({ isolated, status }) => {
  const page = await visit({ isolated });
  expect(await page.getByRole("banner").textContent()).toContain(status);
  expect(await button(page, "Learn network").isDisabled()).toBe(true);

  await openTable(page, "asia.csv", readFileSync(ASIA));
  const columns = page.getByRole("region", { name: "Columns" });
  expect(await columns.textContent()).toMatch(/5,000 rows, 8 variables.*Smoker2 states/);

  for (const algorithm of ["ilp", "astar"]) {
    await learn(page, algorithm);
    const { headline, facts } = await result(page);
    expect(headline).toBe("Proved best among all networks with at most 3 parents per variable");
    expect(await page.locator(".node").count()).toBe(8);
    expect(String(await page.locator(".edge").count())).toBe(facts.Arcs);
  }
  await button(page, "Overlay run 1").click();
  await expect
    .poll(async () => (await result(page)).headline)
    .toBe("Runs 2 and 1 are equivalent; their scores tie");
});

test("each example is credited, and gives a proved network in one press", async () => {
  const page = await visit();
  for (const [name, credit, variables] of [
    ["Asia", "Lauritzen", 8],
    ["Zoo", "Forsyth", 17],
    ["House votes", "Schlimmer", 17],
  ] as const) {
    await button(page, name).click();
    expect(await page.getByRole("region", { name: "Columns" }).textContent()).toContain(credit);
    await learn(page);
    expect((await result(page)).headline).toMatch(/^Proved best/);
    expect(await page.locator(".node").count()).toBe(variables);
    await page.getByLabel("Table in view").selectOption("Examples…");
  }
});

test("a dropped file is opened, and undecided directions have no arrowheads", async () => {
  const page = await visit();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "chain.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, fixture("chain.csv"));
  await learn(page);
  expect((await result(page)).facts["Score (BDeu, ESS 1)"]).toBe("−257.37");
  expect(await page.locator(".edge").count()).toBe(2);
  expect(await page.locator(".edge polygon").count()).toBe(0);
  await button(page, "DAG").click();
  expect(await page.locator(".edge polygon").count()).toBe(2);
});

test("an overlay shows what hill climbing missed", async () => {
  const page = await visit();
  await openTable(page, "switches.csv", fixture("two_switches.csv"));
  await learn(page, "exact");
  await learn(page, "hc");
  expect((await result(page)).headline).toBe(
    "Hill climbing scores 39.60 below run 1, the proved best",
  );

  await button(page, "Overlay run 1").click();
  await button(page, "End overlay").waitFor();
  const { headline, facts } = await result(page);
  expect(headline).toBe(
    "Runs 2 and 1 share 0 of 2 edges; under BDeu, ESS 1, run 1 scores 39.60 higher",
  );
  expect(facts["Distance (SHD)"]).toBe("2");
  expect(await page.locator(".edge[data-kind=second-only]").count()).toBe(2);
  expect(String(await download(page, "Save runs as CSV"))).toMatch(/1,exact,bdeu,1,3,1,-92\.0010/);
});

test("Stop keeps the best network so far, and does not call it proved", async () => {
  const page = await visit();
  await openTable(page, "tangle.csv", tangledTable(60));
  await learnEndlessly(page);
  await page.getByRole("img", { name: "Best score and upper bound over time" }).waitFor();
  await button(page, "Stop").click();
  await page.getByText("You stopped it.").waitFor();
  expect((await result(page)).headline).toMatch(/^Best found in /);
  await expect.poll(() => page.locator(".node").count()).toBe(60);
});

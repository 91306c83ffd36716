// The Trust view, checked against the reports that the engine gives for the same jobs.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Job, Pdag, ReportOf } from "../../www/engine/index";
import {
  browserSite,
  button,
  download,
  edges,
  nodeBoxes,
  openTable,
  result,
  showView,
  starveProofs,
} from "./site";
import { ASIA, tangledTable, ZOO } from "./tables";

const visit = browserSite();

/** Nine of the zoo's columns: quick to prove, and with several networks on the usual grid. */
const ANIMALS = readFileSync(ZOO, "utf8").replace(/^((?:[^,\n]*,){8}[^,\n]*).*$/gm, "$1");
const VERDICTS = {
  solid: "Solid",
  required: "Required",
  "depends-on-prior": "Depends on the prior",
  fragile: "Fragile",
};

async function openTrust(table = ANIMALS, isolated = true): Promise<Page> {
  const page = await visit({ isolated });
  await openTable(page, "table.csv", table);
  await showView(page, "Trust");
  await page.getByText("Priors and resampling").click();
  return page;
}

async function check(page: Page): Promise<void> {
  await button(page, "Check every edge").click();
  await page.locator(".network[aria-busy=false] .node").first().waitFor();
  await button(page, "Stop checking").waitFor({ state: "detached" });
}

async function reportOf<J extends Job>(page: Page, job: J): Promise<ReportOf<J>> {
  const run = ([text, table]: string[]) =>
    window.dagsmith?.run(JSON.parse(text ?? ""), new File([table ?? ""], "table.csv"));
  return (await page.evaluate(run, [JSON.stringify(job), ANIMALS])) as ReportOf<J>;
}

const question = (page: Page, words: string) => page.getByRole("region", { name: words });
const slider = (page: Page) => page.getByRole("slider");
const drawn = async (page: Page, selector: string) =>
  (await page.locator(`.edge${selector} title`).allTextContents()).sort();
const lines = ({ directed, undirected }: Pdag) =>
  [...directed.map((arc) => arc.join(" → ")), ...undirected.map((arc) => arc.join(" – "))].sort();
const pair = (line: string) => String(line.split(/ [→–] /).sort());

function tableRows(page: Page): Promise<string[][]> {
  return page
    .locator(".edge-table tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.children].map((cell) => (cell.querySelector("button") ?? cell).textContent ?? ""),
      ),
    );
}

test("the table gives the report's numbers, sorts, and leads to the edge", async () => {
  const page = await openTrust();
  await check(page);
  const report = await reportOf(page, { task: "trust" });
  await button(page, `Show all ${report.edges.length} edges`).click();
  const percent = (share: number | null) => `${Math.floor(100 * (share ?? 0) + 1e-9)}%`;
  const expected = report.edges.map((edge) => [
    `${edge.from} ${edge.directed ? "→" : "–"} ${edge.to}`,
    edge.verdict && VERDICTS[edge.verdict],
    percent(edge.support),
    percent(edge.priorShare),
    edge.cost === 0 ? "0 (tie)" : (edge.cost?.toFixed(2) ?? "–"),
  ]);
  expect((await tableRows(page)).map((row) => row.slice(0, 5)).sort()).toEqual(expected.sort());
  const own = report.edges.filter(({ inNetwork }) => inNetwork);
  const solid = own.filter(({ verdict }) => verdict === "solid");
  expect((await result(page)).headline).toContain(`${own.length} edges: ${solid.length} solid`);
  expect(await page.locator(".trust-rule").textContent()).toContain("support of at least 85%");

  const costs = own.map(({ cost }) => cost ?? 0).sort((a, b) => a - b);
  const shownCosts = async () =>
    (await tableRows(page)).slice(0, own.length).map((row) => Number.parseFloat(row[4] ?? ""));
  const rounded = costs.map((cost) => Number(cost.toFixed(2)));
  await button(page, "Cost").click();
  expect(await shownCosts()).toEqual([...rounded].reverse());
  await button(page, "Cost").click();
  expect(await shownCosts()).toEqual(rounded);
  expect(await page.locator("th[aria-sort=ascending] button").textContent()).toBe("Cost");

  const widths = await page
    .locator(".edge > path:not(.edge-target)")
    .evaluateAll((paths) => paths.map((path) => Number(path.getAttribute("stroke-width"))));
  const ranks = (values: number[]) => values.map((a) => values.filter((b) => b < a).length);
  expect(ranks(widths)).toEqual(ranks(own.map(({ support }) => support ?? 0)));

  const visitor = report.edges.find(({ inNetwork, priorShare }) => !inNetwork && priorShare);
  await button(page, `${visitor?.from} – ${visitor?.to}`).click();
  const marked = await page.locator(".edge[data-kind=added] [data-selected=true]").textContent();
  expect(pair(marked ?? "")).toBe(pair(`${visitor?.from} – ${visitor?.to}`));
  const saved = String(await download(page, "Save edges as CSV"));
  expect(saved).toContain(
    `${own[0]?.from},${own[0]?.to},${own[0]?.verdict},true,${own[0]?.support}`,
  );
});

test("every column fits a projector, with long names and large costs", async () => {
  const page = await openTrust(readFileSync(ASIA, "utf8"));
  await page.getByLabel("Repeat on fewer rows").uncheck();
  await page.getByLabel("Resamples", { exact: true }).fill("10");
  await check(page);
  const table = page.locator(".edge-table");
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("the sliders redraw the network while its nodes stay put", async () => {
  const page = await openTrust();
  await check(page);
  const { sweep, costs, strength } = await reportOf(page, { task: "trust", subsamples: true });
  if (!sweep || !costs.network) throw new Error("the report is incomplete");
  expect(sweep.classes.length).toBeGreaterThan(2);
  const prior = await question(page, "depend on the prior").textContent();
  expect(prior).toContain(`longest from ${sweep.pointsInterval?.join(" to ")}, its robustness`);
  expect(prior).toContain(`${sweep.averageInterval?.join(" to ")}, averaged over 10 orders`);
  expect(prior).not.toContain("not proved");
  expect(await page.locator(".band").count()).toBe(sweep.classes.length);

  const places = await nodeBoxes(page);
  const own = lines(costs.network.pdag).map(pair);
  for (const { to, pdag } of sweep.classes) {
    await slider(page).fill(String(sweep.grid.indexOf(to)));
    expect(await slider(page).getAttribute("aria-valuetext")).toBe(String(to));
    expect(await drawn(page, ":not([data-kind=removed])")).toEqual(lines(pdag));
    const added = lines(pdag).filter((line) => !own.includes(pair(line)));
    expect(await drawn(page, "[data-kind=added]")).toEqual(added);
    const removed = own.filter((ends) => !lines(pdag).map(pair).includes(ends));
    expect((await drawn(page, "[data-kind=removed]")).map(pair).sort()).toEqual(removed.sort());
    expect(await nodeBoxes(page)).toEqual(places);
  }
  await slider(page).press("ArrowLeft");
  expect(await slider(page).getAttribute("aria-valuetext")).toBe("3.9");
  await page.locator(".ess-picker rect").nth(4).click();
  expect(await slider(page).getAttribute("aria-valuetext")).toBe("0.5");

  const grid = String(await download(page, "Save Edges by ESS as CSV"))
    .trim()
    .split("\r\n");
  const cells = grid.slice(1).map((row) => row.split(",").slice(1).map(Number));
  const totals = sweep.grid.map((_, at) => cells.filter((row) => row[at] === 1).length);
  expect(totals).toEqual(sweep.points.map(({ arcs }) => arcs.length));
  expect(String(await download(page, "Save Arcs against ESS as SVG"))).not.toContain("var(");
  const sizes = String(await download(page, "Save Interval and spread against rows as CSV"));
  for (const { rows, pointsInterval, averageInterval, arcSpread } of sweep.sizes) {
    expect(sizes).toContain(`${rows},${pointsInterval},optimal,${averageInterval},${arcSpread}`);
  }
  expect(await question(page, "more data").textContent()).toContain("From 12 to 101 rows");

  await button(page, "Averaged").click();
  const averaged = async () => (await edges(page)).map((line) => pair(line.split(":")[0] ?? ""));
  const pairs = (arcs: string[][]) => arcs.map((arc) => pair(arc.join(" – "))).sort();
  expect((await averaged()).sort()).toEqual(pairs(strength.arcs));
  await slider(page).fill("80");
  const strict = await reportOf(page, { task: "arc-strength", threshold: 0.8 });
  expect(strict.arcs.length).toBeLessThan(strength.arcs.length);
  expect((await averaged()).sort()).toEqual(pairs(strict.arcs));
});

test("a logarithmic grid, an order and the bootstrap's settings reach the engine", async () => {
  const page = await openTrust();
  await page.getByLabel("Logarithmic").check();
  await page.getByLabel("Highest ESS").fill("100");
  await page.getByLabel("Values", { exact: true }).fill("4");
  await page.getByLabel("Resamples", { exact: true }).fill("30");
  await page.getByLabel("Learn each resample by").selectOption({ label: "Hill climbing" });
  await page.getByLabel("an order of my own").check();
  const names = ANIMALS.slice(0, ANIMALS.indexOf("\n")).split(",");
  const order = [...names.slice(-2).reverse(), ...names.slice(0, -2)];
  for (const name of order.slice(0, 2)) await page.locator(".chip", { hasText: name }).click();
  await check(page);
  expect(await question(page, "Which edges").textContent()).toMatch(/30 resamples.*hill climbing/);

  const ess = { from: 0.1, to: 100, points: 4, log: true };
  const { classes } = await reportOf(page, { task: "prior-sweep", ess, order });
  await page.getByLabel("The charts and the slider follow").selectOption({ label: "Your order" });
  await slider(page).press("End");
  expect(await slider(page).getAttribute("aria-valuetext")).toBe("100");
  expect(await drawn(page, ":not([data-kind=removed])")).toEqual(
    classes.slice(-1).flatMap(({ pdag }) => lines(pdag)),
  );
});

test.each([true, false])("Stop keeps what is done (threads: %s)", async (isolated) => {
  const page = await openTrust(ANIMALS, isolated);
  await page.getByLabel("Repeat on fewer rows").uncheck();
  await page.getByLabel("Resamples", { exact: true }).fill("1000000");
  await button(page, "Check every edge").click();
  await button(page, "Averaged").waitFor();
  await button(page, "Stop checking").click();
  await page.getByText(/You stopped the check.*40 of 40 priors and [1-9][\d,]* resample/).waitFor();
  expect((await result(page)).headline).toMatch(/^Stopped before \d+ edges could be judged/);
  for (const [, verdict, support] of await tableRows(page)) {
    expect([verdict, support]).toEqual(["–", expect.stringMatching(/%$/)]);
  }
  await slider(page).press("End");
  expect(await page.locator(".slider output").textContent()).toContain("proved best");
});

test("where nothing was proved, every point and the interval say so", async () => {
  const page = await openTrust(tangledTable(60));
  await page.getByLabel("Step").fill("1.3");
  await page.getByLabel("Resamples", { exact: true }).fill("4");
  await page.getByLabel("Repeat on fewer rows").uncheck();
  await starveProofs(page);
  await showView(page, "Trust");
  await check(page);
  const steps = page.getByRole("img", { name: "Arcs against ESS" });
  const points = await steps.locator(".ess-picker title").allTextContents();
  expect(points).toEqual(Array(4).fill(expect.stringMatching(/not proved$/)));
  expect(await steps.getByText(/^RI.*not proved$/).count()).toBe(1);
  await page.getByText("Nothing here is proved").waitFor();
  await page.getByText("No edge has a cost").waitFor();
});

test("an empty grid and a score with no ESS get a clear message, and nothing is lost", async () => {
  // Either twin serves as well as the other, so an edge to one of them costs nothing.
  const rows = Array.from({ length: 60 }, (_, row) => {
    const twin = row % 2 ? "yes" : "no";
    return [twin, twin, row % 7 ? twin : "maybe"].join(",");
  });
  const page = await openTrust(["__proto__,<b>twin</b>,c", ...rows].join("\n"));
  await check(page);
  const found = await tableRows(page);
  expect(found.map((row) => row[4])).toContain("0 (tie)");
  await page.getByText("A cost of 0 says that an equally good network lacks the edge").waitFor();

  await page.getByLabel("Lowest ESS").fill("5");
  await button(page, "Check every edge").click();
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/grid .* is empty/);
  expect(await tableRows(page)).toEqual(found);

  await showView(page, "Learn");
  await page.getByLabel("Score").selectOption("bic");
  await showView(page, "Trust");
  await page.getByText("You have changed the score since this check.").waitFor();
  await check(page);
  await page.getByText("BIC has no equivalent sample size (ESS) to vary").waitFor();
  expect(await slider(page).count()).toBe(0);
  expect((await result(page)).headline).toMatch(/^2 edges: /);
});

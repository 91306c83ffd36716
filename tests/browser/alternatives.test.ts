// Beyond one network: probabilities of edges, the near-best, PC, GES and a bound on treewidth.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixedStream } from "../../www/network/layout/random";
import {
  browserSite,
  button,
  download,
  enter,
  learn,
  nodeBoxes,
  openTable,
  result,
  showView,
} from "./site";
import { open, press } from "./slides";

const visit = browserSite();

/** Three causes of one effect, which has an effect of its own, and a column of noise. */
function table(rows: number): string {
  const random = fixedStream();
  const bit = (p: number) => Number(random() < p);
  const line = () => {
    const causes = [bit(0.5), bit(0.5), bit(0.5)];
    const sick = bit(0.05 + 0.3 * causes.reduce((sum, one) => sum + one));
    return [...causes, sick, bit(0.1 + 0.8 * sick), bit(0.5)].map((one) => (one ? "yes" : "no"));
  };
  return ["cold,damp,dust,sick,absent,coin", ...Array.from({ length: rows }, line)].join("\n");
}

async function opened(rows: number): Promise<Page> {
  const page = await visit();
  await openTable(page, "staff.csv", table(rows));
  await learn(page);
  return page;
}

const direct = (page: Page, job: object, rows: number) =>
  page.evaluate(
    ([own, text]) => window.dagsmith.run(own, new File([text], "staff.csv")),
    [job, table(rows)],
  );
const headline = async (page: Page) => (await result(page)).headline;

test("Trust gives each edge its probability, by sums and by sampling", async () => {
  const page = await opened(150);
  await showView(page, "Trust");
  await button(page, "Probabilities").click();
  await button(page, "Weigh all networks").click();
  const rows = page.getByRole("table", { name: "Probability of each edge" }).getByRole("row");
  await rows.first().waitFor();
  const { arcs } = await direct(page, { task: "arc-posterior" }, 150);
  const of = (a, b) => arcs.find(({ from, to }) => from === a && to === b).probability;
  const cells = await rows.last().locator("th, td").allTextContents();
  const [from, to] = cells[0].split(" → ");
  const [edge, percent] = [of(from, to) + of(to, from), (p) => `${Math.round(100 * p)}%`];
  expect(cells.slice(1, 3)).toEqual([
    percent(edge),
    `${percent(of(from, to) / edge)} : ${percent(of(to, from) / edge)}`,
  ]);
  expect(String(await download(page, "Report"))).toContain("summed exactly (Tian and He, 2009)");

  await page.getByText("Method and effort").click();
  await page.getByLabel("Work them out by").selectOption({ label: "Sampling (MCMC)" });
  await button(page, "Weigh all networks").click();
  await page.getByText("The 8 chains agree").waitFor();
  expect(String(await download(page, "Report"))).toContain("@article{friedman2003");
});

test("the near-best networks are stepped through with the nodes held still", async () => {
  const page = await opened(150);
  await showView(page, "Trust");
  await button(page, "Near-best").click();
  await button(page, "List the near-best").click();
  const { networks, shared } = await direct(page, { task: "near-best" }, 150);
  await expect
    .poll(() => headline(page))
    .toMatch(`${networks.length} networks explain the table about as well; all share`);
  expect(await page.locator(".edge[data-kind=learned]").count()).toBe(shared.length);
  const before = await nodeBoxes(page);
  await page.getByRole("slider", { name: "Network" }).press("End");
  await page.getByText(/The best is [\d.]+ times as likely/).waitFor();
  expect(await page.locator(".edge[data-kind]").count()).toBe(networks.at(-1).arcs.length);
  expect(await nodeBoxes(page)).toEqual(before);
  await button(page, "Keep as a run").click();
  await expect.poll(() => headline(page)).toContain(`Near-best network ${networks.length}`);
  expect(String(await download(page, "Report"))).toContain("The list is complete");
});

test("PC says where its class has no DAG, and a treewidth is shown by its order", async () => {
  const page = await opened(3000);
  await learn(page, "ges");
  expect(await headline(page)).toContain("ties with run 1");
  await enter(page, "Parent limit", "2");
  await learn(page, "pc");
  const standIn = page.getByText("No DAG within the parent limit");
  await standIn.waitFor();
  expect(String(await download(page, "Report"))).toContain("those of a stand-in");
  await showView(page, "Ask");
  await button(page, "sick: yes").waitFor();
  await standIn.waitFor();

  await showView(page, "Learn");
  await page.getByLabel("Method", { exact: true }).selectOption("exact");
  await page.getByText("More settings").click();
  await enter(page, "Most treewidth", "1");
  await learn(page);
  expect(await headline(page)).toBe(
    "Proved best among all networks with at most 1 parent per variable",
  );
  await page.getByText("Its treewidth is at most 1").waitFor();
  // The best forest is proved, so the climb within a treewidth had no part in it.
  expect(String(await download(page, "Report"))).not.toContain("Elidan");
});

test("the averaged model predicts, and is a strategy", async () => {
  const page = await opened(150);
  await showView(page, "Ask");
  await button(page, "Predict").click();
  await page.getByLabel("Target", { exact: true }).selectOption({ label: "sick" });
  await page.getByText("Network and folds").click();
  await page.getByLabel("Learn each fold by").selectOption({ label: "Averaged model" });
  await button(page, "Test the prediction").click();
  await page.getByRole("rowheader", { name: /^AUC/ }).waitFor();
  expect(String(await download(page, "Report"))).toContain("Bayesian model averaging");
  const { strategies } = await direct(
    page,
    { task: "compare", strategies: [{ algorithm: "averaged" }] },
    150,
  );
  expect(strategies[0].name).toBe("avg3");
});

test("Ask offers a thinner network when exact answers would not fit", async () => {
  const page = await visit();
  const [side, random] = [16, fixedStream()];
  const names = Array.from({ length: side * side }, (_, at) => `c${at}`);
  const line = () => names.map(() => "abcdef"[Math.floor(6 * random())]);
  await openTable(page, "grid.csv", [names, ...Array.from({ length: 60 }, line)].join("\n"));
  await learn(page, "empty");
  const arcs = names.flatMap((name, at) =>
    [at % side > 0 && at - 1, at >= side && at - side].flatMap((from) =>
      from === false ? [] : `${names[from]},${name}`,
    ),
  );
  await openTable(page, "arcs.csv", ["from,to", ...arcs].join("\n"));
  await expect.poll(() => headline(page)).toContain("Imported");
  await showView(page, "Ask");
  await button(page, "learn a thinner network (treewidth 4)").click();
  await page.getByText("Its treewidth is at most 4").waitFor();
});

test("the search lesson goes through PC and GES", async () => {
  const page = await visit();
  expect(await open(page, "#lesson=search&step=7&example=zoo")).toContain("PC tests edges away");
  expect(await press(page, "Next move")).toContain("Holding 0 variables fixed removes");
  await open(page, "#lesson=search&step=8&example=zoo");
  expect(await press(page, "Next move")).toMatch(/Add \S+ – \S+\./);
  expect(await page.locator(".plate .edge").count()).toBe(1);
});

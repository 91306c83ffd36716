// What earlier releases stored opens whole, and damage costs only what it touches.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Project, Saved } from "../../www/storage/project";
import { sealed } from "../../www/storage/seal";
import { expectHeadline, shown } from "./networks";
import {
  alerts,
  autosaved,
  CLINIC,
  opened,
  parsed,
  putInBrowser,
  reload,
  request,
  saveProject,
  stored,
  supply,
  VERSION_1,
  VERSION_2,
  VERSION_3,
} from "./projects";
import { browserSite, button, download, edges, learn, options, result, showView } from "./site";
import { awkwardTable } from "./tables";

const visit = browserSite();

const show = (page: Page, label: string) =>
  page.getByLabel("Table in view").selectOption({ label });
const runs = (page: Page) => page.locator(".run").allTextContents();
const bestScore = async (page: Page) => (await result(page)).facts["Score (BDeu, ESS 1)"];

/** Without the check of its edges that a run gains when it is first shown, and which changes its checksum. */
function unchecked(stored: object) {
  const isAdded = (key: string, value) => key === "checksum" || (key === "check" && value?.weights);
  return JSON.parse(
    JSON.stringify(stored, (key, value) => (isAdded(key, value) ? undefined : value)),
  );
}

/** Without what the migration to version 3 writes in. tests/page/migrations.test.ts checks that. */
function unmigrated(stored: object) {
  const older = (key: string, value) => {
    if (key === "migrated") return undefined;
    if (key === "job" && /^(compare|learning-curve)$/.test(value.task))
      return { ...value, maxParents: undefined };
    if (key === "job") return { prepare: {}, ...value };
    if (key === "read" && "skipRows" in value)
      return { ...value, skipRows: undefined, titleRows: value.skipRows };
    if (!/^(recipe|prepare|resolved)$/.test(key)) return value;
    const { numbers, missing, group, time, level } = value;
    return {
      ...value,
      numbers: numbers === "bin" ? undefined : numbers,
      missing: missing === "category" ? undefined : missing,
      group: group === false ? undefined : group,
      time: time === false ? undefined : time,
      level: level === "pooled" ? undefined : level,
    };
  };
  return JSON.parse(JSON.stringify(unchecked(stored), older));
}

/** The work that both fixtures hold. */
async function expectClinicWork(page: Page, nextRun: number): Promise<void> {
  expect(await alerts(page)).toBe("");
  expect(await bestScore(page)).toBe("−961.93");
  expect(await edges(page)).toContain("x-ray → __proto__");
  expect(await runs(page)).toEqual([
    expect.stringContaining("Pasted network"),
    expect.stringContaining("Edited from run 2"),
    expect.stringContaining("2 rules"),
  ]);
  await showView(page, "Data");
  await page.getByText("6 of 8 columns and 229 of 240 rows are in use").waitFor();
  await showView(page, "Compare");
  await page.getByRole("figure", { name: "Learning curve: observed" }).waitFor();
  await page.getByText("Strategies and folds (5 × 3)").waitFor();
  await showView(page, "Trust");
  await page.getByText("5 edges: 4 solid, 1 required").waitFor();
  await page.getByText("Under your order it is 1 to 4").waitFor();
  await showView(page, "Learn");
  await page.locator(".run-summary").first().click();
  await button(page, "Keep as a run").click();
  await page.getByText(`Showing run ${nextRun}.`).waitFor();

  await show(page, "Asia network, 300 rows, seed 1");
  await button(page, "Draw the same rows again").click();
  await request(page).waitFor({ state: "detached" });
  await show(page, "Asia network");
  await page.getByText("is 45.0%").waitFor();
}

test("the version-1 fixture opens whole, and saving it again loses nothing", async () => {
  const page = await opened(await visit(), VERSION_1);
  const [old, saved] = [VERSION_1, await saveProject(page, true)].map(parsed).map(unmigrated);
  expect(saved.version).toBe(3);
  expect(saved.results).toHaveLength(10);
  for (const [index, table] of old.tables.entries()) {
    const { runs, comparison, trust, drafts, layout, group = "", toCompare, order, ...own } = table;
    expect(saved.tables[index]).toMatchObject(own);
    expect(saved.layouts[index]).toEqual({ table: table.id, ...layout });
    const made = [...runs, comparison, comparison.curve, trust, trust?.ordered].filter(Boolean);
    for (const { job, report, trace, origin, variables = table.summary.variables } of made) {
      const inputs = expect.objectContaining({ table: table.id, variables });
      const kept = JSON.parse(JSON.stringify({ job, report, trace, origin }));
      expect(saved.results).toContainEqual(expect.objectContaining({ ...kept, inputs }));
    }
    for (const { variables, ...draft } of drafts) {
      expect(saved.drafts).toMatchObject([{ ...draft, inputs: { variables } }]);
    }
    const values = (name: string) =>
      saved.forms.find((form) => form.name === name && form.table === table.id)?.values;
    expect(values("compare")).toEqual({ included: toCompare, group });
    expect(values("trust")?.first).toEqual(order);
  }
  const [{ question, ...network }] = old.networks;
  expect(saved.networks).toEqual([{ ...network, read: { encoding: "utf-8" } }]);
  expect(saved.questions).toEqual([{ from: "network", id: network.id, ...question }]);
  const form = (name: string) => saved.forms.find((one) => one.name === name && !one.table)?.values;
  const { restarts, alpha, work, ...learning } = old.settings.learn;
  expect(form("learn")).toEqual({ ...learning, options: { restarts, alpha, work } });
  expect(form("compare")).toMatchObject(old.settings.compare);
  expect(form("trust")).toEqual(old.settings.trust);
  expect(saved.shown).toMatchObject(old.shown);
  await expectClinicWork(page, 5);
});

test("the version-2 fixture opens whole, and saving it again loses nothing", async () => {
  const page = await opened(await visit(), VERSION_2);
  expect(unmigrated(parsed(await saveProject(page, true)))).toEqual({
    ...unmigrated(parsed(VERSION_2)),
    version: 3,
    release: expect.any(String),
  });
  await showView(page, "Compare");
  await expect
    .poll(() => options(page, "Comparison in view"))
    .toEqual(["Comparison 2: no curve", "Comparison 1: 5 strategies on 2 tables"]);
  await showView(page, "Learn");
  await expectClinicWork(page, 6);
  await show(page, "Tangle");
  await page.getByText("It was interrupted.").waitFor();
});

test("the version-3 fixture opens whole, with what was left to the engine", async () => {
  const page = await opened(await visit(), VERSION_3);
  const saved = unchecked(parsed(await saveProject(page, true)));
  expect(saved).toEqual({ ...unchecked(parsed(VERSION_3)), release: expect.any(String) });
  await page.getByText("Chosen for run 2: at most 3 parents.").waitFor();
  await showView(page, "Data");
  expect(await page.getByLabel("Automatic: estimated").isChecked()).toBe(true);
});

test("what version 1 kept in the browser opens whole", async () => {
  const page = await visit();
  await putInBrowser(page, "version-1-storage.json");
  await reload(page);
  expect(await runs(page)).toHaveLength(2);
  await page.getByText("More settings").click();
  expect(await page.getByLabel("Restarts").inputValue()).toBe("2");
  await learn(page);
  await autosaved(page);
  await reload(page);
  expect(await runs(page)).toHaveLength(3);
  expect(await request(page).count()).toBe(0);
  expect(await stored(page)).toMatch(/version\\":3/);

  // Version 1 asked and sampled a run by way of a BIF file.
  await button(page, "Project").click();
  await button(page, "awkward.csv · awkward run 1, 200 rows, seed 1").click();
  await show(page, "awkward.csv");
  await supply(page, awkwardTable());
  await request(page).waitFor({ state: "detached" });
  await showView(page, "Ask");
  await expectHeadline(page, "Given état civil = marié(e), dose (mg/day) = [0.5, 19.5]");
  await show(page, "awkward run 1, 200 rows, seed 1");
  await button(page, "Draw the same rows again").click();
  await request(page).waitFor({ state: "detached" });
  expect(await alerts(page)).toBe("");
});

/** The version-2 fixture with a change to each result, as a release of Dagsmith would write it. */
function rewritten(change: (result: Omit<Saved<"results">, "checksum">) => object): Project {
  const project = parsed(VERSION_2);
  const results = project.results.map(({ checksum: _checksum, ...one }) => sealed(change(one)));
  return { ...project, results: results as Project["results"] };
}

test.for([
  ["1", VERSION_1, '"status":"optimal"', '"status":7', "run 1"],
  ["1", VERSION_1, '"id":3', '"id":2', "run 2"],
  ["2", VERSION_2, '"status":"optimal"', '"status":"optimai"', "run 1"],
  ["2", VERSION_2, '"task":"prior-sweep",', "", "check 1"],
] as const)("version %s: one damaged result is named, and the rest open", async (damage) => {
  const [, text, sound, damaged, name] = damage;
  const page = await opened(await visit(), text);
  const { results } = parsed(await saveProject(page));
  await opened(page, text.replace(sound, damaged));
  await expect.poll(() => alerts(page)).toContain(`Left out: ${name}.`);
  const left = parsed(await saveProject(page)).results;
  expect(left).toHaveLength(results.length - 1);
  expect(results).toEqual(expect.arrayContaining(left));
  expect(await bestScore(page)).toBe("−961.93");
});

test("damaged rows cost no result, and the table can be supplied again", async () => {
  const text = VERSION_2.replace(btoa(CLINIC.slice(0, 6)), "AAAAAAAA");
  const page = await opened(await visit(), text);
  expect(await alerts(page)).toContain("Left out: the rows of clinic.csv.");
  expect(await runs(page)).toHaveLength(3);
  await supply(page, CLINIC);
  await request(page).waitFor({ state: "detached" });
});

test("a result that cannot be drawn leaves the page working, and can be removed", async () => {
  const project = rewritten((one) => (one.kind === "check" ? { ...one, report: {} } : one));
  const page = await opened(await visit(), JSON.stringify(project));
  await showView(page, "Trust");
  await expect.poll(() => alerts(page)).toContain("Could not show check 1.");
  await button(page, "Rename or remove check 1").click();
  await button(page, "Remove").click();
  await page.getByText("How far can each edge be trusted?").waitFor();
  expect(await alerts(page)).toBe("");
});

test("scores, learners, options and tasks that this release lacks are kept", async () => {
  const project = rewritten((one) => {
    if (one.kind === "check") return { ...one, kind: "forecast", job: { task: "forecast" } };
    if (one.job.task !== "learn" || !("settings" in one.report)) return one;
    const later = { algorithm: "annealing", score: { name: "mit", weight: 2 }, cooling: 0.9 };
    const report = { ...one.report, settings: { ...(one.report.settings as object), ...later } };
    return { ...one, job: { ...one.job, ...later }, report };
  });
  const page = await opened(await visit(), JSON.stringify(project));
  expect(await alerts(page)).toBe("");
  expect((await runs(page)).at(-1)).toMatch(/annealing.*mit/);
  expect(String(await download(page, "Report"))).toMatch(/annealing/);
  expect(unmigrated(parsed(await saveProject(page, true)).results)).toEqual(
    unmigrated(project.results),
  );
});

test("results keep their meaning where a release would now guess another recipe", async () => {
  async function asked(page: Page) {
    await showView(page, "Ask");
    await button(page, "smoker: yes").click();
    await expectHeadline(page, "Given smoker = yes");
    const ages = await page.getByRole("button", { name: /^age: / }).all();
    const labels = await Promise.all(ages.map((age) => age.getAttribute("aria-label")));
    return [...labels, await shown(page, "cough: yes")];
  }
  const answers = await asked(await opened(await visit(), VERSION_2));

  // As if the cuts at 40 and 60, and the dropping of rows, had been that release's own guesses.
  const project = rewritten((one) =>
    one.inputs.table === 2 ? { ...one, job: { ...one.job, prepare: {} } } : one,
  );
  project.tables = project.tables.map((one) => (one.id === 2 ? { ...one, recipe: {} } : one));
  const page = await opened(await visit(), JSON.stringify(project));
  expect(await page.getByText("You have changed the data").count()).toBe(0);
  expect(await asked(page)).toEqual(answers);
  await showView(page, "Learn");
  await learn(page);
  expect(await bestScore(page)).toBe("−961.93");
});

test("a version-1 table keeps the columns that its release chose", async () => {
  const project = JSON.parse(VERSION_1);
  const { summary } = project.tables[1];
  summary.variables.pop();
  summary.columns.at(-1).included = false;
  const page = await opened(await visit(), JSON.stringify(project));
  await showView(page, "Data");
  await page.getByText("5 of 8 columns").waitFor();
});

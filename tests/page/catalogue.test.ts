// A score, a learner and an option that are added to the engine's catalogue need no page code.

import { readdirSync, readFileSync } from "node:fs";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { LEARNERS, learnerOf, SCORES, startingLearner } from "../../www/engine/catalogue";
import { StrategyList } from "../../www/features/compare/StrategyList";
import { LearnForm } from "../../www/features/learn/LearnForm";
import { referencesIn } from "../../www/report/citations";
import { searchSentences } from "../../www/report/searchMethods";
import type { Table } from "../../www/state/document/store";
import { learnJob } from "../../www/state/session/learning";
import { describeScore, inSentence, verdict } from "../../www/ui/wording";
import { runNatively } from "../peers/native";

vi.mock("../../www/engine/generated/catalogue", async (original) => {
  const { CATALOGUE } = await original<typeof import("../../www/engine/generated/catalogue")>();
  const score = {
    ...{ id: "made-up", name: "MUS", phrase: "the made-up score" },
    ...{ takes: "categories", hasPrior: true, hasPenalty: false },
  };
  const learner = {
    ...{ id: "walk", name: "Random walk", shortName: "rw", about: "Wanders about." },
    ...{ phrase: "a random walk (Placeholder, 2001)", headline: "A walk ended here" },
    ...{ builds: null, proves: false, needsRows: false },
    options: ["strides", "gait", "barefoot", "start", "maxTreewidth"],
  };
  const options = [
    {
      ...{ field: "strides", label: "Strides", help: "How far" },
      ...{ phrases: ["{} stride", "{} strides"], takes: { type: "whole", default: 77 } },
    },
    {
      ...{ field: "gait", label: "Gait", help: "How", phrases: ["a {} gait", "a {} gait"] },
      takes: { type: "choice", choices: Object.entries({ slow: "Slow", trot: "Brisk" }) },
    },
    {
      ...{ field: "barefoot", label: "Barefoot", help: "Shoes", phrases: ["", "no shoes"] },
      takes: { type: "switch" },
    },
  ];
  return {
    CATALOGUE: {
      ...CATALOGUE,
      scores: [...CATALOGUE.scores, score],
      learners: [...CATALOGUE.learners, learner],
      options: [...CATALOGUE.options, ...options],
      references: [
        ...CATALOGUE.references,
        { cited: "Placeholder, 2001", text: "Placeholder (2001). On walks." },
      ],
    },
  };
});

const SETTINGS = {
  ...{ algorithm: "walk", score: "made-up", ess: "2", maxParents: "3", timeLimit: "", seed: "" },
  ...{
    numberScore: "",
    penalty: "",
    options: { strides: "5", gait: "trot", barefoot: "on", restarts: "9" },
  },
};
const table = { prepare: {}, report: { variables: [] } } as unknown as Table;
const JOB = learnJob(table, SETTINGS);

test("the forms offer them", () => {
  const learn = renderToStaticMarkup(createElement(LearnForm, { table, settings: SETTINGS }));
  const strategies = [{ ...SETTINGS, key: 0 }];
  const compare = renderToStaticMarkup(createElement(StrategyList, { strategies }));
  for (const form of [learn, compare]) {
    expect(form).toContain('selected="">Random walk</option>');
    expect(form).toContain('selected="">MUS</option>');
    expect(form).not.toMatch(/<input[^>]* disabled/);
  }
  expect(learn).toMatch(/Wanders about\..*Strides<\/label><input[^>]*placeholder="77"/);
  expect(learn).toMatch(/selected="">Brisk<.*checked=""\/>Barefoot/);
  expect(learn).not.toContain("Restarts");
});

test("the job has the learner's own options, and no other's", () => {
  expect(JOB).toMatchObject({ algorithm: "walk", score: { name: "made-up", ess: 2 }, strides: 5 });
  expect(JOB).toMatchObject({ gait: "trot", barefoot: true });
  expect(JOB).not.toHaveProperty("restarts");
  expect(["walk", "hc", "exact"].map(startingLearner)).toEqual(["walk", "hc", "tabu"]);
});

test("the headline, the methods and the references speak of them", () => {
  const found = runNatively({ task: "learn", algorithm: "hc" }, "tests/fixtures/cases/chain.csv");
  const report = { ...found, settings: { ...found.settings, algorithm: "walk", score: JOB.score } };
  expect(verdict(report).headline).toBe("A walk ended here");
  expect(describeScore(report.settings.score)).toBe("MUS, ESS 2");
  const methods = searchSentences(JOB, report);
  expect(methods).toContain(
    "maximises the made-up score with an equivalent sample size of 2, by a random walk (Placeholder, 2001), with 5 strides, a Brisk gait and no shoes.",
  );
  expect(referencesIn(methods)).toEqual(["Placeholder (2001). On walks."]);
});

test("a name keeps only its own capitals within a sentence", () => {
  const names = ["walk", "order", "chow-liu", "astar"].map((id) => inSentence(learnerOf(id)));
  expect(names).toEqual(["random walk", "order search", "Chow-Liu tree", "A* search"]);
});

test("no file of the page lists scores or learners", () => {
  // These choose particular ones to run, and a new one is no concern of theirs.
  const choosers = /generated|lessons|warmUp/;
  const ids = [...SCORES, ...LEARNERS].map(({ id }) => `"${id}"`);
  const listing = readdirSync("www", { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name) && !choosers.test(name))
    .filter((name) => {
      const source = readFileSync(`www/${name}`, "utf8");
      return ids.filter((id) => source.includes(id)).length > 1;
    });
  expect(listing).toEqual([]);
});

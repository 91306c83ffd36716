import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bibtexOf, ownReference } from "../../www/app/report/bibtex";
import { REFERENCES } from "../../www/engine/catalogue";

test("a reference becomes a BibTeX entry", () => {
  const text =
    "de Campos, C. P., Järvisalo, M. and Ji, Q. (2011). Costs & limits: A study. Machine Learning, 52(3), 239–281.";
  expect(bibtexOf(text)).toBe(`@article{decampos2011costs,
  author = {de Campos, C. P. and Järvisalo, M. and Ji, Q.},
  title = {{Costs \\& limits: A study}},
  journal = {Machine Learning},
  volume = {52},
  number = {3},
  year = {2011},
  pages = {239--281},
}`);
});

test("every work in the catalogue has its authors, year and venue, and a key of its own", () => {
  const entries = [...new Set(REFERENCES.map(({ text }) => text))].map(bibtexOf);
  for (const entry of entries)
    expect(entry).toMatch(/author = .*(journal|booktitle) = \{\D+\},.*year = /s);
  expect(new Set(entries.map((entry) => entry.split(",")[0])).size).toBe(entries.length);
});

test("the citation file names this release, under the report's title", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const [, title, cited] =
    readFileSync("CITATION.cff", "utf8").match(/title: "(.+)"[\s\S]*\nversion: (.+)/) ?? [];
  expect(ownReference(version).text).toContain(`${title}. Version ${cited}.`);
});

// References as BibTeX, and how to cite Dagsmith itself.

import { asTex } from "../../network/figure/tex";

const TITLE = "Dagsmith: Bayesian networks from your own table, in the browser";
const YEAR = 2026;

/** Every reference is written in this form, with the volume and the pages where it has them. */
const REFERENCE =
  /^(.+) \((\d{4})\)\. (.+?)\. (.+?)(?:, (\d+)(?:\(([\w–]+)\))?(?=, ))?(?:, (\d+(?:–\d+)?))?\.$/;
const MEETING = /Proceedings|Symposium|Conference|Advances in|Workshop/;

function entry(kind: string, key: string, fields: Record<string, string | undefined>): string {
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? `  ${name} = {${value}},` : [],
  );
  return [`@${kind}{${key},`, ...lines, "}"].join("\n");
}

export function bibtexOf(reference: string): string {
  const [, authors = "", year, title = "", venue = "", volume, number, pages] =
    reference.match(REFERENCE) ?? [];
  const inMeeting = MEETING.test(venue);
  const words = [authors.split(",")[0], year, title.match(/\w{4,}/)?.[0]];
  return entry(
    inMeeting ? "inproceedings" : "article",
    words.join("").normalize("NFD").replace(/\W/g, "").toLowerCase(),
    {
      author: authors.replace(/(?<=\.), /g, " and "),
      title: `{${asTex(title)}}`,
      [inMeeting ? "booktitle" : "journal"]: asTex(venue),
      ...{ volume, number: number?.replace("–", "--"), year },
      pages: pages?.replace("–", "--"),
    },
  );
}

export function ownReference(release: string): { text: string; bibtex: string } {
  return {
    text: `The Dagsmith contributors (${YEAR}). ${TITLE}. Version ${release}.`,
    bibtex: entry("misc", "dagsmith", {
      author: "{The Dagsmith contributors}",
      title: `{${TITLE}}`,
      year: String(YEAR),
      note: `Version ${release}`,
    }),
  };
}

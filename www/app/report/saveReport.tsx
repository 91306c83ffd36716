// Turns the report into one HTML file with no script and no requests.

import { currentTable, useStore } from "../../state/session/store";
import { interrupted } from "../../storage/result";
import { drawnOnPaper, fileStem, save } from "../../ui/save";
import { gather } from "./material";
import { Report } from "./Report";
import style from "./report.css?inline";

/** Pixels. Charts are laid out for it, and it fits between the margins of A4 and Letter. */
const WIDTH = 660;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const TOKENS = /(?<=var\()--[\w-]+/g;

/** The views' controls would do nothing in a file. */
function removeControls(sheet: HTMLElement): void {
  for (const button of sheet.querySelectorAll("th button")) button.replaceWith(button.textContent);
  for (const control of sheet.querySelectorAll("button, .field, .tick, .trust-save"))
    control.remove();
  for (const details of sheet.querySelectorAll("details")) details.open = true;
  for (const heading of sheet.querySelectorAll(".question h2")) heading.ariaLevel = "3";
  for (const heading of sheet.querySelectorAll(".chart h3")) heading.ariaLevel = "4";
}

/** The browser serialises every user's text, so none of it can become markup. */
function asDocument(sheet: HTMLElement, name: string): string {
  if (!sheet.hasChildNodes())
    throw new Error("One of the results in view cannot be drawn. Remove it, and try again.");
  removeControls(sheet);
  const title = document.createElement("title");
  title.textContent = `${name}: Bayesian network report`;
  const palette = getComputedStyle(sheet);
  const tokens = [...new Set(style.match(TOKENS))].map(
    (token) => `${token}:${palette.getPropertyValue(token)}`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
${title.outerHTML}
<style>:root{${tokens.join(";")}}${style}</style>
</head>
<body>${sheet.innerHTML}</body>
</html>
`;
}

export async function saveReport(): Promise<void> {
  const state = useStore.getState();
  const table = currentTable(state);
  if (!table) return;
  // Work that is still running is reported as far as it has got.
  const material = await gather({ ...state, results: state.results.map(interrupted) }, table);
  const html = drawnOnPaper(
    <Report material={material} />,
    (sheet) => asDocument(sheet, table.name),
    WIDTH,
  );
  save(`${fileStem(table.name, "report")}.html`, new Blob([html], { type: "text/html" }));
}

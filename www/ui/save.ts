// Hands files to the browser's downloads.

import { createElement, type ReactElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { Repeatable } from "../state/document/repeatable";
import { type Cell, toCsv } from "./csv";

/** Three device pixels to a unit print sharply; the cap keeps within every browser's canvas. */
const PNG_SCALE = 3;
const MOST_PNG_PIXELS = 16_000_000;
const DOTS_PER_MILLIMETRE = 300 / 25.4;
/** A pHYs chunk that says 11,811 dots to the metre, with its checksum. A canvas writes none. */
const AT_300_DPI = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 46, 35, 0, 0, 46, 35, 1, 120, 165, 63, 118];
const PNG_HEADER_BYTES = 33;
const NOT_ALLOWED_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function save(name: string, blob: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(blob);
  link.click();
  // Nothing signals that the download has begun, so the address is kept for a while.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Draws out of sight, in the light palette whatever the page's theme, with colours that any editor
 * can read. `width` is for drawings that measure their room.
 */
export function drawnOnPaper(
  drawing: ReactElement,
  read: (sheet: HTMLElement) => string,
  width = 0,
): string {
  const sheet = document.body.appendChild(document.createElement("div"));
  sheet.className = "paper";
  Object.assign(sheet.style, { position: "fixed", visibility: "hidden", width: `${width}px` });
  const root = createRoot(sheet);
  flushSync(() => root.render(drawing));
  const palette = getComputedStyle(sheet);
  for (const element of sheet.querySelectorAll("*")) {
    for (const paint of ["fill", "stroke"]) {
      const token = element.getAttribute(paint)?.match(/^var\((.+)\)$/)?.[1];
      if (token) element.setAttribute(paint, palette.getPropertyValue(token).trim());
    }
  }
  const text = read(sheet);
  root.unmount();
  sheet.remove();
  return text;
}

function standalone(drawing: ReactElement): Blob {
  const text = drawnOnPaper(drawing, (sheet) =>
    new XMLSerializer().serializeToString(sheet.firstChild ?? sheet),
  );
  return new Blob([text.replace(NOT_ALLOWED_IN_XML, "\ufffd")], { type: "image/svg+xml" });
}

/** A file name from a table's name and what is being saved, without an extension. */
export function fileStem(tableName: string, subject: string): string {
  return `${tableName.replace(/\.[^.]+$/, "")} ${subject}`.replace(/\s+/g, "-");
}

export function saveSvg(stem: string, drawing: ReactElement): void {
  save(`${stem}.svg`, standalone(drawing));
}

/** With `millimetres`, it has that width at 300 dpi. */
export async function savePng(
  stem: string,
  drawing: ReactElement,
  millimetres?: number,
): Promise<void> {
  const image = new Image();
  image.src = URL.createObjectURL(standalone(drawing));
  await image.decode();
  const largest = Math.sqrt(MOST_PNG_PIXELS / (image.width * image.height));
  const scale = millimetres
    ? (millimetres * DOTS_PER_MILLIMETRE) / image.width
    : Math.min(PNG_SCALE, largest);
  if (scale > largest)
    throw new Error("At 300 dpi it would pass 16 million pixels. Choose a smaller width, or SVG.");
  const canvas = new OffscreenCanvas(
    Math.round(image.width * scale),
    Math.round(image.height * scale),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  const png = await canvas.convertToBlob();
  const density = new Uint8Array(millimetres ? AT_300_DPI : []);
  const parts = [png.slice(0, PNG_HEADER_BYTES), density, png.slice(PNG_HEADER_BYTES)];
  save(`${stem}.png`, new Blob(parts, { type: png.type }));
}

/** A token's colour in the light palette. */
export function paperColour(token: string): string {
  const mark = createElement("path", { fill: token });
  return drawnOnPaper(
    createElement("svg", null, mark),
    (sheet) => sheet.querySelector("path")?.getAttribute("fill") ?? "",
  );
}

export function saveText(name: string, text: string): void {
  save(name, new Blob([text], { type: "application/octet-stream" }));
}

export function jobFileName(tableName: string, subject: string): string {
  return `${fileStem(tableName, subject)}.json`;
}

export function saveJob(tableName: string, { subject, job }: Repeatable): void {
  saveText(jobFileName(tableName, subject), `${JSON.stringify(job, null, 2)}\n`);
}

export function saveCsv(stem: string, rows: Cell[][]): void {
  // Without the byte order mark, Excel reads UTF-8 as the local code page.
  save(`${stem}.csv`, new Blob(["\ufeff", toCsv(rows)], { type: "text/csv" }));
}

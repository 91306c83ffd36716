// The page's files import in no circle, types included, and its folders only downward.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const STATE = ["document", "jobs", "session", "project"].map((layer) => `state/${layer}`);
const LAYERS = [
  "engine",
  "storage",
  ...STATE,
  "ui",
  "network",
  "report",
  "features",
  "app",
  "offline",
];

type Imports = Map<string, string[]>;

function importsOf(file: string): string[] {
  const named = readFileSync(file, "utf8").matchAll(/(?:from |import\(?\s*)"(\.[^"]*)"/g);
  return [...named]
    .flatMap(([, path = ""]) => [`${path}.ts`, `${path}.tsx`])
    .map((path) => posix.join(posix.dirname(file), path))
    .filter((path) => existsSync(path));
}

const IMPORTS: Imports = new Map(
  readdirSync("www", { recursive: true, encoding: "utf8" })
    .map((name) => `www/${name.replaceAll("\\", "/")}`)
    .filter((file) => /\.tsx?$/.test(file) && !file.includes("/generated/"))
    .map((file) => [file, importsOf(file)]),
);

function circlesIn(imports: Imports): string[] {
  const circles: string[] = [];
  const done = new Set<string>();
  function visit(file: string, path: string[]): void {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" > "));
    else if (!done.has(file))
      for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
    done.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

test("no files import each other in a circle", () => {
  expect(circlesIn(IMPORTS)).toEqual([]);
});

test("a circle would be found", () => {
  const doctored = new Map(IMPORTS).set("www/state/document/store.ts", ["www/app/App.tsx"]);
  expect(circlesIn(doctored).join()).toContain("www/state/document/store.ts");
});

test("each folder imports only those before it", () => {
  const layerOf = (file: string) => LAYERS.findIndex((one) => file.startsWith(`www/${one}/`));
  const files = [...IMPORTS];
  expect(new Set(files.map(([file]) => layerOf(file)))).toEqual(new Set(LAYERS.keys()));
  const upward = files.flatMap(([file, used]) =>
    used.filter((other) => layerOf(other) > layerOf(file)).map((other) => `${file} > ${other}`),
  );
  expect(upward).toEqual([]);
});

test("no feature imports another", () => {
  const featureOf = (file: string) => file.match(/^www\/features\/(\w+)\//)?.[1];
  const across = [...IMPORTS].flatMap(([file, used]) =>
    used.filter((other) => new Set([file, other].map(featureOf).filter(Boolean)).size > 1),
  );
  expect(across).toEqual([]);
});

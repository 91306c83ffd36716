// The build that `npm start`, `npm run build` and `npm test` share.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildEngine } from "./engine.mjs";
import { pageOnly, root, sideBySide, step, tool } from "./steps.mjs";

export async function installPackages() {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const parts = [".package-lock.json", ...Object.keys(devDependencies)];
  if (parts.every((part) => existsSync(join(root, "node_modules", part)))) return;
  // Inside `npm pack --dry-run`, this would inherit the flag and install nothing.
  await step("npm", ["ci", "--include=dev", "--no-dry-run", "--no-audit", "--no-fund"]);
}

/** Installs what is missing, then writes the site to dist/ and the library to lib/. */
export async function buildSite(options) {
  await sideBySide(installPackages(), pageOnly || buildEngine(options));
  await sideBySide(
    tool(["vite", "build"]),
    step("node", ["scripts/bundle/library.mjs"], { held: true }),
  );
}

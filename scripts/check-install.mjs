// `npm run check:install`: installs Dagsmith in each of the ways that a user can, outside the
// checkout, and uses it.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { run, withoutRust } from "./install/programs.mjs";
import { checkLibrary, checkNode, checkServer } from "./install/uses.mjs";
import { pageOnly, root } from "./steps.mjs";

const USAGE = `Usage: npm run check:install -- [PART...] [--page-only]

  --pack        The tarball of npm pack, with no Rust: npx dagsmith, and the library in Node and Vite
  --git         npm install from a git address, then the same uses
  --cargo-path  cargo install --path
  --cargo-git   cargo install --git
  --page-only   --pack and --git use the engine that was last built, and compile no Rust

With no part named, all four run. The git parts install the last commit.`;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "dagsmith-install-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const building = pageOnly ? { DAGSMITH_PAGE_ONLY: "1" } : {};

async function installAndUse(name, source, env) {
  const app = join(scratch, name);
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), '{ "private": true, "type": "module" }\n');
  run("npm", ["install", "--no-audit", "--no-fund", source], app, env);
  checkNode(app);
  await checkServer(app);
  await checkLibrary(app);
}

/** The address of a clone of the checkout, which is a plain repository even if that is not. */
function repository(name) {
  const clone = join(scratch, name);
  run("git", ["clone", "--quiet", root, clone], scratch);
  if (pageOnly) {
    const engine = "www/engine/generated";
    cpSync(join(root, engine), join(clone, engine), { recursive: true });
    run("git", ["add", "--force", engine], clone);
    const author = ["-c", "user.name=check-install", "-c", "user.email="];
    run("git", [...author, "commit", "--quiet", "--message", "Add the built engine"], clone);
  }
  return pathToFileURL(clone).href;
}

function cargoInstall(name, source) {
  const prefix = join(scratch, name);
  // One build folder, so that the second install reuses the first one's dependencies.
  const folders = ["--root", prefix, "--target-dir", join(scratch, "target")];
  run("cargo", ["install", ...source, ...folders], scratch);
  writeFileSync(join(scratch, "job.json"), '{ "task": "learn" }');
  cpSync(join(root, "tests/fixtures/cases/chain.csv"), join(scratch, "chain.csv"));
  const report = run(join(prefix, "bin", "dagsmith"), ["run", "job.json", "chain.csv"], scratch);
  assert.equal(JSON.parse(report).status, "optimal");
}

const PARTS = {
  pack() {
    const answer = run("npm", ["pack", "--json", "--pack-destination", scratch], root, building);
    const [{ filename }] = JSON.parse(answer);
    return installAndUse("from-tarball", join(scratch, filename), withoutRust());
  },
  git: () => installAndUse("from-git", `git+${repository("for-npm")}`, building),
  "cargo-path": () => cargoInstall("from-path", ["--path", root]),
  "cargo-git": () => cargoInstall("from-cargo-git", ["--git", repository("for-cargo")]),
};

const flags = [...Object.keys(PARTS), "page-only", "help"];
const options = Object.fromEntries(flags.map((flag) => [flag, { type: "boolean" }]));
const { values } = parseArgs({ options, strict: false });
const unknown = Object.keys(values).some((flag) => !flags.includes(flag));
if (values.help || unknown) {
  console.log(USAGE);
  process.exit(unknown ? 1 : 0);
}

const named = Object.keys(PARTS).filter((part) => values[part]);
for (const part of named.length > 0 ? named : Object.keys(PARTS)) {
  await PARTS[part]();
  console.log(`Passed: ${part}`);
}

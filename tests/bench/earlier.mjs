// The site as an earlier commit builds it.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/steps.mjs";

/** Builds it once, outside the checkout so that cargo takes it for a workspace of its own. */
export function siteOf(commit) {
  const git = (...args) => execFileSync("git", args, { cwd: root, maxBuffer: 2 ** 30 });
  const hash = String(git("rev-parse", "--verify", `${commit}^{commit}`)).trim();
  const folder = join(tmpdir(), `dagsmith-${hash}`);
  const site = join(folder, "dist");
  if (existsSync(join(site, "index.html"))) return site;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  execFileSync("tar", ["-x", "-C", folder], { input: git("archive", hash) });
  execFileSync("npm", ["run", "build"], { cwd: folder, stdio: ["ignore", 2, 2] });
  return site;
}

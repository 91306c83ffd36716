// `npm test`: the lints and tests. With `--production` it runs every one of them, on the builds that
// are shipped. Without, it makes a quick build, and takes only the main journeys through a browser.

import { cargo } from "./engine.mjs";
import { lintNative, lintPage, lintWeb } from "./lint.mjs";
import { buildSite } from "./site.mjs";
import { orExit, pageOnly, sideBySide, tool } from "./steps.mjs";

const everyday = !process.argv.includes("--production");
const projects = everyday ? ["page", "scripts", "journeys"] : ["!journeys"];

const build = () => buildSite({ everyday }).then(lintPage);
const testPage = () => tool(["vitest", "run", ...projects.map((name) => `--project=${name}`)]);

async function checkEngine() {
  await cargo(["test", "--locked"], { held: true });
  await lintNative();
  if (!everyday) await lintWeb();
}

if (pageOnly) {
  await orExit(build().then(testPage));
} else {
  await orExit(sideBySide(build(), cargo(["test", "--locked", "--no-run"])));
  // All of the page's tests keep two cores busy by themselves.
  await orExit(everyday ? sideBySide(testPage(), checkEngine()) : checkEngine().then(testPage));
}

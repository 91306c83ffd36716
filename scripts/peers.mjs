// Finds or installs the tools that Dagsmith is compared with: bnlearn (R) and pyAgrum (Python).
// `node scripts/peers.mjs` installs whichever is missing.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
const prefix = join(cache, "dagsmith", "peers");
const cached = (program) => join(prefix, "bin", program);

function find(program, args) {
  for (const command of [program, cached(program)]) {
    const { status, stdout } = spawnSync(command, args, { encoding: "utf8" });
    if (status === 0) return { command, version: stdout.trim() };
  }
  return undefined;
}

/** An Rscript that can load bnlearn, as `{ command, version }`, or undefined. */
export function findBnlearn() {
  return find("Rscript", ["-e", 'cat(getNamespaceVersion("bnlearn"))']);
}

/** A Python that can import pyAgrum, as `{ command, version }`, or undefined. */
export function findPyagrum() {
  return find("python3", ["-c", "import pyagrum; print(pyagrum.__version__)"]);
}

/** As `findPyagrum`. Only the benchmark uses FLOP, so it is not installed here: `pip install flopsearch`. */
export function findFlop() {
  const version = "import importlib.metadata as m, numpy; print(m.version('flopsearch'))";
  return find("python3", ["-c", version]);
}

/** As `findFlop`: `pip install tigramite pandas joblib`. */
export function findTigramite() {
  const version = "import importlib.metadata as m, pandas; print(m.version('tigramite'))";
  return find("python3", ["-c", version]);
}

/** As `findFlop`: `pip install polars`. */
export function findPolars() {
  return find("python3", ["-c", "import polars; print(polars.__version__)"]);
}

/** As `findFlop`: `pip install causal-learn`. */
export function findCausalLearn() {
  return find("python3", [
    "-c",
    "import importlib.metadata as m; print(m.version('causal-learn'))",
  ]);
}

function install(command, args) {
  try {
    execFileSync(command, args, { stdio: ["ignore", 2, 2] });
  } catch (cause) {
    if (cause.code !== "ENOENT") throw cause;
    throw new Error(`Installing the peers needs ${command}, which was not found.`, { cause });
  }
}

function fromConda(...packages) {
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  const where = ["--prefix", prefix, "--channel", "conda-forge"];
  install("micromamba", [verb, "--yes", ...where, ...packages]);
}

/** Puts the missing peers in the user's cache folder, and returns both. */
export function installPeers() {
  if (!findBnlearn()) fromConda("r-bnlearn");
  if (!findPyagrum()) {
    fromConda("python", "pip");
    install(cached("python3"), ["-m", "pip", "install", "pyagrum"]);
  }
  const peers = { bnlearn: findBnlearn(), pyagrum: findPyagrum() };
  for (const [name, found] of Object.entries(peers)) {
    if (!found) throw new Error(`${name} was installed in ${prefix}, but does not load.`);
  }
  return peers;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(installPeers());

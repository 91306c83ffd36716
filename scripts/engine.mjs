// Builds the Rust engine for the browser into www/engine/generated: with threads, without, and the
// readers of binary tables as a module of their own. `npm run build:engine` does this alone.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { orExit, root, sideBySide, step } from "./steps.mjs";
import { rustEnvironment, WASM_TARGET } from "./toolchain.mjs";

const generated = join(root, "www/engine/generated");

const link = (...args) => args.map((arg) => `-Clink-arg=${arg}`);
const threadExports = ["__wasm_init_tls", "__tls_size", "__tls_align", "__tls_base"];

const ONE_THREAD = ["-Ctarget-feature=+bulk-memory,+simd128"];

export const BUILDS = {
  threads: {
    // The shipped standard library has no atomics, so it is compiled again; that needs a -Z flag.
    args: ["--features", "threads", "-Zbuild-std=std,panic_abort"],
    env: { RUSTC_BOOTSTRAP: "1" },
    flags: [
      "-Ctarget-feature=+atomics,+bulk-memory,+simd128",
      ...link("--shared-memory", "--import-memory", "--max-memory=4294967296"),
      ...link(...threadExports.map((name) => `--export=${name}`)),
    ],
  },
  single: { args: [], env: {}, flags: ONE_THREAD },
  readers: { crate: "dagsmith-readers", args: [], env: {}, flags: ONE_THREAD },
};

export async function cargo(args, { env, held } = {}) {
  return step("cargo", args, { env: { ...rustEnvironment(), ...env }, held });
}

/** Each build has its own folder, because cargo locks the folder that it works in. */
const folderOf = (name) => join("target", name);
const crateOf = (name) => BUILDS[name].crate ?? "dagsmith";
const moduleOf = (name, profile) =>
  join(root, folderOf(name), WASM_TARGET, profile, `${crateOf(name).replace("-", "_")}.wasm`);

/** The arguments that compile a library for the browser, in the folder of the named build. */
export function forWeb(name, profile = "web") {
  const target = ["--target", WASM_TARGET, "--target-dir", folderOf(name)];
  return ["--locked", "--package", crateOf(name), "--lib", ...target, "--profile", profile];
}

function compile(name, profile) {
  const { args, env, flags } = BUILDS[name];
  // Naming the crate type here spares native builds a dynamic library.
  return cargo(["rustc", ...forWeb(name, profile), ...args, "--crate-type", "cdylib"], {
    env: { ...env, RUSTFLAGS: flags.join(" ") },
  });
}

export const BINDGEN = [
  ...["--locked", "--package", "dagsmith-bindgen", "--example", "bindgen"],
  ...["--profile", "tool", "--target-dir", "target"],
];

/** Does nothing if the folder was made from this module, in this way. */
async function writeBindings(name, profile) {
  const [folder, module] = [join(generated, name), moduleOf(name, profile)];
  const hash = createHash("sha256").update(String("DAGSMITH_PROFILE" in process.env));
  for (const input of [module, join(root, "scripts/bindgen/main.rs")]) {
    hash.update(readFileSync(input));
  }
  const [stamp, digest] = [join(folder, "inputs.sha256"), hash.digest("hex")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(folder, { recursive: true, force: true });
  await step(join(root, "target/tool/examples/bindgen"), [module, folder]);
  // wasm-bindgen-rayon's worker imports the folder itself, which needs an entry point.
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "main": "dagsmith.js" }\n');
  writeFileSync(stamp, digest);
}

/** In the tests' own profile, so that the two share what they compile. */
const TYPESCRIPT = ["--locked", "--example", "typescript"];

/** Bindings whose threads never start, so that the page falls back on one, as in a browser that refuses them. */
function writeThreadless() {
  const folder = join(generated, "threads");
  const single =
    'export * from "../single/dagsmith.js";\nexport { default } from "../single/dagsmith.js";\n';
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeFileSync(
    join(folder, "dagsmith.js"),
    `${single}export const initThreadPool = () => Promise.reject(new Error("no threads were built"));\n`,
  );
  writeFileSync(
    join(folder, "dagsmith.d.ts"),
    `${single}export function initThreadPool(threads: number): Promise<unknown>;\n`,
  );
}

/** An `everyday` build has one thread and no link-time optimisation, and is quick to make again. */
export async function buildEngine({ everyday = false } = {}) {
  const profile = everyday ? "everyday" : "web";
  const names = Object.keys(BUILDS).filter((name) => !(everyday && name === "threads"));
  await sideBySide(
    ...names.map((name) => compile(name, profile)),
    cargo(["build", ...BINDGEN]),
    cargo(["build", ...TYPESCRIPT]),
  );
  await sideBySide(...names.map((name) => writeBindings(name, profile)));
  await cargo(["run", ...TYPESCRIPT, "--", generated]);
  if (everyday) writeThreadless();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await orExit(buildEngine());

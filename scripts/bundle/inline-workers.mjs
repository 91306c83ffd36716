// Puts each worker, with its WebAssembly, inside the script that starts it. A page opened from disk
// can load no worker file, and a library cannot count on its user's bundler to find one.

import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { build } from "vite";

const NEW_WORKER =
  /new Worker\(\s*new URL\(["']([^"']+)["'], import\.meta\.url\),\s*\{\s*type: ["']module["'],?\s*\},?\s*\)/g;
const WASM_ADDRESS = /new URL\('([^']+\.wasm)', import\.meta\.url\)/;
const PREFIX = "\0inline-worker:";

/** Bundles a script and all that it imports into the text of one classic script. */
export async function classicScript(entry, plugins = []) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, target: "es2023", lib: { entry, formats: ["iife"], name: "script" } },
    plugins,
  });
  return output[0].code;
}

const selfContained = {
  name: "self-contained-worker",
  enforce: "pre",
  transform: (code, id) =>
    code
      .replace(WASM_ADDRESS, (_, file) => {
        const bytes = readFileSync(resolve(dirname(id), file), "base64");
        return `"data:application/wasm;base64,${bytes}"`;
      })
      // Only the thread pool starts workers from a worker, and its code is in this same script.
      .replace(NEW_WORKER, "new Worker(self.location.href)"),
};

/**
 * With `lazy`, a worker is a chunk of its own, and must be started in an async function. Workers
 * whose files match `without` are left out, and must never be started. `starter` is a module
 * whose `startWorker` takes a worker's script, in the place of the browser.
 * @param {{ lazy?: boolean, without?: RegExp, starter?: string }} options
 */
export function inlineWorkers({ lazy = false, without, starter }) {
  return {
    name: "inline-workers",
    enforce: "pre",
    transform(code, id) {
      if (id.startsWith(PREFIX)) return null;
      const imports = [];
      const body = code.replace(NEW_WORKER, (_, file) => {
        if (without?.test(file)) return "undefined";
        const source = JSON.stringify(`${PREFIX}${relative(".", resolve(dirname(id), file))}.js`);
        if (lazy) return `(await import(${source})).start()`;
        const name = `startWorker${imports.length}`;
        imports.push(`import { start as ${name} } from ${source};`);
        return `${name}()`;
      });
      if (body.includes("new Worker(")) this.error("A worker is started in an unknown way.");
      return body === code ? null : imports.join("") + body;
    },
    resolveId: (id) => (id.startsWith(PREFIX) ? id : null),
    async load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const entry = resolve(id.slice(PREFIX.length, -".js".length));
      const code = await classicScript(entry, [selfContained]);
      if (starter) {
        return `import { startWorker } from ${JSON.stringify(starter)};
          export const start = () => startWorker(${JSON.stringify(code)});`;
      }
      // Classic, because a page opened from disk may not start a module worker.
      return `let address;
        export function start() {
          address ??= URL.createObjectURL(new Blob([${JSON.stringify(code)}], { type: "text/javascript" }));
          return new Worker(address);
        }`;
    },
  };
}

// Writes the npm library, www/engine with its types, to lib/.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { orExit, root, tool } from "../steps.mjs";
import { inlineWorkers } from "./inline-workers.mjs";

const folder = join(root, "lib");

function bundle(name, workers, options = {}) {
  return build({
    configFile: false,
    root,
    logLevel: "error",
    plugins: [inlineWorkers(workers)],
    build: {
      outDir: folder,
      target: "es2023",
      minify: false,
      lib: { entry: `www/engine/${name}.ts`, formats: ["es"], fileName: name },
      ...options,
    },
  });
}

await bundle("index", { lazy: true });
await bundle(
  "node",
  { without: /threads/, starter: join(root, "www/engine/nodeWorker.ts") },
  { emptyOutDir: false, rolldownOptions: { external: [/^node:/] } },
);
await orExit(tool(["tsc", "--project", "www/engine/tsconfig.library.json"]));
// Projects that resolve modules as Node does need the endings.
for (const name of readdirSync(folder, { recursive: true })) {
  if (!name.endsWith(".d.ts")) continue;
  const file = join(folder, name);
  writeFileSync(file, readFileSync(file, "utf8").replace(/(from "\.[^"]+)(?<!\.js)"/g, '$1.js"'));
}

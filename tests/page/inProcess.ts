// The page's state in Node, on the real engine: its one-thread build, without a worker around it.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { vi } from "vitest";
import type { Connection } from "../../www/engine/connection";
import { runOn } from "../../www/engine/readers";
import { Sources } from "../../www/engine/sources";

/** For `vi.mock` of www/engine/connection. */
export async function connectionInProcess() {
  const bindings = await import("../../www/engine/generated/single/dagsmith.js");
  bindings.initSync({ module: readFileSync("www/engine/generated/single/dagsmith_bg.wasm") });
  const readers = await import("../../www/engine/generated/readers/dagsmith.js");
  readers.initSync({ module: readFileSync("www/engine/generated/readers/dagsmith_bg.wasm") });
  const sources = new Sources((file) => new bindings.Source(file.name, file.size));
  const connection: Connection = {
    ...{ threads: 1, defaults: bindings.defaults(), alive: true },
    run: async ({ job, file, fileId }, onProgress) =>
      runOn(await sources.open(file, fileId), structuredClone(job), onProgress),
    freshSeed: async () => bindings.freshSeed(),
    warm: async () => true,
    requestStop: () => false,
    end() {},
  };
  return { connectBest: async () => connection };
}

vi.stubGlobal(
  "FileReader",
  class {
    result = "";
    onload = () => {};
    async readAsDataURL(file: File) {
      this.result = `data:;base64,${Buffer.from(await file.arrayBuffer()).toString("base64")}`;
      this.onload();
    }
  },
);

export function fileAt(path: string): File {
  return new File([readFileSync(path)], basename(path));
}

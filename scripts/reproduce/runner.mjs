// Runs the native command on the corpus's tables, keeping results in target/reproduction.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../steps.mjs";

export function openRunner(corpus, { "time-limit": timeLimit, threads, program }) {
  const folder = join(root, "target", "reproduction");
  mkdirSync(folder, { recursive: true });
  const file = (table) => join(corpus, "csv", `${table}.csv`);
  const dagsmith = (args, input) =>
    execFileSync(
      program ?? join(root, "target", "release", "dagsmith"),
      threads ? [...args, "--threads", threads] : args,
      { input, encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["pipe", "pipe", "inherit"] },
    );

  return {
    timeLimit: Number(timeLimit),
    has: (table) => existsSync(file(table)),

    compare(table, strategies) {
      const flags = ["--as-is", "--json", "--time-limit", timeLimit];
      if (strategies) flags.push("--strategy", strategies.join());
      const results = ["--results", join(folder, "compare.jsonl")];
      return JSON.parse(dagsmith(["compare", file(table), ...flags, ...results])).report;
    },

    /** Each strategy's means and counts over these comparisons. The file is not read. */
    totals(comparisons) {
      const job = JSON.stringify({ task: "conclude", comparisons });
      return JSON.parse(dagsmith(["run", "-", file("zoo")], job)).acrossTables.totals;
    },

    run(job, table) {
      const text = JSON.stringify({ prepare: { asIs: true }, ...job });
      const key = createHash("sha256").update(text).digest("hex").slice(0, 12);
      const kept = join(folder, `${table}-${key}.json`);
      if (!existsSync(kept)) writeFileSync(kept, dagsmith(["run", "-", file(table)], text));
      return JSON.parse(readFileSync(kept, "utf8"));
    },
  };
}

// `npm run reproduce`: repeats the two papers' experiments on the corpus named by DAGSMITH_CORPUS,
// and prints the tables of docs/reproduction.md. Interrupted, it goes on from where it was.

import { parseArgs } from "node:util";
import { cargo } from "./engine.mjs";
import { correia } from "./reproduce/correia.mjs";
import { malone } from "./reproduce/malone.mjs";
import { openRunner } from "./reproduce/runner.mjs";
import { sequel } from "./reproduce/sequel.mjs";
import { orExit } from "./steps.mjs";

const { values } = parseArgs({
  options: {
    "time-limit": { type: "string", default: "5" },
    threads: { type: "string" },
    program: { type: "string" },
  },
});
if (!process.env.DAGSMITH_CORPUS) {
  console.error("Set DAGSMITH_CORPUS to the folder of the reference corpus.");
  process.exit(1);
}
if (!values.program) await orExit(cargo(["build", "--locked", "--release"]));

const runner = openRunner(process.env.DAGSMITH_CORPUS, values);
for (const paper of [correia, malone, sequel]) console.log(`${paper(runner).join("\n\n")}\n`);

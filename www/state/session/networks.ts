// Opening network files, and the built-in ones.

import type { ReadChoice, RunOptions } from "../../engine/index";
import type { KnownNetwork, Model } from "../document/models";
import { newId, useDocument } from "../document/store";
import alarm from "../examples/alarm.bif?url";
import asia from "../examples/asia.bif?url";
import { engine } from "../jobs/engine";
import { inTurn } from "../jobs/reading";
import { fetchFile } from "./fetchFile";
import { addImported } from "./givenRuns";
import { useSession, useStore } from "./store";
import { showNetwork } from "./view";

interface ExampleNetwork {
  name: string;
  about: string;
  credit: string;
  url: string;
}

export const ASIA_NETWORK: ExampleNetwork = {
  name: "Asia network",
  about: "Tuberculosis, lung cancer or bronchitis? 8 variables.",
  credit: "Lauritzen and Spiegelhalter (1988), from the bnlearn repository.",
  url: asia,
};

const ALARM_NETWORK: ExampleNetwork = {
  name: "Alarm network",
  about: "Monitoring a patient under anaesthesia. 37 variables.",
  credit: "Beinlich and others (1989), from the bnlearn repository.",
  url: alarm,
};

export const EXAMPLE_NETWORKS = [ASIA_NETWORK, ALARM_NETWORK];

export async function readModel(
  file: File,
  read: ReadChoice = {},
  options?: RunOptions,
): Promise<Model> {
  const report = await (await engine()).run({ task: "describe", prepare: { read } }, file, options);
  return { file, report, read: { ...read, encoding: report.encoding } };
}

/** Its names change with its encoding, so the findings that it had are taken back. */
export function changeEncoding({ id, name, file, read }: KnownNetwork, encoding?: string) {
  return inTurn({ name, opening: true }, `Could not read ${name} that way`, async (_, options) => {
    const model = await readModel(file, { ...read, encoding }, options);
    const key = `network ${id}`;
    useSession.setState(({ answers }) => ({ answers: { ...answers, [key]: undefined } }));
    useDocument.setState(({ networks, questions }) => ({
      networks: networks.map((one) => (one.id === id ? { ...one, ...model } : one)),
      questions: { ...questions, [key]: undefined },
    }));
  });
}

export function addNetwork(network: Omit<KnownNetwork, "id">): void {
  const id = newId("network");
  useDocument.setState(({ networks }) => ({ networks: [...networks, { ...network, id }] }));
  showNetwork(id);
}

/** A file that holds only arcs becomes a run on the table in view. */
export function openNetwork(
  { name, credit }: Pick<KnownNetwork, "name" | "credit">,
  load: () => File | Promise<File>,
): Promise<void> {
  return inTurn({ name, opening: true }, `Could not open ${name}`, async (_, options) => {
    const model = await readModel(await load(), { labels: true }, options);
    if (!model.report.exactInference) return addImported(name, model.report);
    addNetwork({ name, credit, ...model });
  });
}

export function openExampleCopy({ credit, url }: ExampleNetwork, name: string): Promise<void> {
  return openNetwork({ name, credit }, () => fetchFile(url, `${name}.bif`));
}

export async function openExampleNetwork(example: ExampleNetwork): Promise<void> {
  const open = useStore.getState().networks.find(({ credit }) => credit === example.credit);
  if (open) return showNetwork(open.id);
  await openExampleCopy(example, example.name);
}

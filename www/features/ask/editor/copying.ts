// A network from a file, as one that can be edited or put in a link.

import { arrangeInBackground } from "../../../network/layout/background";
import { nodeShape } from "../../../network/shapes";
import type { KnownNetwork } from "../../../state/document/models";
import type { Variables } from "../../../state/document/typed";
import { attempt } from "../../../state/jobs/problems";
import { addTyped, variablesOf } from "../../../state/session/typing";
import { setTyping } from "../../../state/session/view";
import { hashFor } from "../../../storage/link";

async function typedForm(network: KnownNetwork): Promise<Variables> {
  if (network.typed) return network.typed.variables;
  const { variables, arcs } = network.report;
  const request = { shapes: variables.map(({ name }) => nodeShape(name)), arcs, aspect: 1.6 };
  const { positions } = await arrangeInBackground(request, new AbortController().signal);
  return variablesOf(network, (name) => positions.get(name) ?? { x: 0, y: 0 });
}

/** A network from a file stays as it is, and a copy is edited. */
export function edit(network: KnownNetwork): Promise<void> {
  return attempt(`Could not edit ${network.name}`, async () => {
    if (!network.typed) await addTyped(`${network.name} (edited)`, await typedForm(network));
    setTyping(true);
  });
}

export async function linkTo(network: KnownNetwork): Promise<string> {
  const hash = await hashFor({ name: network.name, variables: await typedForm(network) });
  return new URL(hash, location.href).href;
}

// A small network as the hash of a link. A browser never sends the hash to a server.

import * as v from "valibot";
import { fromBase64, toBase64 } from "./bytes";
import { text, typedVariables } from "./values";

export const LINK_START = "#network=";
/** Mail and chat programs break longer ones. */
const LONGEST = 8000;

const linked = v.object({ name: text, variables: typedVariables });

type Linked = v.InferOutput<typeof linked>;

export async function hashFor(network: Linked): Promise<string> {
  const code = await toBase64(new File([JSON.stringify(network)], ""));
  if (code.length > LONGEST)
    throw new Error("This network is too large for a link. Export it as a file.");
  return LINK_START + encodeURIComponent(code);
}

export async function networkIn(hash: string): Promise<Linked> {
  try {
    const file = fromBase64(decodeURIComponent(hash.slice(LINK_START.length)), "");
    return v.parse(linked, JSON.parse(await file.text()));
  } catch {
    throw new Error("It is damaged, or was cut short. Ask for it again.");
  }
}

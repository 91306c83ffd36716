// The peers that can be timed here. Each has a `version`, and a `run` that resolves to
// `{ seconds, ... }`, to `{ seconds, capped: true }` if it was cut off, or to `{ error }`.

import {
  findBnlearn,
  findCausalLearn,
  findFlop,
  findPolars,
  findPyagrum,
  findTigramite,
} from "../../../scripts/peers.mjs";
import { gobnilp } from "./gobnilp.mjs";
import { scriptPeer } from "./script.mjs";

export function findPeers(options, scratch) {
  if (!options.peers) return {};
  const binary = process.env.GOBNILP;
  return {
    bnlearn: scriptPeer(findBnlearn(), "bnlearn.R", options),
    pyagrum: scriptPeer(findPyagrum(), "agrum.py", options),
    causalLearn: scriptPeer(findCausalLearn(), "causal_learn.py", options),
    flop: scriptPeer(findFlop(), "flop.py", options),
    tigramite: scriptPeer(findTigramite(), "pcmci.py", options),
    polars: scriptPeer(findPolars(), "polars_csv.py", options),
    gobnilp: binary ? gobnilp(binary, scratch, options) : undefined,
  };
}

// What a run found, in two or three sentences.

import { type Checked, countHolding } from "../../network/checked/choice";
import { heaviestFirst } from "../../network/checked/weights";
import { plainDrawing } from "../../network/edges";
import { unconnected } from "../../network/parts";
import { goesWith } from "../../network/signs";
import { folded, presentNames } from "../../network/steps";
import { counted } from "../../ui/numbers";
import { listed } from "../../ui/wording";

const MOST_NAMED = 3;

/** A variable's tie to its own past is no finding. */
function strongest({ network, variables, check }: Checked): string | undefined {
  if (!check?.weights) return undefined;
  const present = (name: string) => variables.find((own) => own.name === name)?.lag?.[0] ?? name;
  const first = heaviestFirst(check.weights).find(
    ({ between: [a, b], weight }) =>
      weight !== null &&
      present(a) !== present(b) &&
      (network.pag?.some(({ between }) => between.includes(a) && between.includes(b)) ?? true),
  );
  if (!first) return undefined;
  const { between, signed, weight } = first;
  return signed
    ? `The strongest tie is that ${goesWith(variables, between, (weight ?? 0) >= 0)}.`
    : `The strongest tie is between ${listed(between)}.`;
}

function holding({ network, check }: Checked): string | undefined {
  if (check === null) return "Checking which edges and arrows hold when the rows are resampled…";
  if (!check?.strength)
    return check && "Its edges are not checked by resampling; Trust can do that.";
  const { of, edges, arrows } = countHolding(network, check.strength);
  const directions = network.pag ? "" : `, and the direction of ${arrows === 0 ? "none" : arrows}`;
  return `Resampling the rows bears out ${edges} of its ${counted(of, "edge")}${directions}.`;
}

export function findingsOf(checked: Checked): string {
  const { network, variables } = checked;
  const drawing = folded(plainDrawing(network, "class"), variables);
  if (drawing.edges.length === 0) return "These rows show no dependence between any two variables.";
  const names = presentNames(network.variables, variables);
  const alone = unconnected(names, [drawing]);
  const named = alone.length > MOST_NAMED ? counted(alone.length, "variable") : listed(alone);
  const rest = alone.length > 0 && `Nothing is tied to ${named}.`;
  return [strongest(checked), holding(checked), rest].filter(Boolean).join(" ");
}

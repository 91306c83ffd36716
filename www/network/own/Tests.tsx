// The tests of a person's own network. It reads no store, so the report can hold it too.

import type { Independence } from "../../engine/index";
import { counted, fixed, formatCount } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import "../../ui/question.css";

const MOST_LISTED = 30;

const givenIn = ({ given }: Independence) => (given.length > 0 ? ` given ${listed(given)}` : "");
const formatP = (value: number) => (value < 0.001 ? "<0.001" : fixed(value, 3));

export function testsInWords(tests: Independence[]): string {
  const failed = tests.filter(({ fails }) => fails);
  const [worst] = failed;
  const all = tests.length === 1 ? "one independence" : counted(tests.length, "independence");
  const some = failed.length < tests.length ? `${formatCount(failed.length)} of ` : "";
  if (tests.length === 0) return "It implies no independence, so the rows cannot test it.";
  if (!worst)
    return `The rows do not go against the ${all} that it implies, which is no proof of its arrows.`;
  return `The rows go against ${some}the ${all} that it implies. ${failed.length > 1 ? "At worst, " : "They show that "}${worst.first} and ${worst.second} are related${givenIn(worst)}: an arc or a common cause is missing, or an arrow is the wrong way round.`;
}

export function TestTable({ tests }: { tests: Independence[] }) {
  return (
    <>
      <table className="figures" aria-label="Implied independences">
        <thead>
          <tr>
            <th scope="col">Unrelated, by the network</th>
            <th scope="col" className="number">
              Size
            </th>
            <th scope="col" className="number">
              p, corrected
            </th>
            <th scope="col" className="number">
              Test
            </th>
          </tr>
        </thead>
        <tbody>
          {tests.slice(0, MOST_LISTED).map((test) => (
            <tr key={JSON.stringify([test.first, test.second])}>
              <th scope="row">
                {test.first} and {test.second}
                {givenIn(test)}
              </th>
              <td className="number">{fixed(test.size, 2)}</td>
              <td className="number">{formatP(test.pValue)}</td>
              <td className="number">{test.fails ? <strong>Fails</strong> : "Passes"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="note">
        {tests.length > MOST_LISTED && `These are the worst ${MOST_LISTED}. `}A size is about a
        partial correlation. Variables with no arc are not tested.
      </p>
    </>
  );
}

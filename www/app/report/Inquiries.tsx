import type { QueryReport } from "../../engine/index";
import { EdgeRows } from "../../network/association/EdgeRows";
import { beyondText, findingText } from "../../network/beliefs/beliefs";
import type { Finding } from "../../state/document/models";
import { FigureTable } from "../../ui/FigureTable";
import { counted, formatPercent, formatSignificant } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import type { Material } from "./material";

function Answer({ findings, answer }: { findings: Finding[]; answer: QueryReport }) {
  const { marginals, intervals, numbers = {}, matchingRows = 0 } = answer;
  const isOpen = ([name]: [string, unknown]) => !findings.some(({ variable }) => variable === name);
  const figure = (value: number) => formatSignificant(value, 3);
  const rows = [
    ...Object.entries(marginals)
      .filter(isOpen)
      .flatMap(([name, states]) =>
        Object.entries(states).map(([state, p]) => [
          `${name} = ${state}`,
          formatPercent(p),
          intervals?.[name]?.[state]?.map(formatPercent).join(" to ") ?? "–",
        ]),
      ),
    ...Object.entries(numbers)
      .filter(isOpen)
      .map(([name, own]) => [
        `Mean of ${name}`,
        own ? figure(own.mean) : "–",
        own?.meanInterval?.map(figure).join(" to ") ?? "–",
      ]),
  ];
  return (
    <section aria-label="Question">
      <h2>Given {listed(findings.map(findingText))}</h2>
      <p className="note">
        {answer.beyond
          ? `${beyondText(answer.beyond)} `
          : findings.some(({ kind }) => kind !== "set") &&
            `What was observed is seen in ${counted(matchingRows, "row")}. `}
        The intervals take the network as given.
        {findings.some(({ kind }) => kind === "set") &&
          " Setting a variable assumes that the arcs are causes."}
      </p>
      <FigureTable
        title="The network's answers"
        stem="answers"
        headings={["Of", "Answer", "95% interval"]}
        rows={rows}
        table={() => rows}
      />
    </section>
  );
}

/** The edges that the user marked for the report, and the question that they last put. */
export function Inquiries({ edges, findings, answer }: NonNullable<Material["inquiries"]>) {
  return (
    <>
      {edges.map((reading) => (
        <section key={JSON.stringify([reading.first, reading.second])}>
          <h2>
            The edge between {reading.first} and {reading.second}
          </h2>
          <EdgeRows reading={reading} stem="edge" />
        </section>
      ))}
      {answer && <Answer {...{ findings, answer }} />}
    </>
  );
}

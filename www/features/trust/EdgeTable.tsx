import { type ReactNode, useState } from "react";
import { learnerOf } from "../../engine/catalogue";
import type { Algorithm, Arc, EdgeVerdict, TrustReport } from "../../engine/index";
import { edgeName, pairKey } from "../../network/edges";
import type { Cell } from "../../ui/csv";
import { Icon } from "../../ui/Icon";
import { formatGap, formatScore } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import { percent, UNKNOWN, UNSETTLED, VERDICTS } from "./words";

/** So many rows leave the rule and the next question within reach. */
const FIRST_ROWS = 10;

export function methodsTried({ methods }: TrustReport): Algorithm[] {
  return ["exact", ...methods.map(({ algorithm }) => algorithm)];
}

export function edgeRows({ edges }: TrustReport): Cell[][] {
  const columns = [
    "from",
    "to",
    "verdict",
    "inNetwork",
    "support",
    "priorShare",
    "cost",
    "costStatus",
    "methods",
    "directed",
    "direction",
  ] as const;
  const cell = (value: EdgeVerdict[(typeof columns)[number]]) => {
    if (Array.isArray(value)) return value.join(" ");
    return typeof value === "boolean" ? String(value) : value;
  };
  return [[...columns], ...edges.map((edge) => columns.map((column) => cell(edge[column])))];
}

export function costCell({ cost, costStatus }: EdgeVerdict): ReactNode {
  if (cost === null) return UNKNOWN;
  if (cost === 0) return <span title="An equally good network lacks this edge">0 (tie)</span>;
  if (costStatus !== "optimal") return `≤ ${formatGap(cost)}`;
  return cost < 0.01 ? "<0.01" : formatScore(cost);
}

function methodsCell({ methods }: EdgeVerdict, report: TrustReport): ReactNode {
  const names = listed(methods.map((method) => learnerOf(method).name)) || "None";
  return (
    <span title={names}>
      {methods.length} of {methodsTried(report).length}
    </span>
  );
}

function verdictCell({ verdict, unsettled }: EdgeVerdict): ReactNode {
  if (verdict === null) return unsettled ? UNSETTLED.name : UNKNOWN;
  const { name, colour, dash } = VERDICTS[verdict];
  return (
    <span className="trust-verdict">
      <svg width={18} height={4} aria-hidden="true">
        <path d="M0 2H20" stroke={colour} strokeDasharray={dash} strokeWidth={2.5} />
      </svg>
      {name}
    </span>
  );
}

function directionCell({ inNetwork, directed, direction }: EdgeVerdict): ReactNode {
  return (
    <>
      {inNetwork && (directed ? "Fixed" : "Open")}
      {direction !== null && <small>{percent(direction)} this way</small>}
    </>
  );
}

interface Column {
  name: string;
  /** Stands beneath the name. */
  meaning?: string;
  /** On the page it is left to the edge's own panel. */
  minor?: boolean;
  /** Higher comes first, and null last either way. Without it, edges go by name. */
  rank?: (edge: EdgeVerdict) => number | null;
  cell?: (edge: EdgeVerdict, report: TrustReport) => ReactNode;
}

const RANKED = Object.keys(VERDICTS);

const BY_VERDICT: Column = {
  name: "Verdict",
  // The network's own edges come before those that it lacks.
  rank: ({ verdict, inNetwork }) =>
    verdict && (inNetwork ? RANKED.length : 0) - RANKED.indexOf(verdict),
  cell: verdictCell,
};

const COLUMNS: Column[] = [
  { name: "Edge" },
  BY_VERDICT,
  {
    name: "Support",
    meaning: "resamples with it",
    rank: (edge) => edge.support,
    cell: (edge) => percent(edge.support),
  },
  {
    name: "Priors",
    meaning: "priors that keep it",
    rank: (edge) => edge.priorShare,
    cell: (edge) => percent(edge.priorShare),
  },
  { name: "Cost", meaning: "score lost without it", rank: (edge) => edge.cost, cell: costCell },
  {
    name: "Methods",
    meaning: "that find it",
    minor: true,
    rank: (edge) => edge.methods.length,
    cell: methodsCell,
  },
  {
    name: "Direction",
    meaning: "here, and in resamples",
    rank: ({ inNetwork, directed, direction }) =>
      2 * (Number(inNetwork) + Number(directed)) + (direction ?? 0),
    cell: directionCell,
  },
];

function sorted(edges: EdgeVerdict[], { rank }: Column, sign: number): EdgeVerdict[] {
  function compare(a: EdgeVerdict, b: EdgeVerdict): number {
    if (!rank) return sign * edgeName(a).localeCompare(edgeName(b), "en", { numeric: true });
    const [first, second] = [rank(a), rank(b)];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return sign * (second - first);
  }
  return [...edges].sort(
    (a, b) =>
      compare(a, b) ||
      Number(b.inNetwork) - Number(a.inNetwork) ||
      (b.support ?? 0) - (a.support ?? 0),
  );
}

interface Props {
  report: TrustReport;
  picked?: Arc | null;
  /** Without it the table is for reading only, and has all its rows. */
  onPick?: (edge: EdgeVerdict) => void;
}

export function EdgeTable({ report, picked, onPick }: Props) {
  const [{ by, sign }, setOrder] = useState({ by: BY_VERDICT, sign: 1 });
  const descending = sign > 0 === (by.rank !== undefined);
  const [whole, setWhole] = useState(!onPick);
  const columns = COLUMNS.filter(({ minor }) => !(minor && onPick));
  const isPicked = ({ from, to }: EdgeVerdict) =>
    picked ? pairKey(picked) === pairKey([from, to]) : false;
  const rows = sorted(report.edges, by, sign).filter(
    (edge, index) => whole || index < FIRST_ROWS || isPicked(edge),
  );
  return (
    <>
      <div className="edge-table">
        <table aria-label="Edges">
          <thead>
            <tr>
              {columns.map((column) => (
                <th
                  key={column.name}
                  scope="col"
                  aria-sort={column !== by ? undefined : descending ? "descending" : "ascending"}
                >
                  <button
                    type="button"
                    className="quiet"
                    onClick={() => setOrder({ by: column, sign: column === by ? -sign : 1 })}
                  >
                    {column.name}
                    {column === by && <Icon name={descending ? "down" : "up"} />}
                  </button>
                  {column.meaning && <small>{column.meaning}</small>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((edge) => {
              const current = isPicked(edge);
              return (
                <tr key={pairKey([edge.from, edge.to])} data-picked={current}>
                  <th scope="row">
                    {onPick ? (
                      <button
                        type="button"
                        className="link"
                        aria-current={current}
                        onClick={() => onPick(edge)}
                      >
                        {edgeName(edge)}
                      </button>
                    ) : (
                      edgeName(edge)
                    )}
                    {!edge.inNetwork && <small>not in the network</small>}
                  </th>
                  {columns.map(
                    ({ name, cell }) => cell && <td key={name}>{cell(edge, report)}</td>,
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {onPick && report.edges.length > FIRST_ROWS && (
        <button type="button" className="link" onClick={() => setWhole(!whole)}>
          {whole ? `Show the first ${FIRST_ROWS} edges` : `Show all ${report.edges.length} edges`}
        </button>
      )}
    </>
  );
}

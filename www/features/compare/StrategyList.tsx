import { hasLimit, LEARNERS, SCORES, scoreOf, takesOption } from "../../engine/catalogue";
import { keepsNumbers } from "../../state/document/recipe";
import { useStore } from "../../state/session/store";
import { IconButton } from "../../ui/buttons";
import { Options } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import type { PlannedStrategy } from "./plan";
import { compareForm } from "./plan";

function StrategyRow(props: {
  strategy: PlannedStrategy;
  number: number;
  onChange: (change: Partial<PlannedStrategy>) => void;
  onRemove?: () => void;
}) {
  const { strategy, number, onChange, onRemove } = props;
  const numberInput = (
    label: string,
    key: "maxParents" | "maxTreewidth" | "ess",
    applies: boolean,
  ) => (
    <input
      type="number"
      min={0}
      step="any"
      aria-label={`${label} of strategy ${number}`}
      disabled={!applies}
      value={applies ? (strategy[key] ?? "") : ""}
      onChange={({ target }) => onChange({ [key]: target.value })}
    />
  );
  return (
    <li>
      <select
        aria-label={`Method of strategy ${number}`}
        value={strategy.algorithm}
        onChange={({ target }) => onChange({ algorithm: target.value })}
      >
        <Options entries={LEARNERS} />
      </select>
      {numberInput("Parent limit", "maxParents", hasLimit(strategy.algorithm))}
      {numberInput(
        "Most treewidth",
        "maxTreewidth",
        takesOption(strategy.algorithm, "maxTreewidth"),
      )}
      <select
        aria-label={`Score of strategy ${number}`}
        value={strategy.score}
        onChange={({ target }) => onChange({ score: target.value })}
      >
        <Options entries={SCORES} />
      </select>
      {numberInput("Prior (ESS)", "ess", scoreOf(strategy.score).hasPrior)}
      {onRemove && (
        <IconButton icon="close" label={`Remove strategy ${number}`} onClick={onRemove} />
      )}
    </li>
  );
}

export function StrategyList({ strategies }: { strategies: PlannedStrategy[] }) {
  const hasNumbers = useStore(({ tables }) =>
    tables.some(({ report }) => keepsNumbers(report.variables)),
  );
  const set = (next: PlannedStrategy[]) => compareForm.change({ strategies: next });

  function add(): void {
    const like = strategies.findLast(({ algorithm }) => hasLimit(algorithm)) ?? strategies[0];
    const key = Math.max(...strategies.map((strategy) => strategy.key)) + 1;
    if (like) set([...strategies, { ...like, key }]);
  }

  return (
    <div>
      <ul className="strategies" aria-label="Strategies">
        <li aria-hidden="true">
          <span>Method</span>
          <span>Parents</span>
          <span title="The most treewidth; blank for any">Width</span>
          <span>Score</span>
          <span>ESS</span>
        </li>
        {strategies.map((strategy, index) => (
          <StrategyRow
            key={strategy.key}
            strategy={strategy}
            number={index + 1}
            onChange={(change) => set(strategies.with(index, { ...strategy, ...change }))}
            onRemove={strategies.length > 1 ? () => set(strategies.toSpliced(index, 1)) : undefined}
          />
        ))}
      </ul>
      <button type="button" className="quiet" onClick={add}>
        <Icon name="plus" />
        Add a strategy
      </button>
      {hasNumbers && (
        <p className="note">
          Where numbers are kept, a score for categories gives way to the automatic one.
        </p>
      )}
    </div>
  );
}

export type Fact = [name: string, value: string, meaning?: string];

/** A row of figures, each under its name, and beside what it means where the name does not say. */
export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl className="facts">
      {facts.map(([name, value, meaning]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-meaning={meaning}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

import type { ReactNode } from "react";
import type { LegendEntry } from "./edges";
import { SWATCH_WIDTH, Swatch } from "./marks";

export function Legend({ legend, children }: { legend: LegendEntry[]; children: ReactNode }) {
  return (
    <figcaption className="note">
      <ul aria-label="Legend">
        {legend.map((entry) => (
          <li key={entry.label}>
            <svg
              width={SWATCH_WIDTH}
              height={14}
              viewBox={`0 -7 ${SWATCH_WIDTH} 14`}
              aria-hidden="true"
            >
              <Swatch {...entry} />
            </svg>
            {entry.label}
          </li>
        ))}
      </ul>
      {children}
    </figcaption>
  );
}

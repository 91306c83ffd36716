// The current version of the project format, which docs/projects.md describes. It names no task,
// score or learner. Add only optional fields; anything else is a new version, with a step in
// migrations/chain.ts. This folder imports only the engine, and knows nothing of the page's state.

import * as v from "valibot";
import type { EstimatorName, Job, ReadChoice, ScoreChoice } from "../engine/index";
import type { Result } from "./result";
import {
  arc,
  arcs,
  byName,
  constraints,
  engineValue,
  flag,
  id,
  number,
  point,
  preparation,
  recipe,
  record,
  scoredNetwork,
  summary,
  text,
  texts,
  typedVariables,
  variables,
} from "./values";

export const FORMAT = "dagsmith-project";
export const VERSION = 3;

const fingerprint = v.object({
  sha256: v.pipe(text, v.regex(/^[0-9a-f]{64}$/)),
  bytes: number,
});

const estimator = v.optional(engineValue<EstimatorName>(text));
const subject = { from: v.picklist(["run", "network"]), id };

const truth = v.object({
  name: text,
  variables: texts,
  arcs,
  drawn: v.optional(v.object({ ...subject, rows: number, seed: number, estimator })),
});

const about = { id, name: text, credit: v.optional(text) };

const inputs = v.object({
  table: id,
  recipe: v.optional(recipe),
  variables,
  preparation: v.optional(preparation),
  unrepeatable: v.optional(flag),
  migrated: v.optional(flag),
  tables: v.optional(v.array(id)),
});

/** The work on a table under another way of reading it, such as another sheet. */
const setAside = v.object({
  recipe,
  constraints,
  sheet: v.nullable(text),
  columns: summary.entries.columns,
});

const edgeList = v.object({ edges: v.array(record) });

/** The lists of a project. Each entry stands or falls by itself. */
export const PARTS = {
  tables: v.object({
    ...about,
    openedAs: v.optional(text),
    truth: v.optional(truth),
    file: v.object({ name: text, ...fingerprint.entries, base64: v.optional(text) }),
    recipe,
    resolved: v.optional(recipe),
    migrated: v.optional(flag),
    constraints,
    summary,
    setAside: v.optional(v.array(setAside)),
  }),
  networks: v.object({
    ...about,
    file: v.object({ name: text, base64: text }),
    read: v.optional(engineValue<ReadChoice>(record)),
    typed: v.optional(v.object({ variables: typedVariables, fault: v.nullable(text) })),
  }),
  results: engineValue<Result & { checksum: string }>(
    v.object({
      kind: text,
      id,
      step: number,
      name: v.optional(text),
      job: engineValue<Job>(v.object({ task: text, prepare: v.optional(recipe) })),
      inputs,
      report: record,
      status: v.picklist(["finished", "stopped", "interrupted"]),
      release: text,
      check: v.optional(
        v.object({ strength: v.optional(edgeList), weights: v.optional(edgeList) }),
      ),
    }),
  ),
  layouts: v.object({
    table: id,
    settled: flag,
    nodes: v.array(v.object({ name: text, ...point.entries })),
    layers: v.optional(
      v.object({
        direction: v.picklist(["down", "right"]),
        bends: v.array(v.object({ from: text, to: text, points: v.array(point) })),
      }),
    ),
    automaticFor: v.optional(v.array(texts)),
    weighted: v.optional(flag),
  }),
  drafts: v.object({
    runId: v.nullable(id),
    inputs,
    fields: v.object({
      prepare: recipe,
      constraints,
      score: engineValue<ScoreChoice>(v.object({ name: text })),
    }),
    start: scoredNetwork,
    steps: v.array(
      v.object({
        edit: v.object({
          verb: v.picklist(["add", "delete", "reverse", "confound"]),
          arc,
          name: v.optional(text),
        }),
        report: scoredNetwork,
      }),
    ),
    done: number,
  }),
  questions: v.object({
    ...subject,
    findings: v.array(
      v.object({ variable: text, state: text, kind: v.picklist(["observed", "set"]) }),
    ),
    estimator,
    sampling: v.nullable(v.object({ samples: text, seed: text })),
  }),
  forms: v.object({ name: text, table: v.optional(id), values: record }),
};

/** What can be done without: damage here falls back to these values, unannounced. */
export const extras = v.object({
  release: v.fallback(text, ""),
  lastIds: v.fallback(byName(id), {}),
  shown: v.fallback(
    v.object({
      table: v.nullable(id),
      run: v.nullable(id),
      network: v.nullable(id),
      chosen: byName(id),
      view: text,
      arcs: v.picklist(["automatic", "holding", "weights", "class", "dag"]),
    }),
    { table: null, run: null, network: null, chosen: {}, view: "Learn", arcs: "automatic" },
  ),
});

export type Part = keyof typeof PARTS;
export type Saved<P extends Part> = v.InferOutput<(typeof PARTS)[P]>;

export type Project = { format: typeof FORMAT; version: typeof VERSION } & {
  [P in Part]: Saved<P>[];
} & v.InferOutput<typeof extras>;

export type SavedTable = Saved<"tables">;
export type SetAside = v.InferOutput<typeof setAside>;
export type Fingerprint = v.InferOutput<typeof fingerprint>;

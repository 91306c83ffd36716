// A project's parts before they are checked.

import { isRecord } from "../values";

export type Fields = Record<string, unknown>;

export const fields = (value: unknown): Fields => (isRecord(value) ? value : {});
/** What should be a list and is not stands as one damaged entry. */
export const entries = (value: unknown): Fields[] =>
  (Array.isArray(value) ? value : [value]).map(fields);

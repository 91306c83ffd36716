import type { Failure } from "./generated/types";

/** A refused or failed job. `code` is for programs and `message` for people. */
export class EngineError extends Error {
  override name = "EngineError";
  readonly code: Failure["code"];
  /** With the code `cycle`, the arcs that form it. */
  readonly arcs: Failure["arcs"];

  constructor({ code, message, arcs }: Failure) {
    super(message);
    this.code = code;
    this.arcs = arcs;
  }
}

export function isFailure(value: unknown): value is Failure {
  return (
    typeof value === "object" &&
    value !== null &&
    "message" in value &&
    "code" in value &&
    typeof value.code === "string"
  );
}

/** After these, the engine's memory cannot be trusted and its worker must be replaced. */
export function isFatal({ code }: Failure): boolean {
  return code === "crash" || code === "out-of-memory";
}

export const stoppedByUser = () => new EngineError({ code: "stopped", message: "You stopped it." });

export function isStop(cause: unknown): boolean {
  return cause instanceof EngineError && cause.code === "stopped";
}

const FIELDS_IN_WORDS = new Map([
  ["ess.from", "its start"],
  ["ess.to", "its end"],
]);

/** The engine names a job's fields in backticks, for programs. A person's own text is in quotes, and stays. */
function withoutFields(message: string): string {
  const parts = /("[^"]*")| \(`[^)]*\)|, `[^`]*`(?=\))|`([^`]*)`/g;
  return message.replace(parts, (_, quoted?: string, field = "") => {
    const words = field
      .replace(/.*\./, "")
      .replace(/[A-Z]/g, (letter: string) => ` ${letter.toLowerCase()}`);
    return quoted ?? FIELDS_IN_WORDS.get(field) ?? words;
  });
}

/** For a person to read. */
export function messageOf(cause: unknown): string {
  if (cause instanceof EngineError) return withoutFields(cause.message);
  return cause instanceof Error ? cause.message : String(cause);
}

export function crash(cause: unknown): Failure {
  return { code: "crash", message: `The engine stopped unexpectedly (${messageOf(cause)}).` };
}

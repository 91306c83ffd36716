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

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

export function crash(cause: unknown): Failure {
  return { code: "crash", message: `The engine stopped unexpectedly (${messageOf(cause)}).` };
}

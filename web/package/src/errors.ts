export const errorCodes = [
  "invalid-argument",
  "unknown-name",
  "stale-handle",
  "malformed",
  "unsupported",
  "limit-exceeded",
  "io",
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** A call failed, and changed nothing. The message may quote input: show it as plain text. */
export class LikenessError extends Error {
  override readonly name = "LikenessError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export interface Failure {
  name: string;
  code?: string;
  /** Where it was thrown. */
  at?: string[];
  cause?: Failure;
}

/** What is safe to log of an error. Its message is left out, since it may quote a draft or a query's values. */
export function failure(error: unknown, depth = 3): Failure {
  if (!(error instanceof Error)) return { name: typeof error };
  const { code, data } = error as { code?: unknown; data?: { error?: unknown } };
  const frames = (error.stack ?? "").replace(error.message, "").match(/(?<=^ +at ).+:\d+:\d+\)?$/gm);
  return {
    name: error.constructor.name,
    code: [data?.error, code].find((word): word is string => typeof word === "string" && /^\w+$/.test(word)),
    at: frames?.slice(0, 5),
    cause: error.cause && depth > 0 ? failure(error.cause, depth - 1) : undefined,
  };
}

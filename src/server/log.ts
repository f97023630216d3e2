import { type DestinationStream, pino } from "pino";
import { failure } from "../workflows/failure.js";
import type { Log } from "../workflows/ports.js";

/** One JSON object a line. */
export function createLog(level: string, destination: DestinationStream = process.stdout): Log {
  const safely = (value: unknown) => (value instanceof Error ? failure(value) : value);
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: safely, err: safely, cause: safely },
    },
    destination,
  );
}

import { type Logger, LogLevel } from "@slack/bolt";
import type { Log } from "../workflows/ports.js";

/** For Slack's libraries. Their debug lines hold whole messages, so those are dropped. */
export function slackLogger(log: Log): Logger {
  const at =
    (level: keyof Log) =>
    (...parts: unknown[]) => {
      const error = parts.find((part) => part instanceof Error);
      log[level](
        { from: "slack", error },
        typeof parts[0] === "string" ? parts[0] : "Slack's library failed",
      );
    };
  return {
    debug: () => {},
    info: at("info"),
    warn: at("warn"),
    error: at("error"),
    getLevel: () => LogLevel.INFO,
    setLevel: () => {},
    setName: () => {},
  };
}

import type { Env } from "./env.js";

export interface ReplySettings {
  /** With its slash. */
  command: string;
  overrides: boolean;
  retentionDays: number;
}

export function readReplySettings(env: Env): ReplySettings {
  const command = (env.text("SURESEND_COMMAND") ?? "check").toLowerCase().replace(/^\/?/, "/");
  if (!/^\/[\p{L}\p{N}_-]{1,31}$/u.test(command)) {
    env.problem("SURESEND_COMMAND must be one word of at most 31 characters, such as /check.");
  }
  return {
    command,
    overrides: env.flag("SURESEND_SEND_ANYWAY", true),
    retentionDays: env.number("SURESEND_RETENTION_DAYS", 90, 1),
  };
}

import { ADDRESS_RULE, serverAddress } from "../extension/server-address.js";
import type { Env } from "./env.js";

export interface ServerSettings {
  /** Unset means every interface over HTTP, and only this machine in Socket Mode. */
  host?: string;
  port: number;
  /** Where agents' browsers reach it. */
  url?: string;
  logLevel: string;
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

export function readServerSettings(env: Env): ServerSettings {
  const port = env.number("PORT", 3000);
  if (!Number.isInteger(port) || port > 65_535) env.problem("PORT must be a whole number up to 65535.");
  const logLevel = env.text("LOG_LEVEL")?.toLowerCase() ?? "info";
  if (!LOG_LEVELS.includes(logLevel)) env.problem(`LOG_LEVEL must be one of ${LOG_LEVELS.join(", ")}.`);
  return { host: env.text("SURESEND_HOST"), port, url: readServerUrl(env), logLevel };
}

export function readServerUrl(env: Env): string | undefined {
  const given = env.text("SURESEND_URL");
  const url = given && serverAddress(given);
  if (given && !url) env.problem(`SURESEND_URL must ${ADDRESS_RULE}.`);
  return url;
}

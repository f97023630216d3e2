import { HELPDESK_DOCS, type HelpdeskDocs } from "../connectors/connector.js";
import type { IntercomOptions } from "../connectors/intercom/intercom.js";
import { notionIdIn } from "../connectors/notion/ids.js";
import type { NotionOptions } from "../connectors/notion/notion.js";
import type { FactFields } from "../connectors/ticket-facts.js";
import type { ZendeskOptions } from "../connectors/zendesk/zendesk.js";
import type { Env } from "./env.js";
import { readWebsiteSettings, type WebsiteSettings } from "./websites.js";

export interface ConnectorSettings {
  zendesk?: ZendeskOptions;
  intercom?: IntercomOptions;
  notion?: NotionOptions;
  websites: WebsiteSettings;
}

export function readConnectorSettings(env: Env): ConnectorSettings {
  const timeoutMs = readTimeoutMs(env);
  return {
    zendesk: readZendesk(env, timeoutMs),
    intercom: readIntercom(env, timeoutMs),
    notion: readNotion(env, timeoutMs),
    websites: readWebsiteSettings(env, timeoutMs),
  };
}

export function readTimeoutMs(env: Env): number {
  return env.number("SURESEND_CONNECTOR_TIMEOUT_SECONDS", 15, 0.1) * 1000;
}

function readZendesk(env: Env, timeoutMs: number): ZendeskOptions | undefined {
  const client = ["ZENDESK_CLIENT_ID", "ZENDESK_CLIENT_SECRET"];
  if (!anySet(env, ["ZENDESK_URL", "ZENDESK_TOKEN", "ZENDESK_SYNC", "ZENDESK_FACTS", ...client])) return;
  const hasToken = anySet(env, ["ZENDESK_TOKEN"]);
  if (hasToken && anySet(env, client)) {
    env.problem(`Set either ZENDESK_TOKEN or ${client.join(" and ")}, not both.`);
  }
  return {
    url: origin(env, "ZENDESK_URL", needed(env, "ZENDESK_URL", "Zendesk")),
    timeoutMs,
    auth: hasToken
      ? { token: secret(env, "ZENDESK_TOKEN", "Zendesk") }
      : {
          clientId: needed(env, "ZENDESK_CLIENT_ID", "Zendesk, unless ZENDESK_TOKEN is set"),
          clientSecret: secret(env, "ZENDESK_CLIENT_SECRET", "Zendesk, unless ZENDESK_TOKEN is set"),
          scope: env.list("ZENDESK_SCOPES").join(" ") || undefined,
        },
    sync: syncList(env, "ZENDESK_SYNC"),
    facts: factFields(env, "ZENDESK_FACTS"),
  };
}

function readIntercom(env: Env, timeoutMs: number): IntercomOptions | undefined {
  if (!anySet(env, ["INTERCOM_TOKEN", "INTERCOM_URL", "INTERCOM_SYNC", "INTERCOM_FACTS"])) return;
  return {
    url: origin(env, "INTERCOM_URL", env.text("INTERCOM_URL") ?? "https://api.intercom.io"),
    timeoutMs,
    token: secret(env, "INTERCOM_TOKEN", "Intercom"),
    sync: syncList(env, "INTERCOM_SYNC"),
    facts: factFields(env, "INTERCOM_FACTS"),
  };
}

function readNotion(env: Env, timeoutMs: number): NotionOptions | undefined {
  if (!anySet(env, ["NOTION_TOKEN", "NOTION_ROOTS", "NOTION_URL"])) return;
  const roots = env.list("NOTION_ROOTS").map(notionIdIn);
  if (roots.length === 0 || roots.includes(undefined)) {
    env.problem("NOTION_ROOTS must list the links or ids of the Notion pages to sync, with commas between.");
  }
  return {
    url: origin(env, "NOTION_URL", env.text("NOTION_URL") ?? "https://api.notion.com"),
    timeoutMs,
    token: secret(env, "NOTION_TOKEN", "Notion"),
    roots: [...new Set(roots.filter((id) => id !== undefined))],
  };
}

function anySet(env: Env, names: string[]): boolean {
  return names.some((name) => env.text(name));
}

function needed(env: Env, name: string, service: string): string {
  const value = env.text(name);
  if (!value) env.problem(`${name} is needed for ${service}.`);
  return value ?? "";
}

function secret(env: Env, name: string, service: string): string {
  const value = needed(env, name, service);
  if (/[^!-~]/.test(value)) env.problem(`${name} holds a space or an unusual character. Copy it again.`);
  return value;
}

/** Secrets are sent to this address, so it must be encrypted unless it is this machine. */
function origin(env: Env, name: string, value: string): string {
  if (!value) return "";
  const url = URL.parse(value.includes("://") ? value : `https://${value}`);
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(url?.hostname ?? "");
  const sound =
    url?.protocol === "https:" ? local || url.hostname.includes(".") : local && url?.protocol === "http:";
  if (!url || !sound || url.username) env.problem(`${name} must be a full https:// address.`);
  return url?.origin ?? "";
}

function syncList(env: Env, name: string): HelpdeskDocs[] {
  const given = env.list(name).map((kind) => kind.toLowerCase());
  if (given.length === 0) return [...HELPDESK_DOCS];
  const kinds = HELPDESK_DOCS.filter((kind) => given.includes(kind));
  if (kinds.length < new Set(given).size && given.join() !== "none") {
    env.problem(`${name} must be articles, macros, both with a comma between, or none.`);
  }
  return kinds;
}

function factFields(env: Env, name: string): FactFields {
  return env.list(name).map((pair) => {
    const [fact = "", field = fact, ...rest] = pair.split("=").map((part) => part.trim());
    if (!fact || !field || rest.length > 0) {
      env.problem(`${name} must be pairs of fact=field with commas between; "${pair}" is not one.`);
    }
    return [fact, field];
  });
}

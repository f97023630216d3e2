import { resolve } from "node:path";
import { isWebAddress } from "../connectors/website/site.js";
import type { Env } from "./env.js";

export interface DocsSettings {
  folder?: string;
  /** Of the folder's docs that name none. */
  folderOwner?: string;
  /** The help centre's address, by which links in replies are checked. */
  docsUrl?: string;
  /** People's ids or e-mail addresses by group, in lower case. */
  audiences: Map<string, string[]>;
  announcementChannels: string[];
  syncMinutes: number;
}

export function readDocsSettings(env: Env): DocsSettings {
  const folder = env.text("SURESEND_DOCS");
  const announcementChannels = env.list("SURESEND_ANNOUNCEMENT_CHANNELS");
  if (!announcementChannels.every((channel) => /^[CG][A-Z0-9]+$/.test(channel))) {
    env.problem("SURESEND_ANNOUNCEMENT_CHANNELS must list channel ids, such as C012AB3CD, not names.");
  }
  return {
    folder: folder && !isWebAddress(folder) ? resolve(folder) : undefined,
    folderOwner: env.text("SURESEND_DOCS_OWNER"),
    docsUrl: readDocsUrl(env),
    audiences: readAudiences(env),
    announcementChannels,
    syncMinutes: readSyncMinutes(env),
  };
}

export function readSyncMinutes(env: Env): number {
  return env.number("SURESEND_SYNC_MINUTES", 60, 5);
}

export function readDocsUrl(env: Env): string | undefined {
  const url = env.text("SURESEND_DOCS_URL");
  if (url === undefined || (/^https?:\/\//i.test(url) && URL.canParse(url))) return url;
  env.problem(
    "SURESEND_DOCS_URL must be your help centre's full address, such as https://help.example.com/docs/.",
  );
  return undefined;
}

function readAudiences(env: Env): Map<string, string[]> {
  const audiences = new Map<string, string[]>();
  const lists = (env.text("SURESEND_AUDIENCES") ?? "").toLowerCase().split(";");
  for (const list of lists.filter((text) => text.trim())) {
    const [, group, members = ""] = /^\s*@?([^=,]*[^=,\s])\s*=([^=]+)$/.exec(list) ?? [];
    const people = members.split(/[\s,]+/).filter(Boolean);
    if (!group || !people.every((who) => /^[uw][a-z0-9]+$|.@./.test(who))) {
      env.problem(
        "SURESEND_AUDIENCES must list Slack user ids or e-mail addresses by group, as in billing=U012AB,ana@example.com;legal=U034CD.",
      );
      break;
    }
    audiences.set(group, [...(audiences.get(group) ?? []), ...people]);
  }
  return audiences;
}

import type { DocState } from "../../src/workflows/doc-store/browse.js";
import type { SourceStatus } from "../../src/workflows/doc-store/source-settings.js";
import { type Block, escapeText, oneLine, section, when } from "../text.js";

/** "1 doc", "1,200 docs". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** A doc's dates are calendar days, which a reader's time zone must not shift. */
export function day(date: string | Date): string {
  const parsed = typeof date === "string" ? new Date(date.slice(0, 10)) : date;
  return parsed.toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
    timeZone: "UTC",
  });
}

/** In mrkdwn, as are the others below. */
export function stateWords(state: DocState): string {
  switch (state.is) {
    case "removed":
      return "🗑️ Removed from checks";
    case "unreadable":
      return "❌ Cannot be read";
    case "outdated":
      return "🚫 Outdated";
    case "announcement":
      return `📣 Counts as a planned change until ${day(state.lapses)}`;
    case "weakened":
      return `⚠️ It ${state.why}`;
    case "verified":
      return state.on ? `✅ Verified ${day(state.on)}` : "✅ Verified";
    case "inUse":
      return "📄 In use";
  }
}

export function causeWords(cause: string): string {
  return escapeText(cause, 500);
}

export function ownerWords(owner: string): string {
  return /^[UW][A-Z0-9]{2,}$/.test(owner) ? `<@${owner}>` : escapeText(owner, 100);
}

export function audienceWords(audience: string[]): string {
  return audience.length === 0 ? "Everyone" : `🔒 ${escapeText(audience.join(", "), 200)}`;
}

export function syncWords({ kind, syncedAt, failure, isBehind }: SourceStatus): string | undefined {
  if (kind === "slack") return undefined;
  const last = syncedAt ? `last synced ${when(syncedAt)}` : "not synced yet";
  if (kind === "dropped") return `⚠️ no longer connected, ${last}`;
  if (isBehind) return `⚠️ has changes that are not in use yet, ${last}`;
  return failure ? `⚠️ failing, ${last}` : last;
}

export function brief(text: string): string {
  return escapeText(oneLine(text), 250);
}

/** No block when there are no items. */
export function list<Item>(title: string, items: Item[], line: (item: Item) => string): Block[] {
  const lines = items.map((item) => `• ${line(item)}`);
  return lines.length > 0 ? [section([`*${title}*`, ...lines].join("\n"))] : [];
}

export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("  ·  ");
}

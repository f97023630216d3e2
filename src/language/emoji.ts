import { createRequire } from "node:module";

interface Emoji {
  unified: string;
  short_names: string[];
  skin_variations?: Record<string, { unified: string }>;
}

/** Names in a row, alone or after a word. Those inside code, an address or a `key:like:this` are not emoji. */
const CODE_OR_NAMES =
  /```[\s\S]*?```|`[^`\n]+`|(?<=(?:^|\s)[^\s:/=]{0,40})(?<!\d)(?::[a-z\d_+-]{1,60}:){1,30}(?![\p{L}\p{N}:/])/gu;
const NAME = /:([^:]+):(?::skin-tone-([2-6]):)?/g;
const TONES = ["1F3FB", "1F3FC", "1F3FD", "1F3FE", "1F3FF"];

let byName: Map<string, Emoji> | undefined;

/** Slack writes an emoji as its name, which only Slack can draw. A workspace's own emoji stay as names. */
export function withEmoji(text: string): string {
  return text.replace(CODE_OR_NAMES, (found) =>
    found.startsWith("`")
      ? found
      : found.replace(
          NAME,
          (written, name: string, tone?: string) => emojiFor(name, Number(tone)) ?? written,
        ),
  );
}

/** `tone` is Slack's number for a skin tone, from 2 to 6. */
export function emojiFor(name: string, tone = 0): string | undefined {
  // The table is over a megabyte, so it is read only when needed.
  byName ??= new Map(
    (createRequire(import.meta.url)("emoji-datasource/emoji.json") as Emoji[]).flatMap((emoji) =>
      emoji.short_names.map((short) => [short, emoji] as const),
    ),
  );
  const emoji = byName.get(name);
  const codes = (emoji?.skin_variations?.[TONES[tone - 2] ?? ""] ?? emoji)?.unified.split("-");
  return codes && String.fromCodePoint(...codes.map((code) => Number.parseInt(code, 16)));
}

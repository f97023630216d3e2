import { emojiFor, withEmoji } from "../../src/language/emoji.js";
import { linkText } from "../../src/language/plain-draft-html.js";
import { slackToText, unescapeSlack } from "../../src/language/slack-text.js";

/** A block, an element or a text object: as much of any of them as holds words. */
interface Piece {
  type?: string;
  text?: string | Piece;
  title?: string | Piece;
  elements?: Piece[];
  fields?: Piece[];
  rows?: Piece[][];
  style?: string | { strike?: boolean };
  url?: string;
  name?: string;
  skin_tone?: number;
  user_id?: string;
  usergroup_id?: string;
  channel_id?: string;
  range?: string;
  fallback?: string;
  offset?: number;
  indent?: number;
}

interface Attachment {
  pretext?: string;
  title?: string;
  text?: string;
  fields?: { title?: string; value?: string }[];
  blocks?: Piece[];
  fallback?: string;
  /** Either is set on the preview of a link. */
  from_url?: string;
  app_unfurl_url?: string;
}

export interface PostedMessage {
  text?: string;
  blocks?: Piece[];
  attachments?: Attachment[];
}

/** A posted message as plain text. Where it has blocks, Slack shows those, and `text` is only its notification. */
export function messageText(message: PostedMessage): string {
  // A forwarded message may be nothing but its preview.
  return ownText(message) || lines((message.attachments ?? []).map(attachmentText));
}

/** Without the previews of links and of forwarded messages, which someone else wrote. */
export function ownText({ text = "", blocks = [], attachments = [] }: PostedMessage): string {
  const own = attachments.filter(({ from_url, app_unfurl_url }) => !from_url && !app_unfurl_url);
  return lines([lines(blocks.map(wordsIn)) || slackToText(text), ...own.map(attachmentText)]);
}

function attachmentText({
  pretext,
  title,
  text,
  fields = [],
  blocks = [],
  fallback = "",
}: Attachment): string {
  const pairs = fields.map((field) => [field.title, field.value].filter(Boolean).join(": "));
  const marked = [pretext, title, text, ...pairs].map((markup) => slackToText(markup ?? ""));
  return lines([...marked, ...blocks.map(wordsIn)]) || slackToText(fallback);
}

function wordsIn(piece: Piece): string {
  const { type, elements = [], fields = [], rows = [] } = piece;
  const text = typeof piece.text === "object" ? wordsIn(piece.text) : (piece.text ?? "");
  const inline = (): string => elements.map(wordsIn).join("");
  switch (type) {
    case "actions":
    case "input":
    case "image":
      return "";
    case "mrkdwn":
      return slackToText(text);
    case "plain_text":
      return withEmoji(unescapeSlack(text));
    case "text":
      // Without its tildes, a struck-out word would read as meant.
      return typeof piece.style === "object" && piece.style.strike ? `~${text}~` : text;
    case "link":
      return linkText(text, piece.url ?? "");
    case "emoji":
      return emojiFor(piece.name?.split(":")[0] ?? "", piece.skin_tone) ?? `:${piece.name}:`;
    case "user":
    case "usergroup":
    case "broadcast":
      return `@${piece.user_id ?? piece.usergroup_id ?? piece.range}`;
    case "channel":
      return `#${piece.channel_id}`;
    case "date":
      return piece.fallback ?? "";
    case "rich_text_section":
    case "rich_text_preformatted":
      return inline();
    case "rich_text_quote":
      return inline().replace(/^/gm, "> ");
    case "rich_text_list":
      return lines(elements.map((item, place) => `${listMark(piece, place)} ${wordsIn(item)}`));
    default:
      return lines([
        text,
        ...[...fields, ...elements].map(wordsIn),
        ...rows.map((cells) => cells.map(wordsIn).join(" | ")),
      ]);
  }
}

function listMark({ style, indent = 0, offset = 0 }: Piece, place: number): string {
  return "  ".repeat(indent) + (style === "ordered" ? `${offset + place + 1}.` : "-");
}

/** Slack ends a section with a line break when a list or quote follows it. */
function lines(texts: string[]): string {
  return texts
    .filter(Boolean)
    .map((text) => text.replace(/\n$/, ""))
    .join("\n");
}

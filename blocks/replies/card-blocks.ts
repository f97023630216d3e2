import type { types } from "@slack/bolt";
import { plainText } from "../../src/docs/split/inline.js";
import type { Facts } from "../../src/engine/reading.js";
import type { Evidence, Quote, ReaderName, Reason } from "../../src/engine/result.js";
import type { FollowUp } from "../../src/workflows/replies/slack/screen.js";
import type { TicketRef } from "../../src/workflows/replies/types.js";
import {
  type Block,
  type Button,
  button,
  clip,
  context,
  escapeText,
  link,
  MAX_MESSAGE_SIZE,
  oneLine,
  plain,
  type Run,
  richText,
  sizeOf,
} from "../text.js";
import { ACTION } from "./ids.js";

export const MAX_QUOTE = 300;

/** A sentence that may hold anyone's words. */
export function sentence(text: string, most = 600, accessory?: Button): Block {
  return { type: "section", text: plain(text, most), ...(accessory && { accessory }) };
}

/** Someone's words under a small label in mrkdwn. */
export function labelled(label: string, content: string | Run[]): Block[] {
  return [context(label), richText(content, "quote")];
}

/** The first layout that Slack will take. The last must always fit. */
export function firstThatFits<Room>(rooms: Room[], layOut: (room: Room) => Block[]): Block[] {
  let blocks: Block[] = [];
  for (const room of rooms) {
    blocks = layOut(room);
    if (blocks.length <= 50 && sizeOf(blocks) <= MAX_MESSAGE_SIZE) break;
  }
  return blocks;
}

/** The doc's own words without their markup, with the answer in bold. A long quote is cut around its answer. */
export function quoteRuns(cited: Quote | Evidence, most = MAX_QUOTE): Run[] {
  const span = "answerSpan" in cited ? cited.answerSpan : null;
  const quote = plainText(cited.quote) || cited.quote;
  const answer = span ? plainText(cited.quote.slice(span.start - cited.start, span.end - cited.start)) : "";
  const before = span ? plainText(cited.quote.slice(0, span.start - cited.start)).length : 0;
  const found = Math.max(quote.indexOf(answer, before - 3), quote.indexOf(answer));
  const [start, end] = answer && found >= 0 ? [found, found + answer.length] : [0, 0];
  const from = end < most ? 0 : Math.max(0, Math.min(start - Math.floor(most / 3), quote.length - most + 1));
  const text = clip(from > 0 ? `…${quote.slice(from).replace(/^[\udc00-\udfff]/, " ")}` : quote, most);
  const shift = from > 0 ? 1 - from : 0;
  return [
    // A table row reads better without its outer bars.
    { text: text.slice(0, start + shift).replace(/^\| */, "") },
    { text: text.slice(start + shift, end + shift), style: { bold: true } },
    { text: text.slice(end + shift).replace(end + shift > 0 ? / *\|$/ : /^\| *| *\|$/g, "") },
  ].map((run) => ({ ...run, text: run.text.replace(/ {2,}/g, " ") }));
}

/** In mrkdwn: the doc, linked if it can be, and where in it. */
export function sourceOf(cited: Quote | Evidence): string {
  return `*${link(cited.title, cited.url, 100)}*, ${words(whereIn(cited), 140)}`;
}

export function whereIn(cited: Quote | Evidence): string {
  // A row means little without its headers, and they name its scope as well.
  const about = cited.columns?.join(" | ") ?? ("scope" in cited ? cited.scope.join(", ") : "");
  return `line ${cited.line}${about && ` · ${about}`}`;
}

/** Anyone's words, on one line and safe in mrkdwn. */
export function words(text: string, most: number): string {
  return escapeText(oneLine(text), most);
}

export function nextStep(reason: Reason): Block[] {
  return reason === "NO_DOCS"
    ? [context("An admin can add docs in the app's Home tab. Then try again.")]
    : [];
}

export function readerText({ name, model }: ReaderName): string {
  return name === "builtin"
    ? "Checked by the built-in reader"
    : `Read by ${model ? `${model} (${name})` : name}`;
}

export function readerLine(reader: ReaderName): string {
  return words(readerText(reader), 110);
}

export function factsText(facts: Facts): string {
  return Object.entries(facts)
    .map(([name, value]) => `${name}: ${value}`)
    .join(", ");
}

export function factsLine(facts: Facts, most = 200): string {
  return words(factsText(facts), most);
}

export function ticketLink({ label, id, url }: TicketRef): string {
  return link(`${label} ticket ${id}`, url, 80);
}

/** Small print made of the mrkdwn that is there. */
export function smallPrint(...items: (string | false | null | undefined)[]): Block[] {
  const present = items.filter(Boolean);
  return present.length > 0 ? [context(present.join("  ·  "))] : [];
}

export function editButton(id: string, isPrimary = false): Button {
  return button("Edit and recheck", ACTION.edit, id, isPrimary ? { style: "primary" } : {});
}

/** What can be done about the docs, whatever became of the reply. */
export function docButtons({ id, canAsk, askedOwner, canFix, canAdd }: FollowUp): Button[] {
  return [
    ...(canAsk && !askedOwner ? [button("Ask the owner", ACTION.askOwner, id)] : []),
    ...(canFix ? [button("Fix the doc", ACTION.fix, id)] : []),
    ...(canAdd ? [button("Add to the docs", ACTION.add, id)] : []),
  ];
}

export function askedLine({ askedOwner }: FollowUp): string | undefined {
  return askedOwner && `Asked ${words(askedOwner, 60)}: the answer will come as a direct message`;
}

export function feedbackMenu({ id, flagged, feedback }: FollowUp): types.StaticSelect | false {
  const options = {
    correct: { text: plain("Correct catch"), value: `${id}:correct` },
    falseAlarm: { text: plain("False alarm"), value: `${id}:falseAlarm` },
  };
  return (
    flagged && {
      type: "static_select",
      action_id: ACTION.feedback,
      placeholder: plain("Was this flag right?"),
      options: Object.values(options),
      ...(feedback && { initial_option: options[feedback] }),
    }
  );
}

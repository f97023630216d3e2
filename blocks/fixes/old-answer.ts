import { RECENT_DAYS } from "../../src/workflows/fixes/dependencies.js";
import type { OldAnswer } from "../../src/workflows/fixes/old-answer.js";
import { changeRuns } from "../changes.js";
import { counted } from "../home/words.js";
import { firstThatFits, labelled, quoteRuns, sourceOf, words } from "../replies/card-blocks.js";
import {
  actions,
  type Block,
  button,
  clip,
  context,
  divider,
  link,
  type Message,
  type Modal,
  modal,
  notice,
  richText,
  section,
  when,
} from "../text.js";
import { ACTION } from "./ids.js";

const MOST_MACROS = 10;
const REPLIES_PER_PAGE = 25;

/** A button's value is too short for a long path beside all else, so then there is no button. */
const MAX_VALUE = 2000;

/** It must not say why. */
export const NOTICE_WITHDRAWN = notice("This notice is no longer shown here.");

export function oldAnswerNotice(found: OldAnswer): Message {
  const { doc, changes, replies, macros } = found;
  const what = changes.length > 1 ? `${changes.length} answers` : "An answer";
  const names = [...new Map(macros.map(({ path, title, url }) => [path, link(title, url, 80)])).values()];
  const blocks = firstThatFits([5, 2, 1], (room) => [
    section(`🔔 *${what} changed*  ·  *${link(doc.meta.title, doc.meta.url, 100)}*`),
    ...changes
      .slice(0, room)
      .map(({ was, now }) => richText(changeRuns(clip(was, 300), clip(now, 300)), "quote")),
    ...more(changes.length - room),
    section([repliesLine(replies.length), macrosLine(names, 2 * room)].join("\n")),
    ...(replies.length + macros.length > 0 ? pageButtons(found, [["Open the list", 0]]) : []),
  ]);
  return { text: `${what} changed in ${words(doc.meta.title, 100)}`, blocks };
}

export function oldAnswerList(found: OldAnswer, page: number): Modal {
  const { replies, macros } = found;
  const end = (page + 1) * REPLIES_PER_PAGE;
  const macroBlocks = [
    section(`*Macros that still give it*${macros.length === 0 ? "\nNone was found." : ""}`),
    ...macros.slice(0, MOST_MACROS).flatMap((macro) => labelled(sourceOf(macro), quoteRuns(macro))),
    ...more(macros.length - MOST_MACROS),
    divider,
  ];
  const turns: [string, number][] = [
    ["Newer", page - 1],
    ["Older", end < replies.length ? page + 1 : -1],
  ];
  return modal("The old answer", [
    ...(page === 0 ? macroBlocks : []),
    section(repliesLine(replies.length)),
    ...replies
      .slice(end - REPLIES_PER_PAGE, end)
      .flatMap((reply) => labelled(`*${words(reply.agent, 80)}*, ${when(reply.at)}`, clip(reply.words, 300))),
    ...pageButtons(
      found,
      turns.filter(([, to]) => to >= 0),
    ),
  ]);
}

function pageButtons(
  { path, from, to, at, audience }: OldAnswer,
  turns: [label: string, page: number][],
): Block[] {
  const value = JSON.stringify({ path, from, to, at, audience });
  return value.length > MAX_VALUE
    ? []
    : actions(...turns.map(([label, page]) => button(label, `${ACTION.oldReplies}.${page}`, value)));
}

function repliesLine(count: number): string {
  return `*${count === 0 ? "No reply" : counted(count, "reply", "replies")}* approved in the last ${RECENT_DAYS} days gave the old answer.`;
}

function macrosLine(names: string[], most: number): string {
  if (names.length === 0) return "No macro was found that still gives it.";
  const rest = names.length > most ? ` and ${names.length - most} more` : "";
  return `*${counted(names.length, "macro")}* still ${names.length === 1 ? "gives" : "give"} it: ${names.slice(0, most).join(", ")}${rest}.`;
}

function more(count: number): Block[] {
  return count > 0 ? [context(`…and ${count} more.`)] : [];
}

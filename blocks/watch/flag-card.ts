import type { WatchedReply } from "../../db/watched-replies.js";
import type { Result } from "../../src/engine/result.js";
import { unique } from "../../src/engine/words.js";
import type { ClosedFlag, Flag } from "../../src/workflows/watch/flag.js";
import { firstThatFits, labelled, readerLine, sentence, smallPrint, words } from "../replies/card-blocks.js";
import { ACTION } from "../replies/ids.js";
import { keyQuotesOf, quoteBlocks } from "../replies/key-quotes.js";
import { markedDraft } from "../replies/marked-draft.js";
import {
  actions,
  type Block,
  button,
  escapeText,
  header,
  link,
  type Message,
  notice,
  section,
} from "../text.js";
import { verdictBadge } from "../verdict.js";
import { WATCH_ACTIONS } from "./ids.js";

type Conversation = Pick<WatchedReply, "source" | "ticket" | "url"> & { label?: string };

const ROOMS = [
  { said: 1200, faults: 3, showsFollowUp: true },
  { said: 300, faults: 1, showsFollowUp: true },
  { said: 300, faults: 1, showsFollowUp: false },
];

const CLOSED: Record<ClosedFlag["kind"], string> = {
  deleted: "was deleted, so its flag is withdrawn.",
  edited: "was edited, and is no longer flagged.",
  editUnchecked: "was edited, and its new text could not be checked.",
  wasRight: "is marked as right. Its flag counts as a false alarm.",
};

export function flagCard(flag: Flag, place: Conversation): Message {
  const { result, authorName, check, followUp } = flag;
  const { title, faults, quotes } = faultsIn(result);
  const who = authorName ? words(authorName, 80) : "You";
  const blocks = firstThatFits(ROOMS, (room) => [
    header(followUp ? title : "✅ A sent reply has been corrected"),
    section(`${who} sent it in ${placeOf(place)}.`, button("Why?", ACTION.why, check)),
    sentence(faults.slice(0, room.faults).join("\n"), 300 * room.faults),
    ...labelled(`${who} said`, markedDraft(result, room.said)),
    ...quoteBlocks(quotes, [], room.faults),
    ...(followUp ? followUpBlocks(followUp, room.showsFollowUp) : []),
    ...actions(
      flag.canFix && button("Fix the doc", ACTION.fix, check),
      followUp && button("This was right", WATCH_ACTIONS.wasRight, check),
    ),
    ...smallPrint(
      readerLine(result.reader),
      followUp ? "Nothing goes out unless you send it" : "Your follow-up was sent or copied",
    ),
  ]);
  return { text: escapeText(`${title}: ${faults[0]}`, 300), blocks };
}

export function closedFlagCard({ kind }: ClosedFlag, place: Conversation): Message {
  return notice(
    `A reply in ${placeOf(kind === "deleted" ? { ...place, url: null } : place)} ${CLOSED[kind]}`,
  );
}

function placeOf({ source, ticket, url, label = "the help desk's" }: Conversation): string {
  if (ticket) return link(`${label} ticket ${ticket}`, url);
  return url ? `<#${source}> (${link("open the conversation", url)})` : `<#${source}>`;
}

/** Only what the reply was flagged for. Its lesser doubts are under Why? */
function faultsIn({ verdict, headline, claims, cautions }: Result) {
  const held = claims.filter((claim) => claim.verdict === "HOLD");
  const dead = claims.filter(({ reason }) => reason === "DEAD_LINK");
  const warnings = cautions.filter(({ reason }) => reason === "OMITTED_WARNING");
  const lesser = warnings.length > 0 ? "⚠️ A sent reply left out a warning" : "⚠️ A sent reply has a dead link";
  const faults = [
    ...[...held, ...dead].map((claim) => claim.headline),
    ...warnings.map(({ message }) => message),
  ];
  return {
    title: verdict === "HOLD" ? "🛑 A sent reply looks wrong" : lesser,
    faults: faults.length > 0 ? unique(faults) : [headline],
    quotes: [
      ...held.flatMap(keyQuotesOf),
      ...warnings.flatMap(({ quote }) => (quote ? { quote, role: "Left out" } : [])),
    ],
  };
}

/** What its buttons bring appears beside the card, which stays for Fix the doc. */
function followUpBlocks({ id, result }: NonNullable<Flag["followUp"]>, isShown: boolean): Block[] {
  const { verdict, headline, reply } = result;
  const edit = button("Edit and recheck", `${ACTION.edit}.beside`, id);
  if (!isShown) return actions(edit);
  const confirm = { title: "Have you double-checked it?", text: headline, yes: "Approve" };
  const approve = button("Approve follow-up", `${ACTION.approve}.beside`, id, {
    style: "primary",
    ...(verdict === "CAUTION" && { confirm }),
  });
  const doubt = verdict === "ALLOW" ? "" : `  ·  ${words(headline, 200)}`;
  return [
    ...labelled(`Suggested follow-up  ·  ${verdictBadge(verdict)}${doubt}`, reply),
    ...actions((verdict === "ALLOW" || verdict === "CAUTION") && approve, edit),
  ];
}

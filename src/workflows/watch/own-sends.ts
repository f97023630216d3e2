import type { SourceKey } from "../../../db/watch.js";
import { listPublicSends } from "../../../db/watched-replies.js";
import type { SentReply } from "../../connectors/reply-feed.js";
import type { WatchDeps } from "./dependencies.js";

/** How far apart our record of a send and the help desk's time for it may be. */
const APART_MS = 5 * 60_000;
const PLACEHOLDER = /\[[a-z]+ \d+\]/;

/** A help desk shows what SureSend sent under the agent's name, so it is known by its ticket, time and words. */
export async function wasSentByUs(source: SourceKey, reply: SentReply, { db }: WatchDeps): Promise<boolean> {
  if (!reply.ticket) return false;
  const at = reply.at.getTime();
  const sent = await listPublicSends(db, source.workspace, new Date(at - APART_MS), new Date(at + APART_MS));
  return sent.some(
    ({ ticket, record }) =>
      ticket?.helpdesk === source.name &&
      ticket.id === reply.ticket &&
      isCopy(reply.text, record.result.reply),
  );
}

/** Help desks change white space and may add a signature, and our own copy is masked. */
function isCopy(text: string, masked: string): boolean {
  const bare = (words: string): string => words.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
  const whole = bare(text);
  let from = 0;
  return masked.split(PLACEHOLDER).every((piece, place) => {
    const found = whole.indexOf(bare(piece), from);
    from = found + bare(piece).length;
    return place === 0 ? found === 0 : found >= 0;
  });
}

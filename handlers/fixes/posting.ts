import type { Message } from "../../blocks/text.js";
import type { Posted } from "../../db/schema/fixes.js";
import { type Matter, reviewerFor, type Venue, venueFor } from "../../src/workflows/fixes/reviewers.js";
import { refusal } from "../directory.js";
import type { FixContext } from "./clicks.js";

/** Trying again will not mend these. */
const CLOSED = [
  "not_in_channel",
  "channel_not_found",
  "is_archived",
  "restricted_action",
  "message_not_found",
];

export async function post(
  side: FixContext,
  workspace: string,
  channel: string,
  message: Message,
): Promise<Posted> {
  const client = await side.slackFor(workspace);
  const posted = await client.chat.postMessage({
    ...message,
    channel,
    unfurl_links: false,
    unfurl_media: false,
  });
  return { channel: posted.channel ?? channel, ts: posted.ts ?? "" };
}

/** False when the message, or its channel, is gone. */
export async function update(
  side: FixContext,
  workspace: string,
  { channel, ts }: Posted,
  message: Message,
): Promise<boolean> {
  const client = await side.slackFor(workspace);
  return !!(await unlessClosed(client.chat.update({ ...message, channel, ts })));
}

/** Posts where a matter is reviewed. If the channel refuses it, one reviewer gets it instead. */
export async function postForReview(
  side: FixContext,
  matter: Matter,
  message: Message,
): Promise<Posted | undefined> {
  const to = async (venue: Venue | undefined): Promise<Posted | undefined> => {
    if (!venue) return undefined;
    if ("person" in venue)
      return { ...(await post(side, matter.workspace, venue.person.id, message)), person: venue.person.id };
    return (
      (await unlessClosed(post(side, matter.workspace, venue.channel, message))) ??
      to(await reviewerFor(matter, side))
    );
  };
  return to(await venueFor(matter, side));
}

function unlessClosed<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error) => {
    if (CLOSED.includes(refusal(error) ?? "")) return undefined;
    throw error;
  });
}

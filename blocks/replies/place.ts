import type { SlackThread, TicketRef } from "../../src/workflows/replies/types.js";
import { escapeText } from "../text.js";
import { ticketLink } from "./card-blocks.js";

/** Where a reply was meant for, in mrkdwn. Slack itself hides the name of a channel that the reader is not in. */
export function placeWords({
  place,
  ticket,
}: {
  place: SlackThread | null;
  ticket: TicketRef | null;
}): string | undefined {
  if (ticket) return ticketLink(ticket);
  if (!place) return undefined;
  return place.channel.startsWith("D") ? "a direct message" : `<#${escapeText(place.channel)}>`;
}

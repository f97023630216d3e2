import { z } from "zod";
import type { Ticket } from "../connector.js";
import { CLOCK_DRIFT_MS, type Posted } from "../send-once.js";
import type { Service } from "../service.js";
import { zendeskId, zendeskList } from "./api.js";

const NEWEST_FIRST = { sort: "-created_at" };

const commentsSchema = z.object({
  comments: z.array(
    z.object({
      id: zendeskId,
      author_id: zendeskId,
      public: z.boolean(),
      plain_body: z.string().nullish(),
      body: z.string().nullish(),
      created_at: z.string(),
    }),
  ),
  users: z.array(z.object({ id: zendeskId, role: z.string().nullish() })).default([]),
});

const logSchema = z.object({
  events: z.array(
    z.object({
      id: z.string(),
      type: z.string(),
      created_at: z.string(),
      author: z.object({ type: z.string().nullish() }),
      content: z.object({ text: z.string().nullish() }),
    }),
  ),
});

type Message = Pick<Posted, "id" | "text" | "at">;

function comments(service: Service, ticket: string): AsyncGenerator<Posted & { byEndUser: boolean }> {
  return zendeskList(
    service,
    `/api/v2/tickets/${ticket}/comments`,
    commentsSchema,
    (page) =>
      page.comments.map((comment) => ({
        id: comment.id,
        author: comment.author_id,
        // Zendesk leaves this one entity in its plain text.
        text: (comment.plain_body ?? comment.body ?? "").replaceAll("&nbsp;", " "),
        visibility: comment.public ? "public" : "note",
        at: Date.parse(comment.created_at),
        byEndUser: page.users.some(({ id, role }) => id === comment.author_id && role === "end-user"),
      })),
    { ...NEWEST_FIRST, include: "users" },
  );
}

export async function commentsSince(service: Service, ticket: string, since: Date): Promise<Posted[]> {
  const recent: Posted[] = [];
  for await (const comment of comments(service, ticket)) {
    if (comment.at < since.getTime() - CLOCK_DRIFT_MS) break;
    recent.push(comment);
  }
  return recent;
}

export async function lastCustomerMessage(
  service: Service,
  ticket: { id: string; requester_id: string; from_messaging_channel?: boolean | null },
  until = Number.POSITIVE_INFINITY,
): Promise<Ticket["lastCustomerMessage"]> {
  let last: Message | undefined;
  for await (const comment of comments(service, ticket.id)) {
    if (comment.at > until) continue;
    if (comment.visibility === "public" && (comment.byEndUser || comment.author === ticket.requester_id)) {
      last = comment;
      break;
    }
  }
  const chat = ticket.from_messaging_channel ? await lastChatMessage(service, ticket.id, until) : undefined;
  if (chat && (!last || chat.at >= last.at)) last = chat;
  return last && { id: last.id, text: last.text };
}

/** Live messages are not comments. Their log has a low rate limit, so only messaging tickets use it. */
async function lastChatMessage(
  service: Service,
  ticket: string,
  until: number,
): Promise<Message | undefined> {
  const path = `/api/v2/tickets/${ticket}/conversation_log`;
  for await (const event of zendeskList(service, path, logSchema, (page) => page.events, NEWEST_FIRST)) {
    const byCustomer = ["user", "end-user"].includes(event.author.type ?? "");
    if (
      event.type === "Messaging::ConversationMessage" &&
      byCustomer &&
      Date.parse(event.created_at) <= until
    ) {
      return { id: event.id, text: event.content.text ?? "", at: Date.parse(event.created_at) };
    }
  }
  return undefined;
}

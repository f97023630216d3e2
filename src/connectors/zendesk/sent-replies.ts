import { z } from "zod";
import { DAY_MS } from "../../engine/units.js";
import { plainDraft } from "../../language/plain-draft.js";
import type { ReplyAuthor, ReplyFeed, SentReply } from "../reply-feed.js";
import type { Service } from "../service.js";
import { zendeskId, zendeskList } from "./api.js";

/** Zendesk holds the last minute back, and may refuse a start within it. */
const HELD_BACK_SECONDS = 65;
const IDS_A_CALL = 100;

const commentSchema = z.object({
  id: zendeskId,
  author_id: zendeskId,
  public: z.boolean(),
  html_body: z.string().nullish(),
  body: z.string().nullish(),
  via: z.object({ channel: z.unknown() }).nullish(),
});

const eventsSchema = z.object({
  ticket_events: z.array(
    z.object({
      ticket_id: zendeskId,
      timestamp: z.number(),
      child_events: z
        .array(z.looseObject({ event_type: z.string() }))
        .transform((events): unknown[] => events.filter(({ event_type }) => event_type === "Comment"))
        .pipe(z.array(commentSchema)),
    }),
  ),
  end_time: z.number().nullish(),
  end_of_stream: z.boolean(),
});

const usersSchema = z.object({
  users: z.array(
    z.object({ id: zendeskId, name: z.string(), email: z.string().nullish(), role: z.string() }),
  ),
});

const ticketsSchema = z.object({
  tickets: z.array(z.object({ id: zendeskId, from_messaging_channel: z.boolean().nullish() })),
});

const logSchema = z.object({
  events: z.array(
    z.object({
      id: z.string(),
      type: z.string(),
      created_at: z.string(),
      author: z.object({
        type: z.string().nullish(),
        display_name: z.string().nullish(),
        "zen:support:user_id": z.union([zendeskId, z.string()]).nullish(),
      }),
      content: z.object({ text: z.string().nullish() }),
    }),
  ),
});

type TicketEvent = z.infer<typeof eventsSchema>["ticket_events"][number];
/** With no `author`, it is a reply only if `user` turns out to be an agent. */
type Message = Omit<SentReply, "author" | "asOf"> & { user?: string; author?: ReplyAuthor };

export function zendeskReplies(service: Service): ReplyFeed {
  return {
    name: "zendesk",
    label: "Zendesk",
    async *pages(from, now) {
      let start = Math.floor(Math.min(from.getTime() / 1000, now.getTime() / 1000 - HELD_BACK_SECONDS));
      for (;;) {
        const page = await service.read("/api/v2/incremental/ticket_events", eventsSchema, {
          query: { start_time: start, include: "comment_events" },
        });
        const end = page.end_time || start;
        yield { replies: await repliesIn(service, page.ticket_events), cursor: new Date(end * 1000) };
        if (page.end_of_stream) return;
        // Paging is by time alone, so a page that ends where it began would come again for ever.
        start = Math.max(end, start + 1);
      }
    },
  };
}

async function repliesIn(service: Service, events: TicketEvent[]): Promise<SentReply[]> {
  const messages = events.flatMap(commentsIn);
  const ids = events.map(({ ticket_id }) => ticket_id);
  const tickets = (await showMany(service, "tickets", ticketsSchema, ids)).flatMap((page) => page.tickets);
  for (const { id } of tickets.filter((ticket) => ticket.from_messaging_channel)) {
    // A chat's lines may make no event until it ends.
    const since = (events.find(({ ticket_id }) => ticket_id === id)?.timestamp ?? 0) * 1000 - DAY_MS;
    messages.push(...(await chatLines(service, id, since)));
  }

  const authors = messages.flatMap(({ user }) => (Number(user) > 0 && user) || []);
  const agents = (await showMany(service, "users", usersSchema, authors))
    .flatMap((page) => page.users)
    .filter(({ role }) => role === "agent" || role === "admin");
  return messages.flatMap(({ user, ...message }) => {
    const agent = agents.find(({ id }) => id === user);
    const author: ReplyAuthor | undefined = agent
      ? { kind: "agent", name: agent.name, email: agent.email ?? undefined }
      : message.author;
    return author ? { ...message, asOf: message.at, author } : [];
  });
}

function commentsIn({ ticket_id, timestamp, child_events }: TicketEvent): Message[] {
  return child_events
    .filter((comment) => comment.public && comment.via?.channel !== "chat_transcript")
    .map(({ id, author_id, html_body, body }) => ({
      id,
      ticket: ticket_id,
      // Only the HTML has a link's address.
      text: html_body ? plainDraft(`<div>${html_body}</div>`) : (body ?? ""),
      at: new Date(timestamp * 1000),
      user: author_id,
    }));
}

async function chatLines(service: Service, ticket: string, since: number): Promise<Message[]> {
  const path = `/api/v2/tickets/${ticket}/conversation_log`;
  const events = zendeskList(service, path, logSchema, (page) => page.events, { sort: "-created_at" });
  const lines: Message[] = [];
  for await (const { id, type, created_at, author, content } of events) {
    const at = new Date(created_at);
    if (at.getTime() < since) break;
    if (type !== "Messaging::ConversationMessage" || !content.text) continue;
    const line = { id, ticket, text: content.text, at };
    if (author.type === "bot") {
      lines.push({ ...line, author: { kind: "ai", name: author.display_name ?? "An AI agent" } });
    } else if (author.type === "agent") {
      const user = author["zen:support:user_id"] ?? undefined;
      lines.push({ ...line, user, author: { kind: "agent", name: author.display_name ?? "An agent" } });
    }
  }
  return lines;
}

async function showMany<T>(
  service: Service,
  kind: string,
  schema: z.ZodType<T>,
  all: string[],
): Promise<T[]> {
  const ids = [...new Set(all)];
  const pages: T[] = [];
  for (let from = 0; from < ids.length; from += IDS_A_CALL) {
    const query = { ids: ids.slice(from, from + IDS_A_CALL).join(",") };
    pages.push(await service.read(`/api/v2/${kind}/show_many`, schema, { query }));
  }
  return pages;
}

import { z } from "zod";
import type { ReplyAuthor, ReplyFeed, SentReply } from "../reply-feed.js";
import type { Service } from "../service.js";
import { intercomId } from "./api.js";

/** Search lags by an unknown time, and its order may shift between pages. */
const OVERLAP_SECONDS = 300;

const searchSchema = z.object({
  conversations: z.array(z.object({ id: intercomId })),
  pages: z.object({ next: z.object({ starting_after: z.string().nullish() }).nullish() }).nullish(),
});

const partSchema = z.object({
  id: intercomId,
  part_type: z.string(),
  body: z.string().nullish(),
  created_at: z.number(),
  updated_at: z.number().nullish(),
  redacted: z.boolean().nullish(),
  author: z
    .object({
      type: z.string().nullish(),
      name: z.string().nullish(),
      email: z.string().nullish(),
      from_ai_agent: z.boolean().nullish(),
    })
    .nullish(),
});

const partsSchema = z.object({ conversation_parts: z.object({ conversation_parts: z.array(partSchema) }) });

type Part = z.infer<typeof partSchema>;

export function intercomReplies(service: Service): ReplyFeed {
  return {
    name: "intercom",
    label: "Intercom",
    async *pages(from, now) {
      const since = Math.floor(from.getTime() / 1000) - OVERLAP_SECONDS;
      for await (const { id } of changedSince(service, since)) {
        const query = { display_as: "plaintext" };
        const found = await service.find(`/conversations/${id}`, partsSchema, { query });
        const replies = (found?.conversation_parts.conversation_parts ?? []).flatMap((part) =>
          replyIn(id, part),
        );
        yield { replies: replies.filter(({ text, asOf }) => !text || asOf.getTime() >= since * 1000) };
      }
      // The results have no order, so the cursor moves only after the last.
      yield { replies: [], cursor: now };
    },
  };
}

function changedSince(service: Service, since: number): AsyncGenerator<{ id: string }> {
  return service.pages(async (cursor) => {
    const body = {
      query: { field: "updated_at", operator: ">", value: since },
      pagination: { per_page: 150, starting_after: cursor },
    };
    const page = await service.read("/conversations/search", searchSchema, { method: "POST", body });
    return { items: page.conversations, next: page.pages?.next?.starting_after ?? undefined };
  });
}

/** A reply that also closes or assigns has that part type, so only notes are told by theirs. */
function replyIn(ticket: string, part: Part): SentReply[] {
  const author = authorOf(part);
  if (!author || part.part_type.startsWith("note") || !(part.body || part.redacted)) return [];
  const [at, asOf] = [
    new Date(part.created_at * 1000),
    new Date((part.updated_at ?? part.created_at) * 1000),
  ];
  return [{ id: part.id, ticket, text: part.redacted ? "" : (part.body ?? ""), at, asOf, author }];
}

function authorOf({ author }: Part): ReplyAuthor | undefined {
  if (author?.type === "bot" || author?.from_ai_agent)
    return { kind: "ai", name: author.name ?? "An AI agent" };
  if (author?.type !== "admin") return undefined;
  return { kind: "agent", name: author.name ?? "An agent", email: author.email ?? undefined };
}

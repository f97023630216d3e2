import { z } from "zod";
import { ConnectorError, type Helpdesk, type Ticket, type TicketReply } from "../connector.js";
import { copiesOf, type Posted, sendOnce } from "../send-once.js";
import { textAsHtml } from "../text-as-html.js";
import { type FactFields, type TicketField, ticketFacts } from "../ticket-facts.js";
import { type IntercomApi, intercomId } from "./api.js";

const messageSchema = z.object({
  id: intercomId.nullish(),
  body: z.string().nullish(),
  author: z.object({ type: z.string().nullish(), id: intercomId.nullish() }).nullish(),
  attachments: z.array(z.unknown()).nullish(),
});

const conversationSchema = z.object({
  source: messageSchema.nullish(),
  custom_attributes: z.record(z.string(), z.unknown()).nullish(),
  tags: z.object({ tags: z.array(z.object({ name: z.string() })) }).nullish(),
  conversation_parts: z.object({
    conversation_parts: z.array(
      messageSchema.extend({ id: intercomId, part_type: z.string(), created_at: z.number() }),
    ),
  }),
});

const adminsSchema = z.object({
  admins: z.array(z.object({ id: intercomId, name: z.string().nullish(), email: z.string().nullish() })),
});

type Conversation = z.infer<typeof conversationSchema>;

const APP_HOST = /^app\.(?:eu\.|au\.)?intercom\.(?:com|io)$/;
/** Intercom keeps its scores and its AI's notes among the team's attributes, and marks them only by name. */
const OWN_ATTRIBUTE =
  /^(?:CX Score|Fin|Copilot|AI|SDR|Workflow:|Auto-translated|Has attachments|Imported via standalone)(?:[\s:]|$)/;

export function intercomConversations({ service, link }: IntercomApi, facts: FactFields): Helpdesk {
  async function find(id: string): Promise<Conversation | undefined> {
    if (!/^\d+$/.test(id)) return undefined;
    return service.find(`/conversations/${id}`, conversationSchema, { query: { display_as: "plaintext" } });
  }

  async function look(id: string): Promise<Posted[]> {
    const conversation = await find(id);
    if (!conversation) throw new ConnectorError(`Intercom no longer has conversation ${id}.`);
    // A reply that also assigns or reopens has that part type, so only notes are told by theirs.
    return conversation.conversation_parts.conversation_parts.map((part) => ({
      id: part.id,
      author: part.author?.id ?? "",
      text: part.body ?? "",
      visibility: part.part_type.startsWith("note") ? "note" : "public",
      at: part.created_at * 1000,
    }));
  }

  function post({ ticket, agent, text, visibility }: TicketReply): Promise<void> {
    const body = {
      type: "admin",
      admin_id: agent.id,
      message_type: visibility === "public" ? "comment" : "note",
      body: textAsHtml(text),
    };
    return service.write(`/conversations/${ticket}/reply`, { method: "POST", body });
  }

  return {
    name: "intercom",
    label: "Intercom",

    ticketIn(given) {
      const address = URL.parse(given);
      if (!address || !APP_HOST.test(address.host)) return undefined;
      return /\/conversations?\/(\d+)(?:\/|$)/.exec(address.pathname)?.[1];
    },

    async agentByEmail(email) {
      const { admins } = await service.read("/admins", adminsSchema);
      const admin = admins.find((found) => found.email?.toLowerCase() === email.toLowerCase());
      return admin && { id: admin.id, name: admin.name ?? email };
    },

    async ticket(id, _agent, until) {
      const conversation = await find(id);
      if (!conversation) return undefined;
      return {
        id,
        url: await link("inbox", `inbox/conversation/${id}`),
        lastCustomerMessage: lastCustomerMessage(conversation, until?.getTime()),
        facts: ticketFacts(fieldsOf(conversation), facts),
      };
    },

    // Intercom has no idempotency key, so a reply in doubt is never posted again.
    send: (reply) =>
      sendOnce(service, reply, async () => ({
        repeatable: false,
        look: () => look(reply.ticket),
        post: () => post(reply),
      })),

    arrived: async (reply) => copiesOf(reply, await look(reply.ticket)).length > 0,
  };
}

function lastCustomerMessage(
  { source, conversation_parts }: Conversation,
  until = Number.POSITIVE_INFINITY,
): Ticket["lastCustomerMessage"] {
  const parts = conversation_parts.conversation_parts
    .filter(({ created_at }) => created_at * 1000 <= until)
    .toSorted((a, b) => a.created_at - b.created_at);
  const last = [source, ...parts].findLast(
    (message) =>
      ["user", "lead", "contact"].includes(message?.author?.type ?? "") &&
      (message?.body || message?.attachments?.length),
  );
  return last ? { id: last.id ?? "source", text: last.body ?? "" } : undefined;
}

function fieldsOf({ custom_attributes, tags }: Conversation): TicketField[] {
  return [
    ...Object.entries(custom_attributes ?? {}).map(([name, value]) => ({
      name,
      value,
      onRequest: OWN_ATTRIBUTE.test(name),
    })),
    { name: "tags", value: tags?.tags.map(({ name }) => name), onRequest: true },
  ];
}

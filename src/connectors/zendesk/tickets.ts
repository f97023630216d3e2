import { z } from "zod";
import { ConnectorError, type Helpdesk, type TicketReply } from "../connector.js";
import { copiesOf, type Sending, sendOnce } from "../send-once.js";
import type { Service } from "../service.js";
import { textAsHtml } from "../text-as-html.js";
import { type FactFields, ticketFacts } from "../ticket-facts.js";
import { zendeskId } from "./api.js";
import { fieldNamer, ticketValuesSchema } from "./fields.js";
import { commentsSince, lastCustomerMessage } from "./messages.js";
import { mayOpen, ticketPlaceSchema } from "./ticket-access.js";

const ticketSchema = ticketValuesSchema.extend({
  ...ticketPlaceSchema.shape,
  id: zendeskId,
  status: z.string(),
  updated_at: z.string(),
  from_messaging_channel: z.boolean().nullish(),
});

const usersSchema = z.object({
  users: z.array(
    z.object({
      id: zendeskId,
      name: z.string(),
      email: z.string().nullish(),
      role: z.string(),
      active: z.boolean().default(true),
      suspended: z.boolean().default(false),
    }),
  ),
});

export function zendeskTickets(service: Service, url: string, facts: FactFields): Helpdesk {
  const fieldsOf = fieldNamer(service);

  async function find(id: string): Promise<z.infer<typeof ticketSchema> | undefined> {
    if (!/^\d+$/.test(id)) return undefined;
    return (await service.find(`/api/v2/tickets/${id}`, z.object({ ticket: ticketSchema })))?.ticket;
  }

  async function prepare(reply: TicketReply): Promise<Sending> {
    if (/\{[{%]/.test(reply.text)) {
      throw new ConnectorError(
        "Zendesk would fill in the reply's {{placeholder}}, and send other text than was checked. Write it out.",
      );
    }
    const ticket = await find(reply.ticket);
    if (!ticket) throw new ConnectorError(`Zendesk no longer has ticket ${reply.ticket}.`);
    const comment = {
      html_body: textAsHtml(reply.text),
      author_id: Number(reply.agent.id),
      // Left out, this would be inherited from the ticket's first comment.
      public: reply.visibility === "public",
    };
    // Every try carries the same stamp, so Zendesk takes one of them at most.
    const body = { ticket: { comment, safe_update: true, updated_stamp: ticket.updated_at } };
    return {
      repeatable: true,
      look: () => commentsSince(service, ticket.id, reply.since),
      async post() {
        if (ticket.status === "closed") {
          throw new ConnectorError(`Ticket ${ticket.id} is closed. Reply in a follow-up ticket.`);
        }
        await service.write(`/api/v2/tickets/${ticket.id}`, { method: "PUT", body });
      },
    };
  }

  return {
    name: "zendesk",
    label: "Zendesk",

    ticketIn(link) {
      const address = URL.parse(link);
      if (address?.host !== new URL(url).host) return undefined;
      return /^(?:\/agent)?\/tickets\/(\d+)(?:\/|$)/.exec(address.pathname)?.[1];
    },

    async agentByEmail(email) {
      const query = { query: `email:"${email.replaceAll('"', "")}"` };
      const { users } = await service.read("/api/v2/users/search", usersSchema, { query });
      // Search also matches parts of addresses.
      const user = users.find((found) => found.email?.toLowerCase() === email.toLowerCase());
      const isAgent = user?.active && !user.suspended && ["agent", "admin"].includes(user.role);
      return isAgent ? { id: user.id, name: user.name } : undefined;
    },

    async ticket(id, agent, until) {
      const ticket = await find(id);
      if (!ticket || (agent && !(await mayOpen(service, agent.id, ticket)))) return undefined;
      const [last, fields] = await Promise.all([
        lastCustomerMessage(service, ticket, until?.getTime()),
        fieldsOf(ticket),
      ]);
      return {
        id,
        url: `${url}/agent/tickets/${id}`,
        lastCustomerMessage: last,
        facts: ticketFacts(fields, facts),
        mayMissChat: ticket.from_messaging_channel || undefined,
      };
    },

    send: (reply) => sendOnce(service, reply, () => prepare(reply)),

    arrived: async (reply) =>
      copiesOf(reply, await commentsSince(service, reply.ticket, reply.since)).length > 0,
  };
}

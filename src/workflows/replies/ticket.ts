import type { Helpdesk, HelpdeskAgent, Ticket } from "../../connectors/connector.js";
import { InputError } from "../../engine/input-error.js";
import type { Asker } from "../ports.js";
import type { ReplyDeps, TicketRef } from "./types.js";

export interface OpenTicket {
  helpdesk: Helpdesk;
  ticket: Ticket;
  ref: TicketRef;
  /** Whom a person's replies go out as. A token has none. */
  agent?: HelpdeskAgent;
}

/** Reads the ticket that a link names. */
export function lookUpTicket(asker: Asker, link: string, deps: ReplyDeps): Promise<OpenTicket> {
  const helpdesks = deps.helpdesksOf(asker.workspace);
  for (const helpdesk of helpdesks) {
    const id = helpdesk.ticketIn(link);
    if (id !== undefined) return readTicket(asker, helpdesk, id, deps);
  }
  const labels = helpdesks.map(({ label }) => label).join(" or ");
  throw new InputError(
    "TICKET_LINK",
    labels
      ? `That link is not to a ticket in your ${labels}. Copy the ticket's address from there, or leave it out.`
      : "No help desk is connected. Leave the ticket link out, or ask an admin to connect one.",
  );
}

/** Reads a checked reply's ticket again, as it is now. */
export function reopenTicket(asker: Asker, ref: TicketRef, deps: ReplyDeps): Promise<OpenTicket> {
  const helpdesk = deps.helpdesksOf(asker.workspace).find(({ name }) => name === ref.helpdesk);
  if (!helpdesk) throw new InputError("TICKET_LINK", `${ref.label} is no longer connected. Tell an admin.`);
  return readTicket(asker, helpdesk, ref.id, deps);
}

async function readTicket(
  asker: Asker,
  helpdesk: Helpdesk,
  id: string,
  deps: ReplyDeps,
): Promise<OpenTicket> {
  const { name, label } = helpdesk;
  const agent = asker.via === "api" ? undefined : await agentFor(asker, helpdesk, deps);
  const ticket = await helpdesk.ticket(id, agent);
  if (!ticket) {
    throw new InputError(
      "TICKET_NOT_FOUND",
      `${label} has no ticket ${id}${agent ? " that you can open" : ""}. Check the link, or leave it out.`,
    );
  }
  const { url, lastCustomerMessage, mayMissChat } = ticket;
  const ref = { helpdesk: name, label, id, url, lastMessage: lastCustomerMessage?.id, mayMissChat };
  return { helpdesk, ticket, ref, agent };
}

async function agentFor(asker: Asker, helpdesk: Helpdesk, deps: ReplyDeps): Promise<HelpdeskAgent> {
  const { email } = await deps.directory.person(asker.workspace, asker.id);
  const agent = email ? await helpdesk.agentByEmail(email) : undefined;
  if (agent) return agent;
  throw new InputError(
    "NOT_AN_AGENT",
    `No ${helpdesk.label} agent has your Slack e-mail address, so the ticket was not read. ` +
      "Ask an admin to match the two, or leave the ticket link out.",
  );
}

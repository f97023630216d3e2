import type { Connector, DocSource, HelpdeskDocs } from "../connector.js";
import type { FactFields } from "../ticket-facts.js";
import { type ZendeskAccess, zendeskServices } from "./api.js";
import { zendeskArticles, zendeskMacros } from "./docs.js";
import { zendeskReplies } from "./sent-replies.js";
import { zendeskTickets } from "./tickets.js";

export interface ZendeskOptions extends ZendeskAccess {
  sync: HelpdeskDocs[];
  facts: FactFields;
}

export function zendesk(options: ZendeskOptions): Connector {
  const { url, sync, facts } = options;
  const services = zendeskServices(options);
  const source: DocSource = {
    name: "zendesk",
    label: "Zendesk",
    async *list() {
      if (sync.includes("articles")) yield* zendeskArticles(services.sync);
      if (sync.includes("macros")) yield* zendeskMacros(services.sync, url);
    },
  };
  return {
    helpdesk: zendeskTickets(services.person, url, facts),
    feed: zendeskReplies(services.sync),
    source: sync.length > 0 ? source : undefined,
  };
}

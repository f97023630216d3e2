import { type Connector, type DocSource, type HelpdeskDocs, PATIENCE } from "../connector.js";
import type { FactFields } from "../ticket-facts.js";
import { type IntercomAccess, intercomApi } from "./api.js";
import { intercomConversations } from "./conversations.js";
import { intercomArticles, intercomMacros } from "./docs.js";
import { intercomReplies } from "./sent-replies.js";

export interface IntercomOptions extends IntercomAccess {
  sync: HelpdeskDocs[];
  facts: FactFields;
}

export function intercom(options: IntercomOptions): Connector {
  const api = intercomApi(options, PATIENCE.sync);
  const lists = { articles: intercomArticles, macros: intercomMacros };
  const source: DocSource = {
    name: "intercom",
    label: "Intercom",
    async *list() {
      for (const kind of options.sync) yield* lists[kind](api);
    },
  };
  return {
    helpdesk: intercomConversations(intercomApi(options, PATIENCE.person), options.facts),
    feed: intercomReplies(api.service),
    source: options.sync.length > 0 ? source : undefined,
  };
}

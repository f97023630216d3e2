import {
  AI_AGENT,
  type Answer,
  CUSTOMER,
  message,
  PAGE_SIZE,
  pageOf,
  secondsOf,
  shownText,
  startVendor,
  type TicketMessage,
  type VendorRequest,
} from "./vendor.js";

interface Conversation {
  messages: TicketMessage[];
  custom_attributes?: Record<string, unknown>;
}

type Item = { id: string } & Record<string, unknown>;

const error = (status: number, code: string): Answer => [status, { type: "error.list", errors: [{ code }] }];

/** Intercom's REST API 2.16, as its OpenAPI description has it. */
export async function startIntercom() {
  const data = {
    token: "intercom-token",
    admins: [] as Item[],
    teams: [] as Item[],
    conversations: new Map<number, Conversation>(),
    articles: [] as Item[],
    macros: [] as Item[],
  };

  function authorOf(author: number) {
    const id = String(author);
    if (author === AI_AGENT) return { type: "bot", id, name: "Fin", from_ai_agent: true };
    return {
      ...data.admins.find((admin) => admin.id === id),
      type: author === CUSTOMER ? "user" : "admin",
      id,
    };
  }

  /** Each page repeats the last result of the one before, as when the order shifts between calls. */
  function search({ query, pagination }: VendorRequest["body"]): Answer {
    const found = [...data.conversations]
      .filter(([, { messages }]) => messages.some((m) => secondsOf(m.editedAt ?? m.at) >= query.value))
      .map(([id]) => ({ id: String(id) }));
    const { items, next } = pageOf(found, pagination.starting_after);
    return [
      200,
      { conversations: items, pages: { next: next ? { starting_after: String(Number(next) - 1) } : null } },
    ];
  }

  function onConversation(id: number, { method, body, query }: VendorRequest): Answer {
    const conversation = data.conversations.get(id);
    if (!conversation) return error(404, "not_found");
    if (method === "POST") {
      if (body.type !== "admin" || !data.admins.some((admin) => admin.id === body.admin_id)) {
        return error(404, "admin_not_found");
      }
      const isPublic = body.message_type === "comment";
      conversation.messages.push(message(Number(body.admin_id), shownText(body.body), { public: isPublic }));
    }
    const [source, ...parts] = conversation.messages.map((m) => ({
      id: String(m.id),
      part_type: m.public ? "comment" : "note",
      body: query.get("display_as") === "plaintext" ? m.text : `<p>${m.text}</p>`,
      author: authorOf(m.author),
      created_at: secondsOf(m.at),
      updated_at: secondsOf(m.editedAt ?? m.at),
      redacted: m.redacted ?? false,
    }));
    const { custom_attributes = {} } = conversation;
    return [
      200,
      { id: String(id), source, custom_attributes, conversation_parts: { conversation_parts: parts } },
    ];
  }

  function articles(page: number): Answer {
    const { items } = pageOf(data.articles, String((page - 1) * PAGE_SIZE));
    const total_count = data.articles.length;
    const usual = { state: "published", updated_at: 1767607200 };
    const list = items.map((a) => ({ ...usual, url: `https://help.example.com/articles/${a.id}`, ...a }));
    return [
      200,
      { data: list, total_count, pages: { page, total_pages: Math.ceil(total_count / PAGE_SIZE) } },
    ];
  }

  function macros(cursor: string | null): Answer {
    const { items, next } = pageOf(data.macros, cursor);
    const list = items.map((macro) => ({ visible_to: "everyone", visible_to_team_ids: [], ...macro }));
    return [200, { data: list, pages: { next: next ? { starting_after: next } : null } }];
  }

  const vendor = await startVendor((request): Answer => {
    const { path, headers, query } = request;
    if (headers.authorization !== `Bearer ${data.token}`) return error(401, "token_expired");
    if (headers["intercom-version"] !== "2.16") return error(400, "intercom_version_invalid");
    const conversation = /^\/conversations\/(\d+)(?:\/reply)?$/.exec(path)?.[1];
    if (conversation) return onConversation(Number(conversation), request);
    if (path === "/conversations/search") return search(request.body);
    if (path === "/me") return [200, { type: "admin", app: { id_code: "abc123" } }];
    if (path === "/admins") return [200, { admins: data.admins }];
    if (path === "/teams") return [200, { teams: data.teams }];
    if (path === "/articles") return articles(Number(query.get("page") ?? 1));
    return path === "/macros" ? macros(query.get("starting_after")) : error(404, "not_found");
  });

  return {
    ...vendor,
    data,
    env: { INTERCOM_URL: vendor.url, INTERCOM_TOKEN: data.token },
    addAgent: (id: number, name: string, email: string) =>
      void data.admins.push({ id: String(id), name, email }),
    /** Gives the conversation's link, which is only ever parsed. */
    addTicket(id: number, customerText: string, more: Partial<Conversation> = {}) {
      data.conversations.set(id, { messages: [message(CUSTOMER, customerText)], ...more });
      return `https://app.intercom.com/a/inbox/abc123/inbox/conversation/${id}`;
    },
    messages: (id: number) => data.conversations.get(id)?.messages ?? [],
  };
}

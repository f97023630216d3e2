import { textAsHtml } from "../../src/connectors/text-as-html.js";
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

interface ZendeskTicket {
  messages: TicketMessage[];
  status?: string;
  tags?: string[];
  assignee_id?: number;
  group_id?: number;
  organization_id?: number;
  brand_id?: number;
  custom_fields?: { id: number; value: unknown }[];
  /** Live messages, which only the conversation log has. */
  chat?: TicketMessage[];
}

type Item = { id: number } & Record<string, unknown>;

const NOT_FOUND: Answer = [404, { error: "RecordNotFound", description: "Not found" }];
const EDITED = "2026-01-05T10:00:00Z";

/** Zendesk's Support and Help Center APIs, as its reference describes them. */
export async function startZendesk() {
  const data = {
    token: "zendesk-token",
    users: [{ id: CUSTOMER, name: "Casey", email: "casey@customer.example", role: "end-user" }] as Item[],
    tickets: new Map<number, ZendeskTicket>(),
    fields: [] as Item[],
    articles: [] as Item[],
    macros: [] as Item[],
    /** Of user segments and groups, by id. */
    names: {} as Record<string, string>,
    /** Each custom role's ticket access, by id. */
    roles: {} as Record<string, string>,
    privateGroups: [] as number[],
    /** What the OAuth client may ask for, if an admin has narrowed it. */
    scopes: undefined as string[] | undefined,
  };

  // Differs after every comment, even within a second.
  const stamp = ({ messages }: ZendeskTicket) =>
    new Date(Date.parse(EDITED) + messages.length * 1000).toISOString();

  function list(name: string, all: unknown[], { query }: VendorRequest, sideloads = {}): Answer {
    if (!query.has("page[size]")) return [200, { [name]: all, next_page: null }];
    const ordered = query.get("sort")?.startsWith("-") ? all.toReversed() : all;
    const { items, next } = pageOf(ordered, query.get("page[after]"));
    return [200, { [name]: items, ...sideloads, meta: { has_more: !!next, after_cursor: next ?? null } }];
  }

  function update(
    ticket: ZendeskTicket,
    { comment, safe_update, updated_stamp }: VendorRequest["body"],
  ): Answer {
    if (ticket.status === "closed") return [422, { error: "RecordInvalid" }];
    if (safe_update && updated_stamp !== stamp(ticket)) return [409, { error: "UpdateConflict" }];
    ticket.messages.push(
      message(comment.author_id, shownText(comment.html_body), { public: comment.public }),
    );
    return [200, { ticket: { updated_at: stamp(ticket) } }];
  }

  function onTicket(id: number, part: string | undefined, request: VendorRequest): Answer {
    const ticket = data.tickets.get(id);
    if (!ticket) return NOT_FOUND;
    if (request.method === "PUT") return update(ticket, request.body.ticket);
    const { messages, chat, ...fields } = ticket;
    if (part === "comments") {
      const comments = messages.map((m) => ({
        id: m.id,
        author_id: m.author,
        plain_body: m.text,
        public: m.public,
        created_at: m.at,
      }));
      const sideloads = request.query.get("include") === "users" ? { users: data.users } : {};
      return list("comments", comments, request, sideloads);
    }
    if (part === "conversation_log") {
      const events = (chat ?? []).map((m) => ({
        id: `01J${m.id}`,
        type: "Messaging::ConversationMessage",
        author:
          m.author === AI_AGENT
            ? { type: "bot", display_name: "Answer Bot" }
            : { type: m.author === CUSTOMER ? "user" : "agent", "zen:support:user_id": m.author },
        content: { type: "text", text: m.text },
        created_at: m.at,
      }));
      return list("events", events, request);
    }
    const usual = { id, requester_id: CUSTOMER, status: "open", brand_id: 1, tags: [], custom_fields: [] };
    return [
      200,
      { ticket: { ...usual, ...fields, updated_at: stamp(ticket), from_messaging_channel: !!chat } },
    ];
  }

  /** Paged by time alone. The start is inclusive, so each page repeats the end of the last. */
  function ticketEvents({ query }: VendorRequest): Answer {
    const start = Number(query.get("start_time"));
    const later = [...data.tickets]
      .flatMap(([ticket_id, { messages }]) =>
        messages.map(({ id, author, text, public: isPublic, at }) => {
          const comment = {
            id,
            author_id: author,
            public: isPublic,
            body: text,
            html_body: textAsHtml(text),
          };
          const child_events = [{ event_type: "Change" }, { event_type: "Comment", ...comment }];
          return { ticket_id, timestamp: secondsOf(at), child_events };
        }),
      )
      .filter(({ timestamp }) => timestamp >= start)
      .sort((a, b) => a.timestamp - b.timestamp);
    const end_time = later.slice(0, PAGE_SIZE).at(-1)?.timestamp ?? null;
    const ticket_events = later.filter(({ timestamp }) => timestamp <= (end_time ?? 0));
    return [200, { ticket_events, end_time, end_of_stream: ticket_events.length === later.length }];
  }

  /** A user's `groups` and `brands` are the ids that they belong to. */
  function onUser(id: number, part: string | undefined, request: VendorRequest): Answer {
    const found = data.users.find((user) => user.id === id);
    if (!found) return NOT_FOUND;
    const { groups = [], brands = [1], ...user } = found as Item & { groups?: number[]; brands?: number[] };
    if (!part) return [200, { user }];
    const memberships =
      part === "brand_agents"
        ? brands.map((brand_id) => ({ brand_id }))
        : groups.map((group_id) => ({ group_id }));
    return list(part, memberships, request);
  }

  const vendor = await startVendor((request): Answer => {
    const { path, body, headers, query } = request;
    if (path === "/oauth/tokens") {
      const known = body.grant_type === "client_credentials" && body.client_secret === "zendesk-secret";
      const isAllowed = (scope: string) => data.scopes?.includes(scope) ?? true;
      if (known && !body.scope.split(" ").every(isAllowed)) return [400, { error: "invalid_scope" }];
      return known
        ? [201, { access_token: data.token, token_type: "bearer" }]
        : [401, { error: "invalid_client" }];
    }
    if (headers.authorization !== `Bearer ${data.token}`) return [401, { error: "invalid_token" }];

    const [, ticket, part] = /^\/api\/v2\/tickets\/(\d+)(?:\/(\w+))?$/.exec(path) ?? [];
    if (ticket) return onTicket(Number(ticket), part, request);
    const [, kind, id = ""] = /\/(user_segment|group)s\/(\d+)$/.exec(path) ?? [];
    const is_public = !data.privateGroups.includes(Number(id));
    if (kind) return data.names[id] ? [200, { [kind]: { name: data.names[id], is_public } }] : NOT_FOUND;
    const [, user, of] = /^\/api\/v2\/users\/(\d+)(?:\/(group_memberships|brand_agents))?$/.exec(path) ?? [];
    if (user) return onUser(Number(user), of, request);
    const ticket_access = data.roles[/^\/api\/v2\/custom_roles\/(\d+)$/.exec(path)?.[1] ?? ""];
    if (ticket_access) return [200, { custom_role: { configuration: { ticket_access } } }];

    const ids = (query.get("ids") ?? "").split(",").map(Number);
    switch (path) {
      case "/api/v2/incremental/ticket_events":
        return ticketEvents(request);
      case "/api/v2/users/show_many":
        return [200, { users: data.users.filter((one) => ids.includes(one.id)) }];
      case "/api/v2/tickets/show_many":
        return [
          200,
          { tickets: ids.map((one) => ({ id: one, from_messaging_channel: !!data.tickets.get(one)?.chat })) },
        ];
      case "/api/v2/users/search": {
        const wanted = (query.get("query") ?? "").replace(/^email:|"/g, "").toLowerCase();
        return [
          200,
          { users: data.users.filter(({ email }) => String(email).toLowerCase().includes(wanted)) },
        ];
      }
      case "/api/v2/ticket_fields":
        return list("ticket_fields", data.fields, request);
      case "/api/v2/help_center/articles": {
        const usual = { draft: false, edited_at: EDITED, user_segment_id: null };
        const link = (id: number) => `https://help.example.com/hc/articles/${id}`;
        return list(
          "articles",
          data.articles.map((a) => ({ ...usual, html_url: link(a.id), ...a })),
          request,
        );
      }
      case "/api/v2/macros": {
        const usual = { active: true, updated_at: EDITED, restriction: null };
        return list(
          "macros",
          data.macros.map((macro) => ({ ...usual, ...macro })),
          request,
        );
      }
      default:
        return NOT_FOUND;
    }
  });

  return {
    ...vendor,
    data,
    env: { ZENDESK_URL: vendor.url, ZENDESK_TOKEN: data.token },
    addAgent: (id: number, name: string, email: string) =>
      void data.users.push({ id, name, email, role: "agent" }),
    /** Gives the ticket's link. */
    addTicket(id: number, customerText: string, more: Partial<ZendeskTicket> = {}) {
      data.tickets.set(id, { messages: [message(CUSTOMER, customerText)], ...more });
      return `${vendor.url}/agent/tickets/${id}`;
    },
    messages: (id: number) => data.tickets.get(id)?.messages ?? [],
  };
}

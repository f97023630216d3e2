import { z } from "zod";
import type { SourceDoc } from "../connector.js";
import type { Service } from "../service.js";
import { textAsHtml } from "../text-as-html.js";
import { zendeskId, zendeskList } from "./api.js";

const articlesSchema = z.object({
  articles: z.array(
    z.object({
      id: zendeskId,
      title: z.string(),
      body: z.string().nullish(),
      html_url: z.string(),
      draft: z.boolean(),
      edited_at: z.string().nullish(),
      user_segment_id: zendeskId.nullish(),
      user_segment_ids: z.array(zendeskId).nullish(),
    }),
  ),
});

const macrosSchema = z.object({
  macros: z.array(
    z.object({
      id: zendeskId,
      title: z.string(),
      active: z.boolean(),
      updated_at: z.string().nullish(),
      actions: z.array(z.object({ field: z.string(), value: z.unknown().optional() })),
      restriction: z
        .object({ type: z.string(), id: zendeskId.nullish(), ids: z.array(zendeskId).nullish() })
        .nullish(),
    }),
  ),
});

/** Published Guide articles, in the default language. Zendesk leaves archived ones out itself. */
export async function* zendeskArticles(service: Service): AsyncGenerator<SourceDoc> {
  const sectionOf = sections(service, "segment", "/api/v2/help_center/user_segments", "user_segment");
  const path = "/api/v2/help_center/articles";
  for await (const article of zendeskList(service, path, articlesSchema, (page) => page.articles)) {
    if (article.draft || !article.body) continue;
    yield {
      key: `articles/${article.id}`,
      format: "html",
      body: article.body,
      meta: { title: article.title, url: article.html_url, updated: article.edited_at ?? undefined },
      section: await sectionOf([article.user_segment_id, ...(article.user_segment_ids ?? [])]),
    };
  }
}

/** Shared, active macros that write a comment. */
export async function* zendeskMacros(service: Service, url: string): AsyncGenerator<SourceDoc> {
  const sectionOf = sections(service, "group", "/api/v2/groups", "group");
  for await (const macro of zendeskList(service, "/api/v2/macros", macrosSchema, (page) => page.macros)) {
    const { actions, restriction } = macro;
    const comment = (field: string): string => {
      // The value is the text, or a channel and the text.
      const text = [actions.find((action) => action.field === field)?.value].flat().at(-1);
      return typeof text === "string" ? text.trim() : "";
    };
    const plain = comment("comment_value");
    const body = comment("comment_value_html") || (plain && textAsHtml(plain));
    const personal = restriction && restriction.type !== "Group";
    if (!macro.active || personal || !body) continue;
    yield {
      key: `macros/${macro.id}`,
      format: "html",
      body,
      meta: {
        title: macro.title,
        kind: "macro",
        url: `${url}/admin/workspaces/agent-workspace/macros/${macro.id}`,
        updated: macro.updated_at ?? undefined,
      },
      section: await sectionOf([restriction?.id, ...(restriction?.ids ?? [])]),
    };
  }
}

/** Names the part that these segments or groups may see. Without the right to read names, ids serve. */
function sections(
  service: Service,
  kind: string,
  path: string,
  field: string,
): (ids: (string | null | undefined)[]) => Promise<SourceDoc["section"]> {
  const schema = z.object({ [field]: z.object({ name: z.string() }) });
  const names = new Map<string, string>();
  return async (given) => {
    const ids = [...new Set(given.filter((id) => typeof id === "string"))].sort();
    if (ids.length === 0) return undefined;
    for (const id of ids.filter((id) => !names.has(id))) {
      const found = await service.find(`${path}/${id}`, schema, {}, [403, 404]);
      names.set(id, found?.[field]?.name ?? `${kind} ${id}`);
    }
    return { id: `${kind}-${ids.join("+")}`, name: ids.map((id) => names.get(id)).join(" or ") };
  };
}

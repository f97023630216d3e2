import { z } from "zod";
import type { SourceDoc } from "../connector.js";
import type { Service } from "../service.js";
import { textAsHtml } from "../text-as-html.js";
import { type IntercomApi, intercomId } from "./api.js";

const audiences = z.array(intercomId).nullish();

const articlesSchema = z.object({
  data: z.array(
    z.object({
      id: intercomId,
      title: z.string(),
      body: z.string().nullish(),
      state: z.string(),
      url: z.string().nullish(),
      updated_at: z.number(),
      help_center_audience: z.string().nullish(),
      audience_ids: audiences,
      default_locale: z.string().nullish(),
      translated_content: z
        .record(z.string(), z.union([z.string(), z.object({ audience_ids: audiences }).nullable()]))
        .nullish(),
    }),
  ),
  total_count: z.number(),
  pages: z.object({ total_pages: z.number() }),
});

const macrosSchema = z.object({
  data: z.array(
    z.object({
      id: intercomId,
      name: z.string(),
      body: z.string().nullish(),
      body_text: z.string().nullish(),
      updated_at: z.string().nullish(),
      visible_to: z.string(),
      visible_to_team_ids: z.array(intercomId).nullish(),
    }),
  ),
  pages: z.object({ next: z.object({ starting_after: z.string() }).nullish() }),
});

/** Published articles, in the default language. */
export async function* intercomArticles({ service, link }: IntercomApi): AsyncGenerator<SourceDoc> {
  const totals = new Set<number>();
  const articles = service.pages(async (page = "1") => {
    const list = await service.read("/articles", articlesSchema, { query: { page, per_page: 50 } });
    totals.add(list.total_count);
    const more = Number(page) < list.pages.total_pages;
    return { items: list.data, next: more ? String(Number(page) + 1) : undefined };
  });
  const seen = new Set<string>();
  for await (const article of articles) {
    const { id, title, body, state, url, updated_at } = article;
    if (seen.has(id)) continue;
    seen.add(id);
    if (state !== "published" || !body) continue;
    yield {
      key: `articles/${id}`,
      format: "html",
      body,
      meta: {
        title,
        url: url ?? (await link("apps", `articles/articles/${id}/show`)),
        updated: new Date(updated_at * 1000).toISOString(),
      },
      section: audienceOf(article),
    };
  }
  // Pages are numbered, so an edit or a deletion during the sync can move an article out of sight.
  if (totals.size > 1 || seen.size < Math.max(...totals)) throw service.incomplete();
}

/**
 * `help_center_audience` says whether an article is restricted, but not to which custom audience.
 * The ids, which may be given per language, tell those apart where there are any.
 */
function audienceOf(article: z.infer<typeof articlesSchema>["data"][number]): SourceDoc["section"] {
  const content = article.translated_content?.[article.default_locale ?? ""];
  const ids = (typeof content === "object" && content?.audience_ids) || article.audience_ids;
  if (ids?.length)
    return { id: `audience-${ids.toSorted().join("+")}`, name: `Audience ${ids.join(" or ")}` };
  const audience = article.help_center_audience ?? "everyone";
  if (audience === "everyone") return undefined;
  const name = audience === "restricted" ? "custom audiences" : audience.replaceAll("_", " ");
  return { id: `help-center-${audience}`, name: `Articles for ${name}` };
}

/** Macros that are shared with everyone, or with teams. */
export async function* intercomMacros({ service, link }: IntercomApi): AsyncGenerator<SourceDoc> {
  const macros = service.pages(async (cursor) => {
    const query = { per_page: 50, starting_after: cursor };
    const list = await service.read("/macros", macrosSchema, { query });
    return { items: list.data, next: list.pages.next?.starting_after };
  });
  let teams: Map<string, string> | undefined;
  for await (const macro of macros) {
    const body = macro.body ? withPlaceholders(macro.body) : macro.body_text && textAsHtml(macro.body_text);
    const ids = macro.visible_to === "everyone" ? undefined : (macro.visible_to_team_ids ?? []).toSorted();
    if (!body || ids?.length === 0) continue;
    if (ids) teams ??= await teamNames(service);
    yield {
      key: `macros/${macro.id}`,
      format: "html",
      body,
      meta: {
        title: macro.name,
        kind: "macro",
        url: await link("apps", "settings/helpdesk/macros"),
        updated: macro.updated_at ?? undefined,
      },
      section: ids && {
        id: `team-${ids.join("+")}`,
        name: ids.map((id) => teams?.get(id) ?? `team ${id}`).join(" or "),
      },
    };
  }
}

/** Intercom writes a placeholder as an empty element, which would vanish from the text. */
function withPlaceholders(html: string): string {
  return html.replace(/<attribute\s(?:"[^"]*"|[^"<>])*>(?:<\/attribute>)?/g, (element) => {
    return `{{${/\skey="([^"<>]*)"/.exec(element)?.[1] ?? "placeholder"}}}`;
  });
}

async function teamNames(service: Service): Promise<Map<string, string>> {
  const schema = z.object({ teams: z.array(z.object({ id: intercomId, name: z.string() })) });
  const found = await service.find("/teams", schema, {}, [403, 404]);
  return new Map(found?.teams.map(({ id, name }) => [id, name]));
}

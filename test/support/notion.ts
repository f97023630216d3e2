import { type Answer, pageOf, startVendor } from "./vendor.js";

interface NotionPage {
  title: string;
  markdown: string;
  parent?: Record<string, string>;
  properties?: Record<string, object>;
  in_trash?: boolean;
  is_archived?: boolean;
  /** Blocks that are cut from the answer, to be fetched one by one. */
  cut?: string[];
}

export const notionId = (n: number) => n.toString(16).padStart(32, "a");
export const notionLink = (id: string) => `https://www.notion.so/Page-${id}`;
export const NOTION_ROOT = notionId(1);

const dashed = (id: string) => id.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
const error = (status: number, code: string): Answer => [status, { object: "error", status, code }];

/** Notion's API 2026-03-11, as its SDK's types have it. It starts with one empty root page. */
export async function startNotion() {
  const data = {
    token: "notion-token",
    pages: new Map<string, NotionPage>([[NOTION_ROOT, { title: "Handbook", markdown: "" }]]),
    /** Each has one data source, of the same id. */
    databases: new Map<string, { title: string; parent?: Record<string, string> }>(),
    blocks: new Map<string, { markdown: string; parent?: Record<string, string> }>(),
  };

  const pageObject = ([id, page]: [string, NotionPage]) => ({
    object: "page",
    id: dashed(id),
    url: notionLink(id),
    parent: page.parent ?? { type: "workspace", workspace: true },
    last_edited_time: "2026-01-05T10:00:00.000Z",
    in_trash: page.in_trash ?? false,
    is_archived: page.is_archived ?? false,
    properties: { title: { type: "title", title: [{ plain_text: page.title }] }, ...page.properties },
  });

  const vendor = await startVendor(({ path, headers, body }): Answer => {
    if (headers.authorization !== `Bearer ${data.token}`) return error(401, "unauthorized");
    if (!headers["notion-version"]) return error(400, "missing_version");
    const [, , kind, id = "", part] = path.split("/");
    const [page, database, block] = [data.pages.get(id), data.databases.get(id), data.blocks.get(id)];

    if (part === "markdown" && (page || block)) {
      const cut = page?.cut ?? [];
      return [
        200,
        {
          markdown: (page ?? block)?.markdown,
          truncated: cut.length > 0,
          unknown_block_ids: cut.map(dashed),
        },
      ];
    }
    if (kind === "pages" && page) return [200, pageObject([id, page])];
    if (kind === "pages" && database) return error(400, "validation_error");
    if (kind === "blocks" && block) return [200, { object: "block", parent: block.parent }];
    if (kind === "databases" && database) {
      const { title, parent = {} } = database;
      return [
        200,
        { title: [{ plain_text: title }], parent, in_trash: false, data_sources: [{ id: dashed(id) }] },
      ];
    }
    if (kind === "data_sources" && database) {
      const rows = [...data.pages].filter(([, row]) => row.parent?.data_source_id === id && !row.in_trash);
      const { items, next } = pageOf(rows, body.start_cursor);
      return [200, { results: items.map(pageObject), has_more: !!next, next_cursor: next ?? null }];
    }
    return error(404, "object_not_found");
  });

  return {
    ...vendor,
    data,
    env: { NOTION_URL: vendor.url, NOTION_TOKEN: data.token, NOTION_ROOTS: notionLink(NOTION_ROOT) },
    /** Adds a child of the page `under`, and gives its id. */
    addPage(n: number, page: NotionPage, under = NOTION_ROOT) {
      const id = notionId(n);
      data.pages.set(id, { parent: { page_id: dashed(under) }, ...page });
      const parent = data.pages.get(under);
      if (parent) parent.markdown += `\n<page url="${notionLink(id)}">${page.title}</page>`;
      return id;
    },
  };
}

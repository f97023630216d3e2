import { afterEach, beforeEach, expect, test } from "vitest";
import { standardMarkdown } from "../../src/connectors/notion/markdown.js";
import { NOTION_ROOT, notionId, notionLink, startNotion } from "../support/notion.js";
import { connect, everyDoc } from "./connect.js";

let notion: Awaited<ReturnType<typeof startNotion>>;
beforeEach(async () => {
  notion = await startNotion();
});
afterEach(() => notion.stop());

const sync = (env = {}) => everyDoc(connect({ ...notion.env, ...env }).source);
const page = (title: string, more = {}) => ({ title, markdown: "Text.", ...more });

test("walks down from each root, and a root inside another keeps its own pages", async () => {
  notion.addPage(3, page("Grandchild"), notion.addPage(2, page("Child")));
  const inner = notion.addPage(4, page("Legal"));
  notion.addPage(5, page("Settlements"), inner);
  const docs = await sync({ NOTION_ROOTS: `${notionLink(NOTION_ROOT)}?v=${notionId(99)}, ${inner}` });
  expect(docs.map(({ meta, section }) => [meta.title, section?.name])).toEqual([
    ["Child", "Handbook"],
    ["Grandchild", "Handbook"],
    ["Legal", "Legal"],
    ["Settlements", "Legal"],
  ]);
  expect(docs[0]).toMatchObject({ body: "Text.", meta: { url: notionLink(notionId(2)) } });
});

test("leaves out drafts, the archived, the deleted, and pages that are only linked", async () => {
  notion.addPage(2, page("Draft", { properties: { Status: { status: { name: "Draft" } } } }));
  notion.addPage(3, page("Archived", { is_archived: true }));
  notion.addPage(5, page("Under the deleted"), notion.addPage(4, page("Deleted", { in_trash: true })));
  notion.addPage(6, page("Linked", { parent: { page_id: notionId(50) } }));
  notion.data.pages.delete(notion.addPage(7, page("Not shared")));
  notion.data.blocks.set(notionId(60), { markdown: "", parent: { page_id: NOTION_ROOT } });
  notion.addPage(8, page("In a column", { parent: { block_id: notionId(60) } }));
  expect((await sync()).map(({ meta }) => meta.title)).toEqual(["In a column"]);
});

test("reads a database row's properties as its text", async () => {
  const rates = notionId(2);
  notion.data.databases.set(rates, { title: "Rates", parent: { page_id: NOTION_ROOT } });
  notion.data.pages.set(NOTION_ROOT, {
    title: "Top",
    markdown: `<database url="${notionLink(rates)}">R</database>`,
  });
  const properties = {
    Region: { select: { name: "Europe" } },
    Fee: { number: 0 },
    Note: { rich_text: [] },
    Owner: { people: [{ name: "Ana", person: { email: "ana@example.com" } }] },
  };
  notion.data.pages.set(notionId(3), {
    title: "Post",
    markdown: "",
    parent: { data_source_id: rates },
    properties,
  });
  expect(await sync()).toMatchObject([
    { body: "- Region: Europe\n- Fee: 0", meta: { owner: "ana@example.com" } },
  ]);
});

test.each([
  ["unverified", null, {}],
  ["verified", { start: "2026-01-06T09:00:00.000Z", end: null }, { verified: "2026-01-06T09:00:00.000Z" }],
  ["expired", { start: "2025-01-01", end: "2025-02-01" }, { verified: "2025-01-01", expires: "2025-02-01" }],
  ["expired", null, { verified: false }],
])("carries over the state %s", async (state, date, expected) => {
  notion.addPage(2, page("Rule", { properties: { Verification: { verification: { state, date } } } }));
  const [{ meta }] = await sync();
  expect({ verified: meta.verified, expires: meta.expires }).toEqual(expected);
});

test("puts what was cut from a long page back under its heading", async () => {
  const [cut, hidden] = [notionId(60), notionId(61)];
  notion.data.blocks.set(cut, { markdown: "Fetched later." });
  const markdown = `# One\n<unknown url="${notionLink(notionId(2))}#${cut}"/>\n# Two`;
  notion.addPage(2, { title: "Long", markdown, cut: [cut, hidden] });
  expect((await sync())[0].body).toBe("# One\n\nFetched later.\n\n# Two");
});

test("throws when a root is no longer shared", async () => {
  notion.data.pages.clear();
  await expect(sync()).rejects.toThrow("Share it with the connection");
});

test.each([
  ["one block a line", 'One\n<empty-block/>\nTwo {color="red"}', "One\n\nTwo"],
  ["nested lists", "1. Pro\n\t- Fast\n\t\tMore\nAfter", "1. Pro\n\n   - Fast\n\n     More\n\nAfter"],
  ["a callout", '<callout icon="!">\n\tMind <span color="red">this</span>.\n</callout>', "Mind this."],
  ["a toggle", "<details>\n<summary>Pro</summary>\n\tFast.\n</details>\nAll.", "- Pro\n\n  Fast.\n\nAll."],
  ["a date", 'From <mention-date start="2026-02-01"/>.', "From 2026-02-01."],
  ["code", "```sh\na\n\n<page>\n```", "```sh\na\n\n<page>\n```"],
  [
    "a table",
    '<table header-row="true">\n\t<tr>\n\t\t<td>Plan</td>\n<td>Fee</td>\n</tr>\n<tr>\n<td>A|B</td>\n<td>1<br>2</td>\n</tr>\n</table>',
    "| Plan | Fee |\n| --- | --- |\n| A\\|B | 1 2 |",
  ],
])("turns Notion's Markdown into the ordinary kind: %s", (_, enhanced, standard) => {
  expect(standardMarkdown(enhanced)).toBe(standard);
});

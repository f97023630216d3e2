import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { apiTokens } from "../../db/schema/tokens.js";
import { DAY_MS } from "../../src/engine/units.js";
import { startTestApp, type TestApp } from "../support/app.js";
import { suresend } from "../support/command.js";
import { startZendesk } from "../support/zendesk.js";
import { mcpClient, overHttp, post, tokenFor } from "./clients.js";
import { DOCS, RESTRICTED, RIGHT, WRONG } from "./docs.js";

const LIMIT = 12;

let bot: TestApp;
let zendesk: Awaited<ReturnType<typeof startZendesk>>;
let ticket: string;

beforeAll(async () => {
  zendesk = await startZendesk();
  ticket = zendesk.addTicket(7, "Thanks for your help.");
  const env = { ...zendesk.env, ZENDESK_SYNC: "none", SURESEND_CHECKS_PER_MINUTE: String(LIMIT) };
  bot = await startTestApp({ docs: DOCS, env });
  await bot.settle();
});
afterAll(() => Promise.all([bot.stop(), zendesk.stop()]));

const check = async (body: object | string, grant = {}) =>
  post(bot, "/api/check", await tokenFor(bot, grant), body);
const get = async (path: string) =>
  fetch(bot.app.url + path, { headers: { authorization: `Bearer ${await tokenFor(bot)}` } });

test("answers as its OpenAPI document says", async () => {
  const { openapi, paths, components } = await (await get("/api/openapi.json")).json();
  expect(openapi).toBe("3.1.0");
  expect(Object.keys(paths)).toEqual(["/api/check", "/api/fix"]);
  for (const path of Object.keys(paths)) {
    for (const request of [{ reply: WRONG, facts: { seats: 3, member: true } }, { draft: WRONG }]) {
      const { status, body } = await post(bot, path, await tokenFor(bot), request);
      const name = paths[path].post.responses[status].content["application/json"].schema.$ref
        .split("/")
        .pop();
      expect(z.fromJSONSchema(components.schemas[name]).safeParse(body).error).toBeUndefined();
      expect(body.verdict).toBe(request.reply && "HOLD");
    }
  }
});

describe("errors", () => {
  test.each([
    ["broken JSON", "{", "not JSON"],
    ["no body", "", "not JSON"],
    ["an array", [], "expected object"],
    ["no reply", {}, "reply"],
    ["a misspelt field", { reply: RIGHT, fact: { plan: "Pro" } }, '"fact"'],
    ["a nested fact", { reply: RIGHT, facts: { plan: {} } }, "facts.plan"],
    [
      "facts that are too long",
      { reply: RIGHT, facts: { note: "<p></p>".repeat(30_000) } },
      "facts has 210,005",
    ],
    ["an empty reply", { reply: " " }, "empty"],
    ["a reply that is too long", { reply: "a ".repeat(7000) }, "12,000"],
  ])("400 for %s", async (_, request, cause) => {
    const { status, body } = await check(request);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  });

  test.each(["/api/check", "/api/fix", "/api/openapi.json", "/api/nothing", "/mcp"])(
    "401 at %s",
    async (path) => {
      const bare = await fetch(bot.app.url + path, { method: "POST" });
      expect([bare.status, bare.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
      const wrong = await post(bot, path, "suresend_wrong", { reply: RIGHT });
      expect([wrong.status, wrong.body.error.code]).toEqual([401, "UNAUTHORIZED"]);
    },
  );

  test("404 for a route, and 405 for a method", async () => {
    const [route, method] = [await get("/api/nothing"), await get("/api/check")];
    expect([route.status, (await route.json()).error.code]).toEqual([404, "NOT_FOUND"]);
    expect([method.status, method.headers.get("allow")]).toEqual([405, "POST"]);
  });

  test.each(["/api/check", "/mcp"])("413 at %s", async (path) => {
    const { status, body } = await post(bot, path, await tokenFor(bot), { reply: "a".repeat(3_000_000) });
    expect([status, body.error.code]).toEqual([413, "TOO_LARGE"]);
  });

  test("429 once HTTP and MCP have together used the token's limit, and only for that token", async () => {
    const token = await tokenFor(bot);
    const mcp = await mcpClient(overHttp(bot, token));
    for (let calls = 0; calls < LIMIT; calls += 4) {
      await post(bot, "/api/fix", token, { reply: RIGHT });
      await mcp.call("get_doc", { path: "missing.md" });
      await mcp.call("ask_docs", { question: "How long is the warranty?" });
      expect((await mcp.call("check_reply", { reply: RIGHT })).isError).toBeFalsy();
    }
    const { status, headers, body } = await post(bot, "/api/check", token, { reply: RIGHT });
    expect([status, body.error.code]).toEqual([429, "RATE_LIMITED"]);
    expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await mcp.call("get_doc", { path: "returns.md" })).text).toMatch(/^RATE_LIMITED: /);
    expect((await check({ reply: RIGHT })).status).toBe(200);
    await mcp.close();
  });

  test("503 for a fault of ours, without its words", async () => {
    const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
    vi.spyOn(bot.app.replies, "check").mockRejectedValueOnce(new Error("select secret"));
    const { status, headers, body } = await check({ reply: RIGHT });
    quiet.mockRestore();
    expect([status, headers.get("retry-after"), body.error.code]).toEqual([503, "5", "UNAVAILABLE"]);
    expect(JSON.stringify(body)).not.toContain("secret");
  });
});

describe("what a token sees", () => {
  test("a restricted doc only with its audience", async () => {
    const outside = await check({ reply: RESTRICTED });
    expect(outside.body.verdict).toBe("CAUTION");
    expect(JSON.stringify(outside.body)).not.toContain("goodwill.md");
    const inside = await check({ reply: RESTRICTED }, { audience: ["leads"] });
    expect(inside.body.claims[0].governing.path).toBe("goodwill.md");
  });

  test("a ticket only when that is granted", async () => {
    const refused = await check({ reply: RIGHT, ticket });
    expect([refused.status, zendesk.requests]).toEqual([404, []]);

    const granted = (link: string) => check({ reply: RIGHT, ticket: link }, { tickets: true });
    expect((await granted(ticket)).body.verdict).toBe("ALLOW");
    expect(zendesk.requests.map(({ path }) => path)).toContain("/api/v2/tickets/7/comments");
    expect((await granted(`${ticket}0`)).status).toBe(404);
    expect((await granted("not a link")).status).toBe(400);
    zendesk.failNext({ as: [401, {}] });
    expect((await granted(ticket)).status).toBe(502);
  });

  test("nothing of another workspace's docs or help desk", async () => {
    const other = { workspace: "T1SANDBOX", audience: ["leads"], tickets: true };
    const asked = zendesk.requests.length;
    expect((await check({ reply: WRONG }, other)).body).toMatchObject({ reason: "NO_DOCS", closest: [] });
    expect((await check({ reply: WRONG, ticket }, other)).body.error.code).toBe("TICKET_LINK");
    expect(zendesk.requests).toHaveLength(asked);
    const mcp = await mcpClient(overHttp(bot, await tokenFor(bot, other)));
    expect((await mcp.call("get_doc", { path: "returns.md" })).text).toMatch(/^NOT_FOUND/);
    await mcp.close();
  });
});

test("`suresend token` creates, lists and revokes while the server runs, and stores only a hash", async () => {
  const token = (...args: string[]) => suresend(["token", ...args], { env: bot.env });
  const secret = (
    await token("create", "reply bot", "--audience", "@leads,legal", "--tickets")
  ).stdout.trim();
  expect((await post(bot, "/api/check", secret, { reply: RESTRICTED })).body.verdict).toBe("ALLOW");

  const { stdout } = await token("list", "--json");
  const listed = JSON.parse(stdout).at(-1);
  expect(listed).toMatchObject({ name: "reply bot", audience: ["leads", "legal"], tickets: true });
  const stored = await bot.app.core.db.select().from(apiTokens);
  expect(JSON.stringify([stored, stdout, bot.logs])).not.toContain(secret);

  expect((await token("revoke", listed.id)).code).toBe(0);
  expect((await post(bot, "/api/check", secret, { reply: RIGHT })).status).toBe(401);
  expect(await token("revoke", listed.id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("token list"),
  });
});

test("a token with an expiry stops then, and says why", async () => {
  const token = (...args: string[]) => suresend(["token", ...args], { env: bot.env });
  const made = JSON.parse((await token("create", "trial", "--expires", "30d", "--json")).stdout);
  const lasting = await tokenFor(bot);
  const call = (secret: string) => post(bot, "/api/check", secret, { reply: RIGHT });
  bot.advance(29 * DAY_MS);
  expect((await call(made.token)).status).toBe(200);
  bot.advance(DAY_MS);
  const { status, headers, body } = await call(made.token);
  expect([status, headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  expect(body.error.message).toContain("expired");
  expect((await call(lasting)).status).toBe(200);
  expect((await token("list")).stdout).toContain(`expires ${made.expiresAt.slice(0, 10)}`);

  for (const when of ["2020-01-01", "soon"]) {
    expect(await token("create", "--expires", when)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`--expires (${when})`),
    });
  }
});

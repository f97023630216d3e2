import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { actions, button, input, modal, option, plain, respond, section, startBareApp } from "./bare-app.js";

const MANIFEST = `
features:
  slash_commands: [{ command: /try, description: Tries }]
oauth_config:
  scopes: { bot: [commands, chat:write, channels:read, users:read] }
`;

let app: Awaited<ReturnType<typeof startBareApp>>;
beforeAll(async () => {
  app = await startBareApp({ manifest: MANIFEST, rateLimits: true });
});
beforeEach(() => app.slack.clear());
afterAll(() => app.stop());

const outcome = (method, args = {}) =>
  app.client.apiCall(method, args).then(
    () => "ok",
    (error) => error.data?.error ?? error.code,
  );
const post = (args) => outcome("chat.postMessage", { channel: "C0SUPPORT", text: "x", ...args });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(String(index)));
const long = (length) => "x".repeat(length);

async function command() {
  await app.slack.as("agent").type("/try");
  return app.last();
}
const open = async (view, method = "views.open") =>
  outcome(method, { trigger_id: (await command()).trigger_id, view });

describe("limits", () => {
  it.each([
    ["blocks in a message", 50, (n) => many(n, section)],
    ["a section's text", 3000, (n) => [section(long(n))]],
    ["a section's fields", 10, (n) => [{ type: "section", fields: many(n, plain) }]],
    ["a header", 150, (n) => [{ type: "header", text: plain(long(n)) }]],
    ["a context's elements", 10, (n) => [{ type: "context", elements: many(n, plain) }]],
    ["buttons in a row", 25, (n) => [actions(...many(n, button))]],
    ["a button's label", 75, (n) => [actions(button(long(n)))]],
    ["a button's value", 2000, (n) => [actions(button("Go", { value: long(n) }))]],
    ["an action id", 255, (n) => [actions(button("Go", { action_id: long(n) }))]],
    ["a menu's options", 100, (n) => [actions({ type: "static_select", options: many(n, option) })]],
    ["an overflow's options", 5, (n) => [actions({ type: "overflow", options: many(n, option) })]],
    ["radio buttons", 10, (n) => [actions({ type: "radio_buttons", options: many(n, option) })]],
    ["an option's text", 75, (n) => [actions({ type: "static_select", options: [option(long(n))] })]],
    [
      "a confirmation",
      300,
      (n) => [actions(button("Go", { confirm: { title: plain("?"), text: plain(long(n)) } }))],
    ],
  ])("%s: %i and no more", async (_what, most, blocks) => {
    expect(await post({ blocks: blocks(most) })).toBe("ok");
    expect(await post({ blocks: blocks(most + 1) })).toBe("invalid_blocks");
  });

  it.each([
    ["blocks in a modal", 100, (n) => modal("Form", ...many(n, section))],
    ["a modal's title", 24, (n) => modal(long(n))],
    ["private metadata", 3000, (n) => ({ ...modal("Form"), private_metadata: long(n) })],
    [
      "a field's text",
      3000,
      (n) => modal("Form", input("A", { type: "plain_text_input", initial_value: long(n) })),
    ],
  ])("%s: %i and no more", async (_what, most, view) => {
    expect(await open(view(most))).toBe("ok");
    expect(await open(view(most + 1))).toBe("invalid_arguments");
  });

  it("refuses blocks that are too long together", async () => {
    expect(await post({ blocks: many(5, () => section(long(3000))) })).toBe("msg_blocks_too_long");
  });

  it("answers 429 past a method's calls a minute, until the minute is over", async () => {
    const outcomes = await Promise.all(many(21, () => outcome("users.list")));
    expect(outcomes.filter((each) => each !== "ok")).toEqual(["slack_webapi_rate_limited_error"]);
    app.slack.advance(60_000);
    expect(await outcome("users.list")).toBe("ok");
  });
});

describe("malformed blocks", () => {
  it.each([
    ["an unknown block", [{ type: "banner" }]],
    ["an unknown property", [{ ...section("x"), colour: "red" }]],
    ["empty text", [section("")]],
    ["an empty row of buttons", [actions()]],
    ["markup in a header", [{ type: "header", text: { type: "mrkdwn", text: "x" } }]],
    ["a repeated action id", [actions(button("Go"), button("Go"))]],
    ["a repeated block id", many(2, () => ({ ...section("x"), block_id: "same" }))],
    ["a file field outside a modal", [input("File", { type: "file_input" })]],
    [
      "an initial option not on offer",
      [actions({ type: "static_select", options: [option("A")], initial_option: option("B") })],
    ],
  ])("refuses %s, in attachments too", async (_what, blocks) => {
    expect(await post({ blocks })).toBe("invalid_blocks");
    expect(await post({ attachments: [{ blocks, fallback: "x" }] })).toMatch(/^invalid_/);
    expect(app.slack.as("agent").messages()).toEqual([]);
  });

  it("refuses a form with no submit button, and a file field without its scope", async () => {
    const form = modal("Form", input("A", { type: "plain_text_input" }));
    expect(await open({ ...form, submit: undefined })).toBe("invalid_arguments");
    expect(await open(modal("Form", input("A", { type: "file_input" })))).toBe("invalid_arguments");
    expect(app.slack.refusals.at(-1).detail).toContain("files:read");
  });
});

describe("triggers and response URLs", () => {
  it("lets a trigger open one modal, and only in time", async () => {
    const args = { trigger_id: (await command()).trigger_id, view: modal("Form") };
    expect(await outcome("views.open", args)).toBe("ok");
    expect(await outcome("views.open", args)).toBe("exchanged_trigger_id");

    const { trigger_id } = await command();
    app.slack.advance(31_000);
    expect(await outcome("views.open", { ...args, trigger_id })).toBe("expired_trigger_id");
  });

  it("stacks three modals, and refuses an update from a stale hash", async () => {
    const outcomes = [await open(modal("One"))];
    for (const title of ["Two", "Three", "Four"]) outcomes.push(await open(modal(title), "views.push"));
    expect(outcomes).toEqual(["ok", "ok", "ok", "push_limit_reached"]);

    const { id, hash } = app.slack.as("agent").modal.raw;
    expect(await outcome("views.update", { view_id: id, hash, view: modal("New") })).toBe("ok");
    expect(await outcome("views.update", { view_id: id, hash, view: modal("Old") })).toBe("hash_conflict");
  });

  it("takes five responses, for thirty minutes", async () => {
    const { response_url: used } = await command();
    for (const text of many(5, String)) expect(await respond(used, { text })).toEqual({ ok: true });
    expect(await respond(used, { text: "x" })).toEqual({ ok: false, error: "used_url" });

    const { response_url: old } = await command();
    app.slack.advance(31 * 60_000);
    expect(await respond(old, { text: "x" })).toEqual({ ok: false, error: "expired_url" });
  });
});

describe("places and permissions", () => {
  it.each([
    ["chat.postMessage", { channel: "C0RANDOM", text: "x" }, "not_in_channel"],
    ["chat.postMessage", { channel: "C0LEADS", text: "x" }, "channel_not_found"],
    ["chat.postMessage", { channel: "D0PEERS", text: "x" }, "channel_not_found"],
    ["chat.postEphemeral", { channel: "C0SUPPORT", user: "U0GUEST", text: "x" }, "user_not_in_channel"],
    ["conversations.info", { channel: "C0LEADS" }, "channel_not_found"],
    ["usergroups.list", {}, "missing_scope"],
    ["users.lookupByEmail", { email: "maya@example.com" }, "missing_scope"],
    ["chat.shout", {}, "unknown_method"],
  ])("%s with %j gives %s", async (method, args, error) => {
    expect(await outcome(method, args)).toBe(error);
  });

  it("keeps workspaces apart, and revokes the token on uninstalling", async () => {
    const other = app.slack.addWorkspace("Other Co");
    const token = other.botToken;
    expect(await outcome("users.info", { user: "U0AGENT", token })).toBe("user_not_found");
    expect(await outcome("users.info", { user: "U1AGENT", token })).toBe("ok");
    await other.uninstall();
    expect(await outcome("auth.test", { token })).toBe("account_inactive");
  });

  it("delivers no command from a thread, nor one that the manifest lacks", async () => {
    const maya = app.slack.as("agent");
    await expect(maya.type("/try", { thread: await maya.say("Hello") })).rejects.toThrow(
      "not supported in threads",
    );
    await expect(maya.type("/other")).rejects.toThrow("not a valid command");
  });

  it("cannot edit an ephemeral message, run a shortcut on it, or start a thread with it", async () => {
    const maya = app.slack.as("agent");
    const secret = { channel: "C0SUPPORT", user: maya.id, text: "Secret" };
    const { message_ts: ts } = await app.client.chat.postEphemeral(secret);
    expect(await outcome("chat.update", { ...secret, ts })).toBe("message_not_found");
    await expect(maya.begin().shortcut("any", maya.messages()[0].raw)).rejects.toThrow("no shortcuts");

    const parent = await maya.say("Question");
    await app.client.chat.postEphemeral({ ...secret, thread_ts: parent.ts });
    expect(maya.messages({ thread: parent })).toEqual([]);
  });

  it("records the mentions that would notify people", async () => {
    const mrkdwn = (text, verbatim) => ({ type: "section", text: { type: "mrkdwn", text, verbatim } });
    await post({ text: "&lt;!channel&gt;", blocks: [mrkdwn("@here", true), section("<!here>")] });
    expect(app.slack.pings).toEqual([]);
    await post({ text: "<!channel>", blocks: [mrkdwn("@here <@U0OWNER>", false)] });
    expect(app.slack.pings).toEqual(["<!channel>", "<@U0OWNER>", "@here"]);
  });
});

describe("faults", () => {
  it.each([
    [{ error: "is_archived" }, "is_archived", 0],
    [{ status: 500 }, "slack_webapi_http_error", 0],
    [{ retryAfter: 1 }, "slack_webapi_rate_limited_error", 0],
    [{ lose: true }, "slack_webapi_request_error", 1],
  ])("%j fails one call", async (fault, error, posted) => {
    app.slack.fault("chat.postMessage", fault);
    expect(await post({})).toBe(error);
    expect(app.slack.as("agent").messages()).toHaveLength(posted);
    expect(await post({})).toBe("ok");
  });
});

import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createToken } from "../../db/tokens.js";
import { editsBetween, placeIn } from "../../src/api/extension/offsets.js";
import { DAY_MS } from "../../src/engine/units.js";
import { serverAddress } from "../../src/extension/server-address.js";
import { asTyped } from "../../src/language/plain-draft.js";
import { RESTRICTED, RIGHT, startDesk, WRONG } from "./fixture.js";

let desk: Awaited<ReturnType<typeof startDesk>>;
let maya: string;
let priya: string;
beforeAll(async () => {
  desk = await startDesk();
  maya = await desk.tokenOf("agent");
  priya = await desk.tokenOf("owner");
});
afterAll(() => desk.stop());

async function call(token, route, body = {}, headers = {}) {
  const response = await fetch(`${desk.test.app.url}/api/${route}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, ...headers },
    body: JSON.stringify(body),
  });
  return { status: response.status, headers: response.headers, ...(await response.json()) };
}
const check = (token, reply, more = {}) => call(token, "extension/check", { reply, ...more });
const applied = (text, edits) =>
  edits.reduceRight((so, { start, end, text: words }) => so.slice(0, start) + words + so.slice(end), text);

describe("a check from the extension", () => {
  it("points into the box's own text, and joins that person's history", async () => {
    const opening = "\n <p>Hi\u00a0Zoe\u0308 👋, it’s\u200b me (zoe@example.org, +1 415 555 0132)! ";
    const reply = opening + WRONG;
    const shown = await check(maya, reply);
    expect(shown).toMatchObject({ verdict: "HOLD", label: "Hold" });
    const stops = shown.marks.filter(({ kind }) => kind === "stop");
    expect(stops.map(({ start, end }) => reply.slice(start, end))).toEqual(["within 10 business days"]);
    expect(applied(reply, shown.correction.edits)).toBe(opening + RIGHT);
    expect(shown.quotes[0].url).toBe("https://help.example.com/refunds");
    expect(shown.quotes[0].runs.map(({ text }) => text).join("")).toBe(
      "Refunds reach you within 5 business days.",
    );

    const again = await check(maya, RIGHT, { replaces: shown.id });
    const { id, workspace } = desk.test.slack.as("agent");
    const history = await desk.test.app.replies.recent({
      workspace: workspace.id,
      id,
      via: "slack",
      groups: [],
    });
    expect(history).toMatchObject([{ id: again.id }, { id: shown.id, state: "replaced" }]);
  });

  it("marks a card number where it was typed", async () => {
    const reply = `We have your card 4242 4242 4242 4242 and password: hunter22. ${WRONG}`;
    const { marks } = await check(maya, reply);
    expect(marks.map(({ start, end }) => reply.slice(start, end))).toContain("within 10 business days");
  });

  it("uses a restricted doc only for its audience", async () => {
    expect(JSON.stringify(await check(maya, RESTRICTED))).not.toMatch(/\$40|Goodwill/);
    expect(await check(priya, RESTRICTED)).toMatchObject({
      verdict: "HOLD",
      quotes: [{ title: "Goodwill" }],
    });
  });

  it("reads the page's ticket as that agent, and ignores any other page", async () => {
    expect((await check(maya, RIGHT, { page: desk.ticket })).ticket).toEqual({
      label: "Zendesk ticket 7",
      customer: "When do I get my refund?",
    });
    expect((await check(priya, RIGHT, { page: desk.ticket })).error.code).toBe("NOT_AN_AGENT");
    const elsewhere = await check(priya, RIGHT, { page: "https://mail.example.com/tickets/7" });
    expect([elsewhere.verdict, elsewhere.ticket]).toEqual(["ALLOW", undefined]);
  });

  it("asks the owner in Slack, only for the person who checked", async () => {
    const shown = await check(maya, "The shipping fee is $5.");
    expect(shown).toMatchObject({ missingFact: { options: ["Canada", "Mexico"] }, followUps: ["askOwner"] });
    const ask = (token) => call(token, "extension/follow-up", { check: shown.id, action: "askOwner" });
    expect((await ask(priya)).status).toBe(400);
    expect((await ask(maya)).message).toContain("Asked Priya Nair");
    await desk.test.slack.as("owner").waitFor("shipping fee");
  });

  it("puts a doc fix before its reviewer in Slack", async () => {
    const shown = await check(maya, WRONG);
    expect(shown.followUps).toEqual(["fix"]);
    const fix = () => call(maya, "extension/follow-up", { check: shown.id, action: "fix" });
    expect((await fix()).message).toContain("is now waiting in the review channel");
    expect((await fix()).message).toContain("already waiting");
    await desk.test.slack.as("admin").waitFor("Refund macro");
  });

  it("sends the agent Slack's form for adding to the docs", async () => {
    const shown = await check(maya, "We match any competitor's price for 90 days.");
    expect(shown.followUps).toEqual(["add"]);
    await call(maya, "extension/follow-up", { check: shown.id, action: "add" });
    const agent = desk.test.slack.as("agent");
    await (await agent.waitFor("No doc backs this")).click("Add to the docs");
    await desk.test.settle();
    expect(agent.modal.value("Sentence")).toContain("competitor's price");
  });

  it("can be read by an extension, and by no web page", async () => {
    const allowed = async (origin) =>
      (await call(maya, "extension/me", {}, { origin })).headers.get("access-control-allow-origin");
    expect(await allowed("chrome-extension://abc")).toBe("chrome-extension://abc");
    expect(await allowed("https://desk.example.com")).toBeNull();
  });
});

describe("a personal token", () => {
  it("and a program's token do not stand in for each other", async () => {
    expect((await call(maya, "check", { reply: RIGHT })).status).toBe(401);
    const { db, homeWorkspace: workspace } = desk.test.app.core;
    const grant = { workspace, name: "bot", audience: [], tickets: true, createdAt: new Date() };
    expect((await check((await createToken(db, grant)).secret, RIGHT)).status).toBe(401);
  });

  it("stops when it is revoked, when its account does, and when it expires", async () => {
    const tom = await desk.tokenOf("agent2");
    expect((await call(tom, "extension/me")).name).toBe("Tom Okafor");
    await desk.revokeTokenOf("agent2");
    expect((await check(tom, RIGHT)).error.message).toContain("revoked");

    await desk.test.slack.changePerson("owner", { deleted: true });
    await expect.poll(async () => (await call(priya, "extension/me")).status).toBe(401);

    desk.test.advance(90 * DAY_MS);
    expect((await check(maya, RIGHT)).error.message).toContain("expired");
    expect(desk.test.logs.join()).not.toContain(maya);
  });

  it.each([
    [" https://suresend.example.com/desk/ ", "https://suresend.example.com/desk"],
    ["http://localhost:3000", "http://localhost:3000"],
    ["http://suresend.example.com", undefined],
    ["http://localhost.example.com", undefined],
    ["suresend.example.com", undefined],
  ])("may go to %s as %s", (given, address) => {
    expect(serverAddress(given)).toBe(address);
  });
});

it("places any correction so that the box's text becomes the suggestion", () => {
  const word = fc.constantFrom(
    "it’s",
    "“fine”",
    "$4.99",
    "10",
    "5",
    "e\u0301te\u0301",
    "👍",
    "da\u00adys",
    "ok.",
  );
  const gap = fc.constantFrom(" ", "\u00a0", "\n", ", ");
  const text = fc.array(fc.tuple(word, gap), { minLength: 1 }).map((parts) => parts.flat().join(""));
  const holds = fc.property(text, text, (sent, other) => {
    const [checked, wanted] = [asTyped(sent), asTyped(other)];
    expect(asTyped(applied(sent, editsBetween(checked, wanted).map(placeIn(sent, checked))))).toBe(wanted);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

import { sql } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { rowsOf } from "../../db/database.js";
import { mcpClient, overHttp, post, tokenFor } from "../api/clients.js";
import { DOCS, honestReading, WRONG } from "../providers/fault-table.js";
import { startTestApp, type TestApp } from "../support/app.js";
import { type ModelServer, type Responder, startModelServer } from "../support/model-server.js";
import { reportOf } from "../support/report.js";
import { allRows } from "../support/rows.js";
import { startZendesk } from "../support/zendesk.js";

const PRIVATE = {
  card: "4111 1111 1111 1111",
  iban: "GB82WEST12345698765432",
  password: "Otter-Lamp-2291",
  pin: "90417265",
  code: "553 190",
  key: ["sk", "proj", "Zq7Lm2Xv9Rt4Bn6Kd8Wp3Hs5"].join("-"),
  email: "kim.private@mail.example",
  phone: "+44 7700 900123",
};
const DETAILS =
  `Card ${PRIVATE.card} and IBAN ${PRIVATE.iban}. The password is ${PRIVATE.password}, PIN ${PRIVATE.pin}, ` +
  `verification code ${PRIVATE.code}, key ${PRIVATE.key}. Contact ${PRIVATE.email} or ${PRIVATE.phone}.`;
const FACTS = { pin: PRIVATE.pin, password: PRIVATE.password, email: PRIVATE.email, phone: PRIVATE.phone };

const IN_DOCS = ["Kiosk-Door-77", "Depot-Gate-31", "5555 5555 5555 4444"];
const STAFF_DOC = `# Kiosk

The kiosk password is ${IN_DOCS[0]}. Test with card ${IN_DOCS[2]}. Riders write to desk@bikes.example.

| Place | Password |
| --- | --- |
| Depot | ${IN_DOCS[1]} |
`;

const [, , TRANSFER] = WRONG;
const DRAFT = `${TRANSFER.reply} ${DETAILS} Or write to desk@bikes.example.`;

let test: TestApp;
let model: ModelServer;
let zendesk: Awaited<ReturnType<typeof startZendesk>>;

/** It repeats all that it is sent, so whatever reached it would reach the cache and the history too. */
const parrot: Responder = (request) => {
  if (!request.schema?.properties?.unanswered)
    return { json: { sentences: ["Day passes cannot be transferred."] } };
  const reading = request.user.includes("\nR1 ") ? honestReading(TRANSFER, request) : reportOf();
  const question = request.user.slice(request.user.indexOf("# Facts"));
  return { json: { ...reading, unanswered: [{ question, statements: [] }] } };
};

beforeAll(async () => {
  model = await startModelServer();
  zendesk = await startZendesk();
  const env = {
    ...model.env("openai"),
    ...model.env("gemini", "fallback"),
    ...zendesk.env,
    ZENDESK_SYNC: "none",
  };
  test = await startTestApp({ docs: { ...DOCS, "kiosk.md": STAFF_DOC }, env });
  await test.settle();
});
afterAll(() => Promise.all([test.stop(), model.stop(), zendesk.stop()]));
beforeEach(() => {
  test.slack.clear();
  model.answerWith(parrot);
});

async function stored() {
  const { db } = test.app.core;
  const jobs = rowsOf(await db.execute(sql`select data, output from pgboss.job`));
  return JSON.stringify([await allRows(db), jobs]);
}

afterEach(async () => {
  await test.settle();
  const sent = model.requests.map(({ raw, headers }) => raw + JSON.stringify(headers)).join();
  const logged = test.logs.join();
  const places = { sent, logged, stored: await stored() };
  expect(sent).toMatch(/\[card 1\]/);
  for (const [place, text] of Object.entries(places)) {
    const found = Object.values(PRIVATE).filter((detail) => text.includes(detail));
    expect(found, place).toEqual([]);
  }
  expect(IN_DOCS.filter((secret) => (sent + logged).includes(secret))).toEqual([]);
  expect(sent).not.toMatch(/T0SANDBOX|U0AGENT|Maya/);
  expect(logged).not.toMatch(/Day passes|kiosk password|\[card 1\]/);
});

describe("private details stay out of requests, logs and the database", () => {
  it("from the form to a reply that is sent whole", async () => {
    const agent = test.slack.as("agent");
    await agent.type("/check");
    const form = await agent.waitForModal();
    const facts = Object.entries(FACTS).map(([name, value]) => `${name}: ${value}`);
    await form.fill({ "Draft reply": DRAFT, "Customer's message": DETAILS, Facts: facts.join("\n") });
    await form.submit();
    const card = await agent.waitFor("Hold");
    expect(card.text).toContain("a full card number");
    expect(model.requests[0].user).toContain("Or write to desk@bikes.example.");
    expect(await stored()).not.toContain(PRIVATE.card);

    await card.click("Send anyway");
    const override = await agent.waitForModal();
    await override.fill({ Reason: `Goodwill. ${DETAILS}` });
    await override.submit();
    await (await agent.waitFor(/Approved/)).click("Post in");
    await agent.waitFor(/Sent|Posted/);
    const posted = test.slack.callsTo("chat.postMessage").at(-1);
    expect(JSON.stringify(posted?.args)).toContain(DRAFT);

    await test.settle();
    const sealed = (await allRows(test.app.core.db)).filter(({ row }) => row.sealed);
    expect(sealed).toEqual([]);
  });

  it("when the markup of a pasted draft breaks them up", async () => {
    const agent = test.slack.as("agent");
    const card = PRIVATE.card.replace(" ", "\u200b\u00a0");
    await agent.type(`/check ${TRANSFER.reply} Card *${card}*, password: \`${PRIVATE.password}\``);
    await agent.waitFor("Hold");
    expect(model.requests[0].user).not.toContain("1111");
  });

  it("when providers repeat the request in their errors", async () => {
    model.answerWith(({ user }) => ({ status: 400, error: { message: user } }));
    await test.slack.as("agent").type(`/check Hello. ${DRAFT}`);
    await test.slack.as("agent").waitFor("Limited check");
    expect(model.requests.map(({ protocol }) => protocol)).toEqual(["openai", "gemini"]);
  });

  it("in a question", async () => {
    await test.slack.as("agent").type(`/check ? Can a pass be transferred? ${DETAILS}`);
    await test.slack.as("agent").waitFor("Can a pass be transferred?");
  });

  it("in a ticket", async () => {
    zendesk.addAgent(5, "Maya Chen", "maya@example.com");
    await test.slack.as("agent").type(`/check ${zendesk.addTicket(7, DETAILS)} ${TRANSFER.reply}`);
    await test.slack.as("agent").waitFor("Hold");
  });

  it("over HTTP and MCP", async () => {
    const token = await tokenFor(test);
    const { body } = await post(test, "/api/check", token, {
      reply: `Hi. ${DRAFT}`,
      customer: DETAILS,
      facts: FACTS,
    });
    expect(body.reply).toBe(`Hi. ${DRAFT}`);
    const client = await mcpClient(overHttp(test, token));
    expect((await client.call("check_reply", { reply: DRAFT, facts: FACTS })).isError).toBeFalsy();
    expect((await client.call("ask_docs", { question: DETAILS })).isError).toBeFalsy();
    await client.close();
  });
});

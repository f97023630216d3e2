import { request } from "undici";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startBareApp } from "./bare-app.js";

let app: Awaited<ReturnType<typeof startBareApp>>;
beforeAll(async () => {
  app = await startBareApp();
});
afterAll(() => app.stop());

async function call(path, { body = undefined, headers = {} } = {}) {
  const method = body === undefined ? "GET" : "POST";
  const response = await request(app.slack.url + path, { method, headers, body });
  return { status: response.statusCode, headers: response.headers, text: await response.body.text() };
}
const typing = (text) => JSON.stringify({ do: "type", channel: "C0SUPPORT", text });

it("serves the page under a policy that allows no other site", async () => {
  const { text, headers } = await call("/");

  expect(text).toContain("Simulation");
  expect(headers["content-security-policy"]).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
});

it.each([{ origin: "https://example.com" }, { origin: "null" }, { host: "example.com" }])(
  "does nothing for a request with %j",
  async (headers) => {
    expect((await call("/page/action?as=admin", { body: typing("Forged"), headers })).status).toBe(403);
    expect(app.slack.as("admin").screen()).not.toContain("Forged");
  },
);

it.each(["/..%2Fsandbox.ts", "/%2e%2e/%2e%2e/package.json", "/missing.js"])(
  "has no file at %s",
  async (path) => {
    expect((await call(path)).status).toBe(404);
  },
);

it.each([
  ["agent", "{", "invalid_json"],
  ["agent", '{"do":"fly"}', "invalid_arguments"],
  ["agent", '{"do":"submit","view":"V1"}', "not_found"],
  ["nobody", typing("Hi"), "user_not_found"],
  ["customer", typing("Hi"), "not_in_channel"],
  ["customer", typing("/try"), "unknown_command"],
])("answers %s sending %s with %s", async (who, body, error) => {
  const { status, text } = await call(`/page/action?as=${who}`, { body });
  expect([status, JSON.parse(text).error]).toEqual([400, error]);
});

it("sends each person only what they can see", async () => {
  await app.client.chat.postEphemeral({ channel: "C0SHARED", user: "U0AGENT", text: "For Maya" });

  expect((await call("/page/screen?as=agent")).text).toContain("For Maya");
  expect((await call("/page/screen?as=customer")).text).not.toContain("For Maya");
});

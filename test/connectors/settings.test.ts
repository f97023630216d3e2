import { expect, test } from "vitest";
import { readConnectorSettings } from "../../src/settings/connectors.js";
import { Env } from "../../src/settings/env.js";

function read(values: Record<string, string>) {
  const env = new Env(values);
  const settings = readConnectorSettings(env);
  env.throwIfWrong();
  return settings;
}

const ZENDESK = { ZENDESK_URL: "https://desk.example", ZENDESK_TOKEN: "t" };

test("connects nothing by default", () => {
  expect(read({})).toEqual({ websites: expect.objectContaining({ privateHosts: [], sites: [] }) });
});

test.each(["desk.example", "https://desk.example/", "https://DESK.example/agent/home"])("reads %s", (url) => {
  expect(read({ ...ZENDESK, ZENDESK_URL: url }).zendesk?.url).toBe("https://desk.example");
});

test.each([
  [{ ZENDESK_TOKEN: "t" }, "ZENDESK_URL is needed"],
  [{ ZENDESK_URL: "desk.example", ZENDESK_CLIENT_ID: "id" }, "ZENDESK_CLIENT_SECRET is needed"],
  [{ ...ZENDESK, ZENDESK_CLIENT_ID: "id" }, "not both"],
  [{ ...ZENDESK, ZENDESK_URL: "http://desk.example" }, "ZENDESK_URL must be a full https://"],
  [{ ...ZENDESK, ZENDESK_URL: "desk" }, "ZENDESK_URL must be a full https://"],
  [{ ...ZENDESK, ZENDESK_SYNC: "guide" }, "ZENDESK_SYNC must be"],
  [{ ...ZENDESK, ZENDESK_FACTS: "plan=" }, "ZENDESK_FACTS must be pairs"],
  [{ INTERCOM_TOKEN: "Bearer abc" }, "INTERCOM_TOKEN holds a space"],
  [{ NOTION_TOKEN: "t" }, "NOTION_ROOTS must list"],
  [{ NOTION_ROOTS: "Handbook" }, "NOTION_TOKEN is needed"],
])("names what is wrong with %o", (values, problem) => {
  expect(() => read(values)).toThrow(problem);
});

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { createLog } from "../../src/server/log.js";
import { createVault, vaultFor } from "../../src/server/vault.js";
import { loadEnvironment } from "../../src/settings/environment.js";
import { readSettings } from "../../src/settings/settings.js";

const folder = mkdtempSync(join(tmpdir(), "suresend-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const SLACK = { SLACK_BOT_TOKEN: "xoxb-1", SLACK_APP_TOKEN: "xapp-1" };
const OAUTH = {
  SLACK_CLIENT_ID: "1",
  SLACK_CLIENT_SECRET: "2",
  SLACK_STATE_SECRET: "3",
  SLACK_SIGNING_SECRET: "4",
};

describe("settings", () => {
  it("mean the simulated Slack when none is set, or all are blank", () => {
    expect(readSettings({ SLACK_BOT_TOKEN: " ", PORT: "" })).toMatchObject({
      slack: undefined,
      server: { port: 3000 },
    });
  });

  it.each([
    [{ SLACK_BOT_TOKEN: "xoxb-1" }, /SLACK_APP_TOKEN .* or SLACK_SIGNING_SECRET/],
    [{ SLACK_SIGNING_SECRET: "s" }, /SLACK_BOT_TOKEN is missing/],
    [{ SLACK_BOT_TOKEN: "xapp-1", SLACK_APP_TOKEN: "xoxb-1" }, /start with xoxb-.*start with xapp-/s],
    [{ SLACK_CLIENT_ID: "1" }, /SLACK_CLIENT_SECRET is missing.*SLACK_STATE_SECRET is missing/s],
    [{ ...OAUTH, ...SLACK }, /not both/],
    [{ ...OAUTH, DATABASE_URL: "postgres://db" }, /SURESEND_ENCRYPTION_KEY is missing/],
    [{ PORT: "80.5", DATABASE_URL: "mysql://db", AI_PROVIDER: "groq" }, /DATABASE_URL.*PORT.*GROQ_API_KEY/s],
  ])("give one message for %o", (values, message) => {
    expect(() => readSettings(values)).toThrow(message);
  });

  it.each([
    ["UTF-8", (text: string) => Buffer.from(text)],
    ["UTF-8 with a mark and CRLF", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("come from a .env in %s, under the environment", (_, encode) => {
    const file = join(folder, ".env");
    writeFileSync(file, encode('PORT=1\n# A note\nexport SURESEND_DOCS="my docs"\nLOG_LEVEL=warn\n'));
    expect(loadEnvironment(file, { LOG_LEVEL: "error" })).toEqual({
      PORT: "1",
      SURESEND_DOCS: "my docs",
      LOG_LEVEL: "error",
    });
  });

  it("are all in the manual", () => {
    const source = readdirSync("src/settings").map((file) =>
      readFileSync(join("src/settings", file), "utf8"),
    );
    const names = source.join().match(/(?<=")(?:[A-Z]+(?:_[A-Z]+)+|PORT)(?=")/g) ?? [];
    const manual = readFileSync("docs/settings.md", "utf8");
    expect(names.filter((name) => name !== "BAD_SETTINGS" && !manual.includes(`${name}\``))).toEqual([]);
  });
});

describe("the vault", () => {
  it("opens only what it sealed, unaltered", () => {
    const vault = createVault("one");
    const sealed = vault.seal("Café 4111");
    expect(vault.open(sealed)).toBe("Café 4111");
    expect(vault.seal("Café 4111")).not.toBe(sealed);
    expect(() => createVault("two").open(sealed)).toThrow();
    expect(() => vault.open(sealed.slice(0, -2))).toThrow();
  });

  it("keeps the key that it made, which can be given as the setting elsewhere", () => {
    const sealed = vaultFor(readSettings({ SURESEND_DATA: folder })).seal("kept");
    expect(vaultFor(readSettings({ SURESEND_DATA: folder })).open(sealed)).toBe("kept");
    const key = readFileSync(join(folder, "encryption-key"), "utf8");
    expect(vaultFor(readSettings({ SURESEND_ENCRYPTION_KEY: key })).open(sealed)).toBe("kept");
  });

  it("is the same on replicas that have no key set", () => {
    const replica = (name: string) =>
      vaultFor(readSettings({ ...SLACK, DATABASE_URL: "postgres://db", SURESEND_DATA: join(folder, name) }));
    expect(replica("b").open(replica("a").seal("shared"))).toBe("shared");
  });
});

it("logs an error's kind and place, but not its words", () => {
  const lines: string[] = [];
  const cause = Object.assign(new Error("a private value"), { code: "23505" });
  const error = Object.assign(new Error("params: private\n    at private.txt:1:2", { cause }), {
    params: ["private"],
  });
  createLog("info", { write: (line) => lines.push(line) }).error({ error }, "Failed");
  expect(lines.join()).not.toContain("private");
  expect(JSON.parse(lines[0])).toMatchObject({ level: "error", error: { cause: { code: "23505" } } });
  expect(lines[0]).toContain("settings.test.ts");
});

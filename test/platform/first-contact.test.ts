import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { startApp } from "../../src/app.js";
import { createLog } from "../../src/server/log.js";
import { readSettings } from "../../src/settings/settings.js";
import { startTestApp } from "../support/app.js";
import { suresend } from "../support/command.js";
import { copyPreparedData } from "../support/prepared-data.js";

const t = await startTestApp({ docs: { "returns.md": "You can return items within 30 days.\n" } });
const root = await mkdtemp(join(tmpdir(), "suresend-test-"));
afterAll(() => Promise.all([t.stop(), rm(root, { recursive: true })]));

describe("an export from the wrong place", () => {
  const exportFrom = (SURESEND_DATA: string) =>
    suresend(["export", "backup.jsonl"], { env: { ...t.env, DATABASE_URL: "", SURESEND_DATA }, cwd: root });

  it("is refused for a mistyped data folder, which is not created", async () => {
    expect(await exportFrom("dtaa")).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/no data in .*dtaa/),
    });
    expect(["dtaa", "backup.jsonl"].filter((name) => existsSync(join(root, name)))).toEqual([]);
  });

  it("is refused for a database that holds nothing", async () => {
    await copyPreparedData(join(root, "empty"));
    expect(await exportFrom("empty")).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("nothing to export"),
    });
    expect(existsSync(join(root, "backup.jsonl"))).toBe(false);
  });
});

describe("a PostgreSQL that cannot be used", () => {
  const startOn = (DATABASE_URL: string) =>
    startApp(readSettings({ ...t.env, DATABASE_URL }), { log: createLog("error", { write() {} }) });

  /** The protocol's ErrorResponse. */
  function refusal(message: string) {
    const fields = Buffer.from(`SFATAL\0C28000\0M${message}\0\0`);
    const head = Buffer.from("E....");
    head.writeInt32BE(fields.length + 4, 1);
    return Buffer.concat([head, fields]);
  }

  it.each([
    ['no pg_hba.conf entry for host "h", user "kim", database "d", no encryption', "sslmode=require"],
    ['no pg_hba.conf entry for host "h", user "kim", database "d", SSL off', "sslmode=require"],
    ["SSL/TLS required", "sslmode=require"],
    ['password authentication failed for user "kim"', "that PostgreSQL is running"],
  ])("and says %j gets the right advice", async (message, advice) => {
    const server = createServer((socket) =>
      socket.on("error", () => {}).once("data", () => socket.end(refusal(message))),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `postgres://kim:Otter2291@127.0.0.1:${(server.address() as AddressInfo).port}/d`;
    await expect(startOn(url).finally(() => server.close())).rejects.toThrow(advice);
  });

  it("names a certificate file that is missing", async () => {
    await expect(startOn(`postgres://kim@127.0.0.1:0/d?sslrootcert=${root}/ca.pem`)).rejects.toThrow(
      /ca\.pem.*DATABASE_URL/,
    );
  });
});

describe("a workspace where the app is not installed, as on Enterprise Grid", () => {
  it("has its command answered privately, with the draft and nothing from the docs", async () => {
    const sibling = t.slack.addWorkspace("Sibling Co");
    await sibling.as("agent").type("/check <!channel> You can return items within 45 days.");
    const screen = sibling.as("agent").screen();
    expect(screen).toMatch(
      /not installed in this workspace.*<!channel> You can return items within 45 days/s,
    );
    expect(screen).not.toContain("30 days");
    expect(sibling.as("agent2").screen()).not.toContain("45 days");
  });

  it("has its shortcut answered too", async () => {
    const agent = t.slack.addWorkspace("Cousin Co").as("agent");
    await agent.shortcut("check_draft", await agent.say("You can return items within 45 days."));
    await agent.waitFor("not installed in this workspace");
  });
});

import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { openDatabase } from "../../db/database.js";
import { writeFiles } from "../support/app.js";
import { QUICK_START, runSuresend } from "../support/bot-process.js";
import { suresend } from "../support/command.js";
import { createServerDatabase } from "../support/database.js";
import { allRows } from "../support/rows.js";

const root = await mkdtemp(join(tmpdir(), "suresend-test-"));
const run = (args: string[], env = {}) => suresend(args, { env, cwd: root });
const DRAFT = "You can return items within 45 days.";
afterAll(() => rm(root, { recursive: true }));

describe("bad input", () => {
  it.each([
    [["start"], { SLACK_BOT_TOKEN: "xoxb-1", PORT: "x" }, /SLACK_APP_TOKEN.*PORT/s],
    [["start"], { SURESEND_DOCS: "nowhere", SURESEND_DATA: "unused" }, /nowhere \(not found\)/],
    [["check", DRAFT], {}, /no data.*--docs/],
    [["import", "nowhere.jsonl"], {}, /Cannot read nowhere\.jsonl/],
    [["strat"], {}, /Did you mean start/],
  ])("to %j gets one message and exit 2", async (args, env, message) => {
    const { code, stderr } = await run(args, env);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(code).toBe(2);
  });
});

describe("the try-out, and commands beside it", () => {
  it("runs on a copy of the docs, apart from real data", { timeout: 180_000 }, async () => {
    await writeFiles(join(root, "elsewhere"), {
      "returns.md": "# Returns\n\nYou can return items within 30 days.\n",
    });
    await writeFiles(join(root, "docs"), { "tone.md": "# Tone\n\nBe kind.\n" });
    await symlink(join(root, "elsewhere/returns.md"), join(root, "docs/returns.md"));
    const server = runSuresend(["start"], { SURESEND_DOCS: "docs", PORT: "0" }, root, QUICK_START);
    try {
      expect(await (await fetch(await server.address("Try SureSend"))).text()).toMatch(/simulat/i);
      const { code, output } = await runSuresend(["check", "--json", DRAFT], {}, root).ended;
      expect([code, JSON.parse(output).verdict]).toEqual([1, "HOLD"]);
      expect((await run(["start"])).stderr).toContain("Another SureSend");
      expect((await run(["token", "create", "moved"])).code).toBe(0);
      expect((await run(["export", "backup.jsonl"])).code).toBe(0);
      await writeFile(join(root, ".suresend/try-out/docs/returns.md"), "Changed.");
    } finally {
      expect((await server.kill()).code).toBe(0);
    }
    expect(await readFile(join(root, "docs/returns.md"), "utf8")).toContain("30 days");
    expect(existsSync(join(root, ".suresend/database"))).toBe(false);
  });

  it("moves its data whole, or not at all", { timeout: 180_000 }, async () => {
    const server = await createServerDatabase();
    const target = { DATABASE_URL: server?.url, SURESEND_DATA: "moved" };
    const backup = await readFile(join(root, "backup.jsonl"), "utf8");
    await writeFile(join(root, "cut.jsonl"), backup.split("\n").slice(0, -3).join("\n"));
    expect((await run(["export", "backup.jsonl"])).stderr).toContain("already exists");
    expect((await run(["import", "cut.jsonl"], target)).stderr).toContain("incomplete");
    expect((await run(["import", "backup.jsonl"], target)).code).toBe(0);
    expect((await run(["import", "backup.jsonl"], target)).stderr).toContain("already holds");

    const moved = await openDatabase(server ?? { folder: join(root, "moved") });
    const rows = await allRows(moved.db).finally(() => moved.close().then(server?.drop));
    expect(rows).toHaveLength(backup.match(/^\{"table"/gm)?.length ?? -1);
    expect(rows.map(({ table }) => table)).toEqual(expect.arrayContaining(["api_tokens", "doc_versions"]));
  });
});

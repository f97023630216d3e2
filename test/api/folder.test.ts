import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, beforeEach, expect, test } from "vitest";
import { packaged } from "../../db/package-root.js";
import { checkReply, createChecker, InputError } from "../../src/index.js";
import { writeFiles } from "../support/app.js";
import { suresend } from "../support/command.js";
import { mcpClient, overStdio } from "./clients.js";
import { DOCS, RESTRICTED, RIGHT, WRONG } from "./docs.js";
import { node } from "./node.js";

let docs: string;
beforeEach(async () => {
  docs = await mkdtemp(join(tmpdir(), "suresend-test-"));
  await writeFiles(docs, DOCS);
});
afterEach(() => rm(docs, { recursive: true }));

test("the library sees a changed or deleted file at the next check", async () => {
  const check = createChecker({ docs, env: {} });
  expect((await check({ reply: WRONG })).verdict).toBe("HOLD");
  await writeFiles(docs, { "returns.md": DOCS["returns.md"].replace("30", "45") });
  expect((await check({ reply: WRONG })).verdict).toBe("ALLOW");
  await rm(join(docs, "returns.md"));
  expect((await check({ reply: WRONG })).verdict).toBe("CAUTION");
});

test("the library names a file that it cannot read", async () => {
  await writeFiles(docs, { "prices.docx": "not a Word file" });
  const named: string[] = [];
  await checkReply({ docs, env: {}, reply: RIGHT, onUnreadable: ({ path }) => named.push(path) });
  expect(named).toEqual(["prices.docx"]);
});

test("the library keeps to its audience", async () => {
  const verdict = async (audience?: string[]) =>
    (await checkReply({ docs, env: {}, audience, reply: RESTRICTED })).verdict;
  expect([await verdict(), await verdict(["leads"])]).toEqual(["CAUTION", "ALLOW"]);
});

test.each([
  { docs: "no-such-folder" },
  { docs: undefined },
  { audience: "all" },
  { reply: "" },
  { reply: 7 },
  { at: new Date("never") },
  { env: { AI_PROVIDER: "nobody" } },
])("the library rejects %o with an InputError", async (wrong) => {
  await expect(checkReply({ docs, env: {}, reply: RIGHT, ...wrong })).rejects.toThrow(InputError);
});

test("the library loads no Slack, database or MCP package", async () => {
  const hook = `export function resolve(name, context, next) {
    if (/slack|drizzle|pglite|postgres|pg-boss|modelcontext/.test(name)) throw new Error("Loaded " + name);
    return next(name, context);
  }`;
  const script = `
    (await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const { checkReply } = await import(${JSON.stringify(pathToFileURL(packaged("dist/src/index.js")))});
    console.log((await checkReply(${JSON.stringify({ docs, reply: WRONG })})).verdict);`;
  expect(await node(["--input-type=module", "--eval", script])).toEqual({
    code: 0,
    stdout: "HOLD\n",
    stderr: "",
  });
});

test("`suresend mcp` takes an audience, and counts every call against the rate limit", async () => {
  const mcp = await mcpClient(
    overStdio(["--docs", docs, "--audience", "leads"], { SURESEND_CHECKS_PER_MINUTE: "2" }),
  );
  expect((await mcp.call("get_doc", { path: "goodwill.md" })).data.text).toContain("$75");
  await mcp.call("ask_docs", { question: "How long is the warranty?" });
  expect((await mcp.call("check_reply", { reply: RIGHT })).text).toMatch(/^RATE_LIMITED: .* in \d+ s/);
  await mcp.close();
});

test("`suresend mcp` stops at once when its folder is missing", async () => {
  expect(await suresend(["mcp", "--docs", join(docs, "missing")])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("does not exist"),
  });
});

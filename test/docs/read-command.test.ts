import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, expect, it, vi } from "vitest";
import { addReadCommand } from "../../src/cli/read.js";
import { writeFiles } from "../support/app.js";

const dir = await mkdtemp(join(tmpdir(), "read-"));
await writeFiles(dir, {
  "_includes/late.md": "Late ones are refused.",
  "help/fees.md":
    "---\naudience: leads\n---\n# Fees\n\n> **Note:** On Pro plans only.\n\n## Repairs\n\nIt costs {{ fee }}.\n\n{% include late.md %}\n",
  "draft.md": "---\ndraft: true\n---\nIt is \u001B[2Jfree.",
  "broken.md": "---\naudience: leads\nverified: 03/04/2031\n---\nText.",
});
afterAll(() => rm(dir, { recursive: true }));

async function read(path, docs = dir) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const program = new Command();
  addReadCommand(program);
  try {
    await program.parseAsync(["read", "--docs", docs, path], { from: "user" });
    return { code: process.exitCode, text: log.mock.calls.join("\n") };
  } finally {
    process.exitCode = undefined;
    log.mockRestore();
  }
}

it("prints a doc's standing, audience and gaps, then its sentences by line", async () => {
  expect(await read("help/fees.md")).toEqual({
    code: 0,
    text: `Fees (help/fees.md)
Kind: policy
Standing: in use
Audience: leads
Left out:
  Line 10: {{ fee }}, which could not be filled in

# Fees
   6  Note: On Pro plans only.

# Fees > Repairs
(read with line 6)
  10  It costs […].  (decides nothing)
  12  Late ones are refused.`,
  });
});

it("says that a draft or a partial is not in use, and prints no escape code", async () => {
  const { text } = await read("draft.md");
  expect(text).toContain("Standing: outdated");
  expect(text).not.toContain("\u001B");
  expect((await read("_includes/late.md")).text).toContain("Standing: a partial");
});

it("exits 1 with the cause and audience of a doc that cannot be read", async () => {
  expect(await read("broken.md")).toEqual({
    code: 1,
    text: expect.stringMatching(/^broken\.md cannot be read\. .*03\/04\/2031.*\nAudience: leads$/),
  });
});

it("refuses a path that is no file, or is outside the folder", async () => {
  await expect(read("help")).rejects.toThrow("is not a file");
  await expect(read("../draft.md", join(dir, "help"))).rejects.toThrow("is not in");
});

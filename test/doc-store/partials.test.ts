import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startTestApp, type TestApp, writeFiles } from "../support/app.js";
import { check, heldDoc, heldPaths, openDoc, openTab, returnsReply, syncNow, WORKSPACE } from "./fixture.js";

const PAGE = "# Returns\r\n\r\n{% include window.md %}\r\n\r\nA label costs $4. Ask {{ site.desk }}.\r\n";
const WINDOW = "You can return an item within {{ site.days }} days of delivery.\n\nKeep the box.";

let test: TestApp;
const save = (files: Record<string, string>) => writeFiles(test.docsDir, files);

beforeAll(async () => {
  test = await startTestApp({
    docs: {
      "returns.md": PAGE,
      "partials/window.md": WINDOW,
      "_config.yml": "days: 30",
      "fees.textile": "Fees",
    },
  });
});
beforeEach(() => test.slack.clear());
afterAll(() => test.stop());

describe("a page with partials and variables", () => {
  it("changes when one of them does", async () => {
    const agent = test.slack.as("agent");
    expect(await heldPaths(test)).toEqual(["returns.md"]);
    expect((await check(agent, returnsReply(45))).text).toContain("within 30 days");
    await save({ "_config.yml": "days: 45" });
    expect((await check(agent, returnsReply(45))).text).toContain("Good to send");
    await save({ "partials/window.md": WINDOW.replace("box", "receipt") });
    expect((await heldDoc(test, "returns.md"))?.text).toContain("Keep the receipt.");
    expect(await heldPaths(test)).toEqual(["returns.md"]);
  });

  it("takes an edit of its own words, and refuses one of theirs", async () => {
    const edit = async (from: string, to: string) => {
      const { path = "", hash = "", text = "" } = (await heldDoc(test, "returns.md")) ?? {};
      return test.app.docs.edit({
        workspace: WORKSPACE,
        path,
        hash,
        text: text.replace(from, to),
        by: "U1",
        standing: "keep",
      });
    };
    expect(await edit("Keep the", "Lose the")).toMatchObject({ state: "unwritable" });
    expect(await edit("$4", "$6.50")).toMatchObject({ state: "saved" });
    expect(await readFile(join(test.docsDir, "returns.md"), "utf8")).toBe(PAGE.replace("$4", "$6.50"));
  });

  it("has what was left out named in a sync's report and in App Home", async () => {
    const admin = test.slack.as("admin");
    const { text: report } = await syncNow(test, "Docs folder");
    expect(report).toContain("returns.md: Line 5: {{ site.desk }}");
    expect(report).toMatch(/1 file was skipped.*fees\.textile/);
    expect((await openTab(admin, "Sources")).text).toContain("fees.textile");
    const { text: shown } = await openDoc(admin, "Returns");
    expect(shown).toContain("Line 5: {{ site.desk }}");
    expect(shown).toContain("Ask […].  (decides nothing)");
  });
});

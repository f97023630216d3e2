import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import {
  chmod,
  lstat,
  mkdir,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  symlink,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { createLog } from "../../src/server/log.js";
import { Server } from "../../src/server/server.js";
import { readSettings } from "../../src/settings/settings.js";
import { wireDocs } from "../../src/wiring/docs.js";
import { startTestApp, type TestApp, writeFiles } from "../support/app.js";
import {
  check,
  heldDoc,
  heldPaths,
  openDoc,
  returnsDoc,
  returnsReply,
  syncNow,
  WORKSPACE,
} from "./fixture.js";

let test: TestApp;
const file = (path: string) => join(test.docsDir, path);
const save = (path: string, content: string | Uint8Array) => writeFiles(test.docsDir, { [path]: content });
const meta = async (path: string) => (await heldDoc(test, path))?.meta;
const patiently = { timeout: 20_000 };

beforeAll(async () => {
  test = await startTestApp({ docs: { "returns.md": returnsDoc(30) } });
});
beforeEach(() => test.slack.clear());
afterAll(() => test.stop());

describe("the watched folder", () => {
  it("lets a saved file govern the very next check, and keeps the version that it replaced", async () => {
    const maya = test.slack.as("agent");
    const first = await heldDoc(test, "returns.md");
    expect((await check(maya, returnsReply(45))).text).toContain("Hold");
    await save("returns.md", returnsDoc(45));
    expect((await check(maya, returnsReply(45))).text).toContain("Good to send");
    const old = await test.app.docs.version(WORKSPACE, "returns.md", first?.hash ?? "");
    expect(old?.text).toBe(returnsDoc(30));
  });

  it("follows files in a folder made later, and passes over images and hidden files", async () => {
    await writeFiles(test.docsDir, { "a/b/one.md": "One.", "a/logo.png": "x", "a/.draft.md": "x" });
    await expect.poll(() => heldPaths(test), patiently).toEqual(["a/b/one.md", "returns.md"]);
    await save("a/b/one.md", "Two.");
    expect((await heldDoc(test, "a/b/one.md"))?.text).toBe("Two.");
    await rm(file("a"), { recursive: true });
    await expect.poll(() => heldPaths(test), patiently).toEqual(["returns.md"]);
  });

  it("keeps an audience set in Slack through a rename, an edit and a spell of broken front matter", async () => {
    await save("limits.md", "---\nowner: priya\n---\n# Limits\n\nLeads may waive a fee.\n");
    const priya = test.slack.as("owner");
    const modal = await openDoc(priya, "Limits");
    await modal.click("Owner and audience");
    await (await priya.waitForModal("Approves fixes")).fill({ Audience: ["billing-leads"] });
    await modal.submit();
    await modal.waitFor("Saved");

    await rename(file("limits.md"), file("waivers.md"));
    expect(await heldPaths(test)).toEqual(["returns.md", "waivers.md"]);
    expect((await meta("waivers.md"))?.audience).toEqual(["billing-leads"]);
    await save("waivers.md", "---\nowner: [priya\n---\nLeads may waive two fees.\n");
    await priya.waitFor("waivers.md: It has broken front matter", { in: "dm" });
    await save("waivers.md", "Leads may waive two fees.\n");
    expect((await meta("waivers.md"))?.audience).toEqual(["billing-leads"]);
    mkdirSync(file("moved"));
    renameSync(file("waivers.md"), file("moved/waivers.md"));
    writeFileSync(file("moved/waivers.md"), "Leads may waive three fees.");
    expect((await meta("moved/waivers.md"))?.audience).toEqual(["billing-leads"]);
    expect(test.slack.as("admin").screen()).not.toContain("waivers");
    await rm(file("moved"), { recursive: true });
  });

  it("names a doc that cannot be read, and holds back only replies on its subject", async () => {
    const [maya, admin] = [test.slack.as("agent"), test.slack.as("admin")];
    await save("warranty.md", "# Warranty\n\nThe warranty lasts 2 years.\n");
    await heldPaths(test);
    await save("warranty.md", "---\nverified: 03/04/2026\n---\nThe warranty lasts 3 years.\n");
    await admin.waitFor(/warranty\.md.*03\/04\/2026/s, { in: "dm" });
    expect((await admin.openHome()).text).toMatch(/warranty\.md cannot be read/);
    expect((await maya.openHome()).text).not.toContain("cannot be read");
    expect((await check(maya, "The warranty lasts 2 years.")).text).toContain("Double-check");
    expect((await check(maya, returnsReply(45))).text).toContain("Good to send");
    expect((await syncNow(test, "Docs folder")).text).toMatch(
      /1 doc is in use.*Could not be read.*warranty\.md/s,
    );
    await rm(file("warranty.md"));
  });

  it("goes by the words of a doc that has never been readable", async () => {
    await save("notes.md", `---\nkind: [\n---\n${returnsReply(10)}\n`);
    expect((await check(test.slack.as("agent"), returnsReply(45))).text).toMatch(/Double-check.*notes\.md/s);
    await rm(file("notes.md"));
  });

  it("lets no doc that the database would refuse stop the others", async () => {
    await writeFiles(test.docsDir, {
      "odd/a.md": '---\ntitle: "Half \\ud83d and \\0"\n---\nText.',
      [`odd/${"deep/".repeat(130)}b.md`]: "Text.",
      "odd/c.md": "Text.",
    });
    expect((await syncNow(test, "Docs folder")).text).toMatch(/3 docs are in use.*Could not be read/s);
    expect((await meta("odd/a.md"))?.title).toBe("Half \ufffd and \ufffd");
    await rm(file("odd"), { recursive: true });
    await expect.poll(() => heldPaths(test), patiently).toEqual(["returns.md"]);
  });

  it("removes nothing when the folder is missing or empty, tells admins, and recovers", async () => {
    const admin = test.slack.as("admin");
    await heldPaths(test);
    await rename(test.docsDir, `${test.docsDir}-away`);
    await admin.waitFor("does not exist", { in: "dm" });
    await mkdir(test.docsDir);
    expect((await syncNow(test, "Docs folder")).text).toContain("has no docs in it");
    expect(await heldPaths(test)).toEqual(["returns.md"]);

    await save("returns.md", returnsDoc(14));
    expect((await heldDoc(test, "returns.md"))?.text).toBe(returnsDoc(14));
    expect((await admin.openHome()).text).not.toContain("could not be synced");
  });
});

describe("a doc's standing", () => {
  it("is weakened when its text changes while `verified` does not, until it is put back or verified", async () => {
    const edited = async (days: number, frontMatter: string) => {
      await save("returns.md", returnsDoc(days, frontMatter));
      return !!(await meta("returns.md"))?.editedSinceVerified;
    };
    expect(await edited(30, "verified: 2026-01-05")).toBe(false);
    expect(await edited(30, "verified: 2026-01-05\nowner: priya")).toBe(false);
    expect(await edited(31, "verified: 2026-01-05")).toBe(true);
    expect((await check(test.slack.as("agent"), returnsReply(31))).text).toContain("Double-check");
    expect(await edited(30, "verified: 2026-01-05")).toBe(false);
    expect(await edited(32, "verified: 2026-01-06")).toBe(false);
  });

  it("is weakened when Slack deactivates its owner", async () => {
    const tom = test.slack.as("agent2");
    await save("returns.md", returnsDoc(30, "owner: tom@example.com"));
    expect((await meta("returns.md"))?.ownerActive).toBe(true);
    tom.person.deleted = true;
    await test.slack.sendEvent({ type: "user_change", user: { id: tom.id, deleted: true } });
    await expect.poll(() => meta("returns.md"), patiently).toMatchObject({ ownerActive: false });
    expect((await check(test.slack.as("agent"), returnsReply(30))).text).toContain("Double-check");
  });
});

describe("editing a file", () => {
  async function edit(path: string, from: string, to: string) {
    const doc = await heldDoc(test, path);
    const text = doc?.text.replace(from, to) ?? "";
    const made = {
      workspace: WORKSPACE,
      path,
      hash: doc?.hash ?? "",
      text,
      by: "U0OWNER",
      standing: "keep" as const,
    };
    return { ...made, apply: () => test.app.docs.edit(made) };
  }

  it.each([
    ["UTF-8 with a mark", (text: string) => Buffer.from(`\uFEFF${text}`)],
    ["UTF-16", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["Windows-1252", (text: string) => Buffer.from(text, "latin1")],
  ])("keeps every other byte of %s, its mode and its standing", async (_, encode) => {
    const text = (fee: number) => `---\r\nverified: true\r\n---\r\nLe café coûte ${fee} euros.  \r\n`;
    await save("fees.md", encode(text(5)));
    await chmod(file("fees.md"), 0o640);
    expect(await (await edit("fees.md", "5", "7")).apply()).toMatchObject({ state: "saved" });
    expect(await readFile(file("fees.md"))).toEqual(encode(text(7)));
    expect((await stat(file("fees.md"))).mode & 0o777).toBe(0o640);
    expect((await meta("fees.md"))?.editedSinceVerified).toBeUndefined();
    await (await edit("fees.md", "7", "5")).apply();
    expect(await readFile(file("fees.md"))).toEqual(encode(text(5)));
    expect((await readdir(test.docsDir)).sort()).toEqual(["fees.md", "returns.md"]);
  });

  it("saves one of two edits made at once", async () => {
    await save("fees.md", "The fee is 5 euros.");
    const edits = [await edit("fees.md", "5", "6"), await edit("fees.md", "5", "7")];
    const states = (await Promise.all(edits.map(({ apply }) => apply()))).map(({ state }) => state);
    expect(states.toSorted()).toEqual(["changed", "saved"]);
    expect(await readFile(file("fees.md"), "utf8")).toBe(edits[states.indexOf("saved")]?.text);
  });

  it("writes through a link, and refuses once the file has changed unseen", async () => {
    const target = join(test.docsDir, "..", "elsewhere.md");
    await writeFile(target, "The deposit is 5 euros.");
    await symlink(target, file("deposit.md"));
    await (await edit("deposit.md", "5", "6")).apply();
    expect((await lstat(file("deposit.md"))).isSymbolicLink()).toBe(true);
    expect(await readFile(target, "utf8")).toBe("The deposit is 6 euros.");

    const stale = await edit("deposit.md", "6", "7");
    await writeFile(target, "The deposit is 9 euros.");
    expect(await stale.apply()).toEqual({ state: "changed" });
    expect(await readFile(target, "utf8")).toBe("The deposit is 9 euros.");
  });

  it("leaves alone an original that is not text", async () => {
    const html = "<h1>Plans</h1><p>A plan has 5 seats.</p>";
    await save("plans.html", html);
    expect(await (await edit("plans.html", "5", "6")).apply()).toMatchObject({ state: "unwritable" });
    expect(await readFile(file("plans.html"), "utf8")).toBe(html);
    expect((await heldDoc(test, "plans.html"))?.text).toContain("5 seats");
  });
});

it("takes up at start what changed while it was stopped", async () => {
  await save("returns.md", returnsDoc(30, "verified: 2026-02-01"));
  await heldPaths(test);
  await test.restart({}, async () => {
    await rm(file("plans.html"));
    await save("returns.md", returnsDoc(60, "verified: 2026-02-01"));
  });
  expect(await heldPaths(test)).not.toContain("plans.html");
  expect((await meta("returns.md"))?.editedSinceVerified).toBe(true);
});

it("tells a listener of each new version, with both texts and who made it", async () => {
  await test.app.stop();
  const server = await Server.open(readSettings(test.env), {
    log: createLog("silent"),
    openDatabase: test.openDatabase,
  });
  const docs = wireDocs(server.core, { sources: [] });
  const heard: unknown[] = [];
  docs.onNewVersion("test", async ({ before, after, by }) => {
    heard.push([before.text.match(/\d+ days/)?.[0], after.text.match(/\d+ days/)?.[0], by]);
  });
  await save("returns.md", returnsDoc(70));
  try {
    await server.start();
    await expect.poll(() => heard, patiently).toEqual([["60 days", "70 days", undefined]]);
    const hash = (await docs.open(WORKSPACE)).get("returns.md", "all")?.hash ?? "";
    await docs.edit({
      workspace: WORKSPACE,
      path: "returns.md",
      hash,
      text: returnsDoc(80),
      by: "U0OWNER",
      standing: "keep",
    });
    await expect.poll(() => heard.slice(1), patiently).toEqual([["70 days", "80 days", "U0OWNER"]]);
  } finally {
    await server.stop();
  }
});

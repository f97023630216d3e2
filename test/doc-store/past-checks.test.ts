import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { runUpkeep } from "../../src/workflows/doc-store/upkeep.js";
import { startTestApp, type TestApp, writeFiles } from "../support/app.js";
import { startZendesk } from "../support/zendesk.js";
import { check, DAY_MS, heldDoc, heldPaths, openDoc, openTab, syncNow, WORKSPACE } from "./fixture.js";

let test: TestApp;
let zendesk: Awaited<ReturnType<typeof startZendesk>>;
const file = (path) => join(test.docsDir, path);
const LEADS = "---\naudience: billing-leads\nowner: priya\n---\n";

beforeAll(async () => {
  zendesk = await startZendesk();
  zendesk.data.articles = [{ id: 1, title: "Hours", body: "<p>We open at 9.</p>" }];
  zendesk.data.names = { 7: "Billing staff" };
  test = await startTestApp({
    docs: { "welcome.md": "# Welcome\n\nWe hire out bikes.\n" },
    env: zendesk.env,
  });
  await test.settle();
});
beforeEach(() => test.slack.clear());
afterAll(async () => {
  await test.stop();
  await zendesk.stop();
});

async function save(path, text) {
  await writeFiles(test.docsDir, { [path]: text });
  await heldPaths(test);
}

/** Maya's newest check, opened from Home. */
async function lastCheck() {
  const maya = test.slack.as("agent");
  await maya.modal?.close();
  await (await openTab(maya, "My checks")).click("Open", { nth: 0 });
  return (await maya.waitForModal(/Hold|Good to send/)).text;
}

const figures = async (role) => (await test.slack.as(role).openHome()).text;

describe("the passage that a past check quoted", () => {
  const rule = "A spare key costs $5";
  const page = (body) => `# Keys\n\n## Prices\n\n${body}\n`;

  beforeAll(async () => {
    await save("keys.md", page(`- ${rule}`));
    await check(test.slack.as("agent"), "A spare key costs $9.");
  });

  it.each([
    ["its amount grows a digit", page(`- ${rule}.50`), "Passage changed"],
    ["it gains a condition", page(`- ${rule} for members only`), "Passage changed"],
    ["it is struck out", page(`- ~~${rule}~~`), "Passage changed"],
    ["it is commented out", page(`<!--\n- ${rule}\n-->`), "Passage changed"],
    ["it moves under another heading", page(`## Old policy\n\n- ${rule}`), "Passage changed"],
    ["it gets a lead-in", page(`Until 2020:\n\n- ${rule}`), "Passage changed"],
    ["its doc becomes a macro", `---\nkind: macro\n---\n${page(`- ${rule}`)}`, "Passage changed"],
    ["its doc is flagged", `---\noutdated: true\n---\n${page(`- ${rule}`)}`, "Doc flagged as outdated"],
    ["another section is added", page(`- ${rule}\n\n## Colours\n\nKeys are red.`), "Passage unchanged"],
    ["it only moves down", `---\nowner: priya\n---\n${page(`- ${rule}`)}`, "Passage unchanged"],
  ])("when %s", async (_, text, state) => {
    await save("keys.md", text);
    expect(await lastCheck()).toContain(state);
  });

  it("is followed through a rename", async () => {
    await rename(file("keys.md"), file("spares.md"));
    await heldPaths(test);
    expect(await lastCheck()).toContain("Passage unchanged");
    await save("spares.md", page(`- ${rule}.50`));
    expect(await lastCheck()).toContain("Passage changed");
  });
});

describe("a doc that was restricted after a check", () => {
  async function removeInSlack(title) {
    const modal = await openDoc(test.slack.as("owner"), title);
    await modal.click("Remove");
    await modal.waitFor("Removed.");
  }

  it.each([
    ["removed in Slack", "Helmet", () => removeInSlack("Helmet")],
    ["deleted", "Basket", () => rm(file("Basket.md"))],
    [
      "deleted, and another doc has its name",
      "Lamp",
      async () => {
        await rm(file("Lamp.md"));
        await heldPaths(test);
        await save("Lamp.md", "# Night rides\n\nWe meet at dusk.\n");
      },
    ],
    ["unreadable", "Trailer", () => save("Trailer.md", "---\nowner: [\n---\nText.")],
  ])("stays hidden once it is %s", async (_, thing, lose) => {
    const text = `# ${thing} terms\n\nA ${thing.toLowerCase()} costs $17 per week.\n`;
    await save(`${thing}.md`, text);
    await check(test.slack.as("agent"), `A ${thing.toLowerCase()} costs $3 per week.`);
    expect([await lastCheck(), await figures("admin")]).toEqual([
      expect.stringContaining("$17"),
      expect.stringContaining(`${thing} terms`),
    ]);
    await save(`${thing}.md`, LEADS + text);
    await lose();
    await heldPaths(test);
    expect((await lastCheck()) + (await figures("admin"))).not.toMatch(new RegExp(`\\$17|${thing} terms`));
    expect(await figures("owner")).toContain(`${thing} terms`);
  });

  it("stays hidden when it was renamed first", async () => {
    const text = "# Tandem terms\n\nA tandem costs $17 per hour.\n";
    await save("tandem.md", text);
    await check(test.slack.as("agent"), "A tandem costs $3 per hour.");
    await rename(file("tandem.md"), file("two-seats.md"));
    await heldPaths(test);
    await save("two-seats.md", LEADS + text);
    expect((await lastCheck()) + (await figures("admin"))).not.toMatch(/\$17|Tandem terms/);
  });

  it("stays hidden when its help desk restricts it", async () => {
    const article = { id: 2, title: "Locker terms", body: "<p>A locker costs $17 per month.</p>" };
    zendesk.data.articles[1] = article;
    await syncNow(test, "Zendesk");
    expect((await check(test.slack.as("agent"), "A locker costs $3 per month.")).text).toContain("$17");
    zendesk.data.articles[1] = { ...article, user_segment_id: 7 };
    await syncNow(test, "Zendesk");
    expect((await lastCheck()) + (await figures("admin"))).not.toMatch(/\$17|Locker terms/);
  });
});

it("leaves out of the figures only the checks that were made while a doc was restricted", async () => {
  const text = "# Pump terms\n\nA pump is lent for 2 hours.\n";
  await save("pumps.md", text);
  for (const hours of [5, 6, 7]) await check(test.slack.as("agent"), `A pump is lent for ${hours} hours.`);
  await save("pumps.md", LEADS + text);
  await check(test.slack.as("owner"), "A pump is lent for 8 hours.");
  await save("pumps.md", text);
  expect(await figures("admin")).toContain("Pump terms (3 holds)");
  expect(await figures("owner")).toContain("Pump terms (4 holds)");
});

describe("as time passes", () => {
  it("prunes the versions that nothing cites, a month after they were replaced", async () => {
    const { docs } = test.app;
    const page = (word) => `# Bells\n\nA bell costs $2.\n\nIt is ${word}.\n`;
    const hashes = [];
    for (const word of ["quoted", "passing", "present"]) {
      await save("bells.md", page(word));
      hashes.push((await heldDoc(test, "bells.md"))?.hash);
      if (word === "quoted") await check(test.slack.as("agent"), "A bell costs $2.");
    }
    await save("horns.md", "A horn is loud.");
    const horns = (await heldDoc(test, "horns.md"))?.hash;
    await rm(file("horns.md"));
    await heldPaths(test);
    const kept = async () => {
      await test.settle();
      await runUpkeep(docs.deps);
      const versions = [...hashes.map((hash) => ["bells.md", hash]), ["horns.md", horns]];
      return Promise.all(versions.map(async ([path, hash]) => !!(await docs.version(WORKSPACE, path, hash))));
    };
    expect(await kept()).toEqual([true, true, true, true]);
    test.advance(31 * DAY_MS);
    expect(await kept()).toEqual([true, false, true, false]);

    await save("horns.md", "A horn is loud.");
    expect((await heldDoc(test, "horns.md"))?.text).toBe("A horn is loud.");
  });

  it("keeps the versions that a notice compares", async () => {
    await save("flags.md", "A flag is lent for 3 days.");
    const { hash = "" } = (await heldDoc(test, "flags.md")) ?? {};
    await save("flags.md", "A flag is lent for 4 days.");
    await test.settle();
    test.advance(31 * DAY_MS);
    await runUpkeep(test.app.docs.deps);
    expect((await test.app.docs.version(WORKSPACE, "flags.md", hash))?.text).toContain("3 days");
  });

  it("lets go of an idle workspace's index, and not of the home workspace's", async () => {
    const open = (workspace) => test.app.docs.open(workspace);
    const [home, other] = [await open(WORKSPACE), await open("T1SANDBOX")];
    expect(await open("T1SANDBOX")).toBe(other);
    test.advance(DAY_MS);
    expect(await open(WORKSPACE)).toBe(home);
    expect(await open("T1SANDBOX")).not.toBe(other);
  });
});

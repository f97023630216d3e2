import { strToU8, zipSync } from "fflate";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startTestApp, type TestApp } from "../support/app.js";
import type { Actor } from "../support/slack-driver/actor.js";
import { startZendesk } from "../support/zendesk.js";
import { check, openDoc, openTab, WORKSPACE } from "./fixture.js";

let test: TestApp;
let zendesk: Awaited<ReturnType<typeof startZendesk>>;
let [admin, priya, maya]: Actor[] = [];

beforeAll(async () => {
  zendesk = await startZendesk();
  zendesk.data.articles = [{ id: 4711, title: "Hours", body: "<p>We open at 9.</p>" }];
  const docs = { "welcome.md": "---\nowner: priya@example.com\n---\n# Welcome\n\nWe hire out bikes.\n" };
  test = await startTestApp({ docs, env: zendesk.env });
  [admin, priya, maya] = ["admin", "owner", "agent"].map((role) => test.slack.as(role));
  await test.settle();
});
beforeEach(() => test.slack.clear());
afterEach(async () => {
  await test.settle();
  expect(test.slack.refusals).toEqual([]);
});
afterAll(async () => {
  await test.stop();
  await zendesk.stop();
});

async function filledForm(who: Actor, button, fillings) {
  await who.modal?.close();
  await (await openTab(who, "Docs")).click(button);
  return (await who.waitForModal("Save and verify")).fill(fillings);
}

async function upload(who: Actor, name, content, more = {}) {
  await (await filledForm(who, "Upload docs", { Files: [{ name, content }], ...more })).submit();
  return (await who.waitFor("Your upload has finished", { in: "dm" })).text;
}

async function paste(who: Actor, Title, Text) {
  const form = await filledForm(who, "Paste a doc", { Title, Text });
  await form.submit();
  return (await form.waitFor(/Saved\.|⚠️/)).text;
}

async function act(who: Actor, title, ...buttons) {
  const modal = await openDoc(who, title);
  for (const button of buttons) {
    await modal.click(button);
    await test.settle();
  }
  return modal;
}

const inUse = async (title) =>
  (await test.app.docs.open(WORKSPACE)).list("all").filter(({ meta }) => meta.title === title);
const textsOf = async (title) => (await inUse(title)).map(({ text }) => text);

describe("a name that is in use", () => {
  const locks = (price) => `# Locks\n\nA lock costs $${price} for each day of the hire.\n`;

  it("is refused to someone who may not replace that doc, and open to an admin's new version", async () => {
    await upload(admin, "locks.md", locks(4), { Owner: "agent2" });
    expect(await upload(priya, "Locks.md", locks(5))).toMatch(/was not added.*Ask Tom/);
    expect(await paste(priya, "locks", locks(5))).toContain("already a doc with this title");
    expect(await textsOf("Locks")).toEqual([locks(4)]);
    await upload(test.slack.as("agent2"), "locks.md", locks(6));
    expect(await upload(admin, "locks.md", locks(7))).toContain("was replaced");
    expect(await textsOf("Locks")).toEqual([locks(7)]);
  });

  it("is refused to the second of two files in one upload", async () => {
    const Files = ["3", "4"].map((price) => ({
      name: "pumps.md",
      content: `# Pumps\n\nA pump costs $${price}.`,
    }));
    expect(await upload(admin, "", "", { Files })).toMatch(/was added.*was not added.*same name/s);
    expect(await textsOf("Pumps")).toEqual([Files[0].content]);
  });

  it("is named when a new version of its doc comes under another", async () => {
    const racks = (price) => `# Racks\n\nA rack costs $${price} for each day of the hire.\n`;
    expect(await upload(admin, "racks.md", racks(2))).not.toContain("looks like");
    expect(await upload(admin, "racks (1).md", racks(3))).toContain("looks like a version of racks.md");
  });

  it("is refused to another doc, whether the first was uploaded or pasted", async () => {
    await upload(priya, "faq.md", "# FAQ\n\nHelmets come in three sizes.\n");
    await paste(admin, "Tours", "A guided tour lasts 3 hours.");
    expect(await upload(admin, "faq.md", "# FAQ\n\nInvoices are sent monthly.\n")).toContain("another doc");
    expect(await upload(admin, "Tours.md", "Staff may join the office walk.")).toContain("another doc");
    expect([...(await textsOf("FAQ")), ...(await textsOf("Tours"))].join()).toMatch(/Helmets.*guided/s);
  });

  it.each([
    ["pasted", "Maps", (text) => paste(admin, "Maps", text)],
    ["uploaded", "Bells", (text) => upload(admin, "Bells.md", text)],
  ])("is free once its doc is removed, and what is %s inherits nothing", async (_, title, add) => {
    await add("The first text.");
    await act(admin, title, "Flag as outdated", "Remove");
    await add("The second text.");
    expect(await inUse(title)).toMatchObject([{ text: "The second text.", meta: { outdated: false } }]);
    await admin.modal?.close();
    const home = await openTab(admin, "Docs");
    await home.click("Removed");
    expect((await home.waitFor("Removed from checks")).text).toContain(title);
  });
});

describe("a new version that cannot be read", () => {
  const BROKEN = "---\nowner: [\n---\nText.";
  const zip = (text) => zipSync({ "seats.md": strToU8(text), "other.md": strToU8("# Other\n\nText.") });

  it.each([
    ["a file", "pumps.md", "A pump costs $3.", (text) => text],
    ["a doc in a zip", "all.zip", "A child seat costs $6.", zip],
  ])("leaves the good one in use: %s", async (_, name, rule, pack) => {
    await upload(admin, name, pack(rule));
    expect(await upload(admin, name, pack(BROKEN))).toMatch(/earlier version stays in use.*front matter/);
    expect((await check(maya, rule)).text).toContain("Good to send");
  });
});

describe("two clicks on Save", () => {
  async function clickTwice(form, how) {
    const seen = form.snapshot();
    const click = () => seen.click("Save and verify");
    await (how === "at once" ? Promise.all([click(), click()]) : click().then(test.settle).then(click));
    await test.settle();
  }

  it.each(["at once", "in turn"])("save an edit, a paste and an upload once: %s", async (how) => {
    const edit = await (await act(priya, "Welcome", "Edit")).fill({ Text: `# Welcome\n\nWe hire ${how}.` });
    await clickTwice(edit, how);
    expect(edit.text).toContain("Saved and verified");

    const pasted = await filledForm(admin, "Paste a doc", {
      Title: `Pasted ${how}`,
      Text: "Text.",
      Owner: "owner",
    });
    await clickTwice(pasted, how);
    expect([pasted.text, await textsOf(`Pasted ${how}`)]).toEqual([
      expect.stringContaining("Saved"),
      ["Text."],
    ]);

    const Files = [{ name: `${how}.md`, content: "Text." }];
    await clickTwice(await filledForm(admin, "Upload docs", { Files }), how);
    expect(admin.messages({ in: "dm" })).toHaveLength(1);
  });
});

describe("Home", () => {
  it("finds docs by their owner's name, and lets the owner be cleared", async () => {
    await upload(admin, "racks.md", "# Racks\n\nA rack holds 2 bikes.", { Owner: "owner" });
    const home = await openTab(maya, "Docs");
    await home.fill({ Search: "priya nair" });
    expect((await home.waitFor("Clear search")).text).toMatch(/Racks.*Welcome/s);

    for (const title of ["Racks", "Welcome"]) {
      const form = await act(admin, title, "Owner and audience");
      await (await form.fill({ Owner: [] })).submit();
      expect((await form.waitFor("Saved.")).text).toContain("Nobody, so admins look after it");
    }
  });

  it("lists an upload as soon as it is read", async () => {
    let release = () => {};
    test.slack.fault("file", { until: new Promise<void>((resolve) => (release = resolve)) });
    const form = await filledForm(admin, "Upload docs", {
      Files: [{ name: "a.md", content: "# Aardvarks" }],
    });
    await form.submit();
    await form.close();
    const home = await openTab(admin, "Docs");
    release();
    await admin.waitFor("Your upload has finished", { in: "dm" });
    expect(home.text).toContain("Aardvarks");
  });

  it("shows no path of SureSend's own, and nor does a card", async () => {
    await paste(admin, "Baskets", "A basket is free.");
    await upload(admin, "trailers.md", "---\nowner: [\n---\nA trailer costs $9.");
    const shown = [(await check(maya, "A trailer costs $9.")).text];
    expect(shown[0]).toContain("trailers.md");
    for (const title of ["Hours", "Baskets"]) shown.push((await openDoc(admin, title)).text);
    expect(shown.join()).not.toMatch(/uploads\/|zendesk\/|Baskets\.md/);
  });
});

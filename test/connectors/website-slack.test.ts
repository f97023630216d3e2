import { afterAll, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { accessOf } from "../../src/workflows/doc-store/access.js";
import { addWebsite, removeWebsite } from "../../src/workflows/doc-store/websites.js";
import { check, heldPaths, openTab, returnsReply, syncNow, WORKSPACE } from "../doc-store/fixture.js";
import { startTestApp, type TestApp } from "../support/app.js";
import { page, startWebsite } from "../support/website.js";

let test: TestApp;
let site: Awaited<ReturnType<typeof startWebsite>>;
let unlisted: typeof site;

const returns = (days: number) => page("Returns", `<p>${returnsReply(days)}</p>`);
const held = async () => (await heldPaths(test)).map((path) => path.replace(site.host, ""));

beforeAll(async () => {
  unlisted = await startWebsite({ "/": page("Intranet", "<p>Text</p>") });
  site = await startWebsite({
    "/news/": page("News", "<p>We open at 9.</p>"),
    "/help/": page("Help", "<p>Welcome.</p>", ["returns", "gifts"]),
    "/help/returns": returns(30),
    "/help/gifts": page("Gifts", "<p>Gift wrap is free.</p>"),
    "/app/": '<div id="root"></div><script src="/app.js"></script>',
  });
  test = await startTestApp({
    env: { SURESEND_SITES: `${site.url}/news/`, SURESEND_PRIVATE_SITES: site.host },
  });
  await test.settle();
});
beforeEach(() => test.slack.clear());
afterAll(async () => {
  await test.stop();
  await Promise.all([site.stop(), unlisted.stop()]);
});

async function add(address: string, outcome: string) {
  const admin = test.slack.as("admin");
  await admin.modal?.close();
  await (await openTab(admin, "Sources")).click("Add a website");
  await (await (await admin.waitForModal("Address")).fill({ Address: address })).submit();
  await admin.waitForModal(outcome);
  await admin.modal?.close();
  return admin;
}

async function accessAs(id: string, workspace = WORKSPACE) {
  const { deps } = test.app.docs;
  return accessOf(deps, { ...(await deps.directory.person(WORKSPACE, id)), workspace });
}

it("syncs the sites in the settings at start, which cannot be removed in Slack", async () => {
  expect(await held()).toEqual(["/news/index"]);
  const admin = test.slack.as("admin");
  expect((await openTab(admin, "Sources")).buttons).not.toContain("Remove");
  await expect(
    removeWebsite(test.app.docs.deps, await accessAs(admin.id), `${site.host}/news`),
  ).rejects.toThrow("settings");
});

it("refuses in the form a site that cannot be read, is not public, or is there already", async () => {
  await add(`${site.url}/app/`, "needs JavaScript");
  await add(unlisted.url, "is not a public address");
  await add(site.url, "is already a source");
  await add("our help centre", "Give one full address");
  expect([unlisted.requests, await held()]).toEqual([[], ["/news/index"]]);
});

it("is for admins, and allows a private host only in the server's own workspace", async () => {
  const [agent, admin] = [test.slack.as("agent").id, test.slack.as("admin").id];
  const adding = async (access) => addWebsite(test.app.docs.deps, await access, `${site.url}/help/`);
  site.take();
  await expect(adding(accessAs(agent))).rejects.toThrow(/admin/);
  await expect(adding({ person: { id: admin, workspace: "T1SANDBOX", isAdmin: true } })).rejects.toThrow(
    "not a public",
  );
  expect(site.take()).toEqual([]);
});

it("adds a site, whose pages then decide checks and are linked to", async () => {
  const admin = await add(`${site.url}/help/`, "is reading its pages");
  await admin.waitFor("3 docs are in use", { in: "dm" });
  const card = await check(test.slack.as("agent"), returnsReply(45));
  expect(card.text).toContain("Hold");
  expect(JSON.stringify(card.blocks)).toContain(`<${site.url}/help/returns|`);
});

it("removes nothing after a partial crawl, and a page that is gone after a whole one", async () => {
  Object.assign(site.routes, { "/help/gifts": [404], "/help/returns": [403] });
  expect((await syncNow(test, `${site.host}/help`)).text).toContain("nothing was removed");
  expect(await held()).toHaveLength(4);

  site.routes["/help/returns"] = returns(30);
  test.slack.clear();
  site.take();
  expect((await syncNow(test, `${site.host}/help`)).text).toContain("2 docs are in use");
  expect(site.take(200)).toEqual([]);
});

it("keeps an added site through a restart, and syncs it when it is due", async () => {
  site.routes["/help/returns"] = returns(45);
  test.advance(3_600_000);
  await test.restart();
  await test.settle();
  expect((await check(test.slack.as("agent"), returnsReply(45))).text).toContain("Good to send");
});

it("shows a crawl's progress, and removes a site for good even in the middle of one", async () => {
  const admin = test.slack.as("admin");
  const { promise: heldBack, resolve: release } = deferred();
  site.routes["/help/returns"] = () => heldBack.then(() => returns(60));
  await (await openTab(admin, "Sources")).click("Sync now", { near: `${site.host}/help` });
  await vi.waitFor(
    async () => expect((await openTab(admin, "Sources")).text).toMatch(/syncing: \d of \d/),
    10_000,
  );
  const home = await openTab(admin, "Sources");
  await home.click("Remove");
  await home.waitFor("The website and its docs are removed");
  release();
  await test.settle();
  expect(await held()).toEqual(["/news/index"]);
  expect((await openTab(admin, "Sources")).text).not.toContain("/help");
});

function deferred() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

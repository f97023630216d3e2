import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { startTestApp } from "../support/app.js";

const t = await startTestApp({ env: { SURESEND_ADMINS: "Tom@example.com,U0GUEST" } });
const { slack } = t;
const { directory, admins, slackFor } = t.app.core;
const workspace = slack.workspace.id;

afterAll(() => t.stop());
beforeEach(() => {
  slack.clear();
  t.app.server.slack.directory.forget({ workspace });
});

describe("people", () => {
  it.each([
    ["U0AGENT", { name: "Maya Chen", email: "maya@example.com", isAdmin: false, isOutsider: false }],
    ["U0ADMIN", { isAdmin: true }],
    ["U0AGENT2", { isAdmin: true }],
    ["U0GUEST", { isOutsider: true, isAdmin: false }],
    ["U0CUSTOMER", { isOutsider: true }],
  ])("describes %s", async (id, expected) => {
    expect(await directory.person(workspace, id)).toMatchObject(expected);
  });

  it.each([
    "U0OWNER",
    "<@U0OWNER|priya>",
    "@priya",
    "Priya Nair",
    "PRIYA@example.com",
    "Priya <priya@example.com>",
  ])("finds an owner written as %s", async (who) =>
    expect((await directory.find(workspace, who))?.id).toBe("U0OWNER"),
  );

  it("finds someone who has left, but nobody by a shared or a guest's name", async () => {
    slack.addPerson("left", { deleted: true });
    for (const role of ["twin1", "twin2"]) slack.addPerson(role, { name: "Sam Twin" });
    expect(await directory.find(workspace, "left")).toMatchObject({ active: false });
    expect(await directory.find(workspace, "Sam Twin")).toBeUndefined();
    expect(await directory.find(workspace, "gus")).toBeUndefined();
  });

  it("sees a change when Slack tells of it, or after a while", async () => {
    const { person } = slack.addPerson("promoted");
    const isAdmin = async () => (await directory.person(workspace, person.id)).isAdmin;
    expect(await isAdmin()).toBe(false);
    person.isAdmin = true;
    expect(await isAdmin()).toBe(false);
    await slack.sendEvent({ type: "user_change", user: { id: person.id } });
    await t.settle();
    expect(await isAdmin()).toBe(true);
    person.isAdmin = false;
    t.advance(6 * 60_000);
    expect(await isAdmin()).toBe(false);
  });
});

describe("channels", () => {
  it.each([
    ["C0SUPPORT", { botCanPost: true, hasOutsiders: false }],
    ["C0SHARED", { botCanPost: true, hasOutsiders: true }],
    ["C0RANDOM", { botCanPost: false, hasOutsiders: false }],
    ["C0LEADS", { botCanPost: false, hasOutsiders: true }],
  ])("describes %s", async (id, expected) => {
    expect(await directory.channel(workspace, id)).toMatchObject(expected);
  });

  it("has outsiders once a guest joins", async () => {
    expect((await directory.channel(workspace, "C0REVIEW")).hasOutsiders).toBe(false);
    slack.workspace.channel("review").members.push("U0GUEST");
    await slack.sendEvent({ type: "member_joined_channel", channel: "C0REVIEW", user: "U0GUEST" });
    await t.settle();
    expect((await directory.channel(workspace, "C0REVIEW")).hasOutsiders).toBe(true);
  });

  it.each(["conversations.info", "conversations.members"])(
    "assumes outsiders only while %s fails",
    async (method) => {
      slack.fault(method, { status: 500 });
      expect((await directory.channel(workspace, "C0SUPPORT")).hasOutsiders).toBe(true);
      expect((await directory.channel(workspace, "C0SUPPORT")).hasOutsiders).toBe(false);
    },
  );
});

describe("groups", () => {
  it.each(["plan_upgrade_required", "paid_teams_only"])(
    "are none on %s, and unknown when Slack fails",
    async (error) => {
      slack.fault("usergroups.list", { status: 500 });
      await expect(directory.groupsOf(workspace, "U0OWNER")).rejects.toThrow();
      slack.fault("usergroups.list", { error });
      expect(await directory.groupsOf(workspace, "U0OWNER")).toEqual([]);
      t.advance(61_000);
      expect(await directory.groupsOf(workspace, "U0OWNER")).toEqual(["support", "billing-leads"]);
    },
  );
});

describe("Slack's limits", () => {
  it("hold for 200 different people in a minute", async () => {
    const crowd = Array.from({ length: 200 }, (_, n) => slack.addPerson(`crowd${n}`).id);
    await directory.admins(workspace);
    for (const id of crowd) {
      expect((await directory.person(workspace, id)).isOutsider).toBe(false);
      await Promise.all([directory.groupsOf(workspace, id), directory.channel(workspace, "C0SUPPORT")]);
    }
    const perMinute = { "users.info": 100, "usergroups.list": 20, "conversations.info": 50 };
    for (const [method, most] of Object.entries(perMinute))
      expect(slack.callsTo(method).length).toBeLessThan(most);
  });

  it("do not hold up a look-up while a new list of people is slow", async () => {
    await directory.admins(workspace);
    t.advance(20 * 60_000);
    const found = directory.find(workspace, "priya");
    slack.fault("users.list", { until: found });
    expect((await found)?.id).toBe("U0OWNER");
  });

  it("are waited out, while a lost response is not repeated", async () => {
    const post = async (text: string) =>
      (await slackFor(workspace)).chat.postMessage({ channel: "C0SUPPORT", text });
    slack.fault("chat.postMessage", { retryAfter: 1 });
    await post("limited");
    slack.fault("chat.postMessage", { lose: true });
    await expect(post("lost")).rejects.toThrow();
    expect(
      slack
        .as("agent")
        .messages({ in: "support" })
        .map((card) => card.text),
    ).toEqual(["limited", "lost"]);
  });
});

it("tells each admin once a day, as plain text", async () => {
  const told = (who: string) => slack.as(who).messages({ in: "dm" }).length;
  await Promise.all([1, 2].map(() => admins.tell(workspace, "folder", "<!channel> the folder is gone")));
  expect(["admin", "agent2", "agent"].map(told)).toEqual([1, 1, 0]);
  t.advance(25 * 3600_000);
  await admins.tell(workspace, "folder", "It is still gone");
  expect(told("admin")).toBe(2);
  expect(slack.pings).toEqual([]);
});

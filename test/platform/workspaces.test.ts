import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startTestApp } from "../support/app.js";
import { oauthSettings } from "../support/oauth.js";
import { allRows } from "../support/rows.js";
import type { Team } from "../support/slack-driver/team.js";

const DRAFT = "/check You can return items within 45 days.";
const t = await startTestApp({
  docs: { "returns.md": "# Returns\n\nYou can return items within 30 days.\n" },
  env: oauthSettings,
});
const home = t.slack;
const other = t.slack.addWorkspace("Other Co");
const install = (team: Team) => team.install(`${t.app.url}/slack/install`);
const rowsOf = async (team: Team) =>
  (await allRows(t.app.core.db)).filter(({ row }) => row.workspace === team.workspace.id);

const homeDocsAreIn = () => home.until(async () => (await t.app.docs.open(home.workspace.id)).count([]) > 0);

async function check(team: Team, wanted: string | RegExp) {
  await team.as("agent").type(DRAFT);
  return team.as("agent").waitFor(wanted);
}

beforeAll(async () => {
  for (const team of [home, other]) await install(team);
  await homeDocsAreIn();
});
afterAll(() => t.stop());

describe("many workspaces", () => {
  it("are asked for the manifest's scopes", async () => {
    const offer = await fetch(`${t.app.url}/slack/install`, { redirect: "manual" });
    expect(new URL(offer.headers.get("location") ?? "").searchParams.get("scope")).toContain("chat:write");
  });

  it("have their tokens stored only encrypted", async () => {
    const stored = await allRows(t.app.core.db);
    expect(stored.filter(({ table }) => table === "workspaces")).toHaveLength(2);
    for (const team of [home, other]) expect(JSON.stringify([stored, t.logs])).not.toContain(team.botToken);
  });

  it("do not share the server's docs, even after a restart", async () => {
    await t.restart();
    expect((await check(home, "Hold")).text).toContain("30 days");
    expect((await check(other, "Couldn't check")).text).not.toContain("30 days");
  });

  it("store nothing for, and answer, a workspace that has not installed the app", async () => {
    const stranger = t.slack.addWorkspace("Stranger Co");
    await stranger.as("agent").type(DRAFT);
    await t.settle();
    expect(await rowsOf(stranger)).toEqual([]);
    expect(stranger.as("agent").screen()).toContain("not installed in this workspace");
    expect(stranger.as("agent").screen()).not.toContain("30 days");
  });

  it("lose their own data, and only that, on uninstalling", async () => {
    await t.settle();
    const kept = await rowsOf(other);
    expect(new Set((await rowsOf(home)).map(({ table }) => table)).size).toBeGreaterThan(4);
    await home.uninstall();
    await t.settle();
    expect(await rowsOf(home)).toEqual([]);
    expect(await rowsOf(other)).toEqual(kept);
    await expect(t.app.core.slackFor(home.workspace.id)).rejects.toThrow();
  });

  it("do not get the server's docs back until they install again", async () => {
    await t.restart();
    await t.settle();
    expect(await rowsOf(home)).toEqual([]);
    await install(home);
    await homeDocsAreIn();
    expect((await check(home, "Hold")).text).toContain("30 days");
  });

  it("answer a click, and keep a form open, once the app has been removed", async () => {
    const agent = home.as("agent");
    const card = await check(home, "Hold");
    await agent.type("/check");
    const form = await (await agent.waitForModal("Draft reply")).fill({ "Draft reply": "Hello." });
    await home.uninstall();
    await t.settle();
    expect((await form.submit()).errors["Draft reply"]).toContain("not installed");
    await card.click("Dismiss");
    await agent.waitFor("not installed in this workspace");
  });

  it("refuse to start with another key", async () => {
    await expect(t.restart({ SURESEND_ENCRYPTION_KEY: "x".repeat(32) })).rejects.toThrow("another key");
  });
});

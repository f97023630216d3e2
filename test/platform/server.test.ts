import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { startTestApp } from "../support/app.js";

const DRAFT = "/check You can return items within 45 days.";
const returns = (days: number) => `# Returns\n\nYou can return items within ${days} days.\n`;
const t = await startTestApp({ docs: { "returns.md": returns(30) } });
const { slack } = t;
const agent = slack.as("agent");
const get = (path: string) => fetch(`${t.app.url}${path}`);
afterAll(() => t.stop());

describe("the server", () => {
  it("answers for its health, and counts its work", async () => {
    await agent.type(DRAFT);
    await agent.waitFor("Hold");
    await t.settle();
    expect((await get("/healthz")).status).toBe(200);
    expect(await (await get("/readyz")).json()).toEqual({ database: true, slack: true, docs: true });
    expect(await (await get("/metrics")).text()).toContain(
      'suresend_slack_request_seconds_count{kind="command"} 1',
    );
    expect((await get("/elsewhere")).status).toBe(404);
  });

  it("refuses a request that Slack did not sign", async () => {
    expect(
      (await fetch(`${t.app.url}/slack/events`, { method: "POST", body: "command=/check" })).status,
    ).toBe(401);
  });

  it("serves only its token's workspace", async () => {
    const stranger = slack.addWorkspace("Stranger Co").as("agent");
    await stranger.type(DRAFT);
    await t.settle();
    expect(stranger.screen()).not.toContain("30 days");
  });

  it("finishes a check that is under way before it stops", async () => {
    t.app.server.slack.directory.forget({ workspace: slack.workspace.id });
    const stopping = new Promise((resolve) => t.app.core.stopping.addEventListener("abort", resolve));
    slack.fault("usergroups.list", { until: stopping });
    slack.fault("response_url", { until: stopping });
    await agent.type("/check You can return items within 60 days.");
    await t.restart({}, async () => expect(agent.messages().at(-1)?.text).toContain("60 days"));
  });

  it.runIf(process.env.TEST_DATABASE_URL)("goes by a changed doc on every replica", async () => {
    const replicas = [t.app, await t.startReplica()];
    await writeFile(join(t.docsDir, "returns.md"), returns(45));
    await slack.until(
      async () => (await t.app.docs.open(slack.workspace.id)).get("returns.md", [])?.text === returns(45),
    );
    for (const replica of replicas) {
      slack.connect(`${replica.url}/slack/events`);
      await agent.type(DRAFT);
      expect((await agent.waitFor(/Hold|Good to send/)).text).toContain("Good to send");
    }
  });

  it("works in Socket Mode", async () => {
    slack.connect();
    await t.restart({ SLACK_APP_TOKEN: slack.appToken, SLACK_SIGNING_SECRET: undefined });
    await agent.type("/check You can return items within 90 days.");
    expect((await agent.waitFor("Hold")).text).toContain("90 days");
    expect((await get("/readyz")).status).toBe(200);
    expect((await fetch(`${t.app.url}/slack/events`, { method: "POST" })).status).toBe(404);
  });

  it("names a token that Slack refuses", async () => {
    await expect(t.restart({ SLACK_APP_TOKEN: "xapp-wrong" })).rejects.toThrow(
      "Slack refused SLACK_APP_TOKEN",
    );
    await expect(t.restart({ SLACK_BOT_TOKEN: "xoxb-wrong" })).rejects.toThrow(
      "Slack refused SLACK_BOT_TOKEN",
    );
  });
});

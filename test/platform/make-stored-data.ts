// Uses the product as a team would, and keeps what it stored. See docs/development.md.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createToken } from "../../db/tokens.js";
import { exportAll } from "../../src/workflows/transfer.js";
import { readingOf } from "../load/workload.js";
import { startTestApp } from "../support/app.js";
import { startModelServer } from "../support/model-server.js";
import { startNotion } from "../support/notion.js";
import { oauthSettings } from "../support/oauth.js";

const model = await startModelServer((request) => ({ json: readingOf(request) }));
const notion = await startNotion();
notion.addPage(2, { title: "Escalations", markdown: "Team leads answer escalations." });
const t = await startTestApp({
  docs: {
    "returns.md":
      "---\nowner: priya@example.com\n---\n# Returns\n\nYou can return the kettle within 30 days.\n",
    "macros/returns.md":
      "---\nkind: macro\n---\n# Returns macro\n\nYou can return the kettle within 45 days.\n",
    "gift-cards.md": "---\nowner: priya\n---\n# Gift cards\n\nGift cards expire after 24 months.\n",
    "gift-terms.md": "---\nowner: priya\n---\n# Gift terms\n\nGift cards expire after 12 months.\n",
    "leads.md": "---\naudience: [billing-leads]\n---\n# Crédits\n\nUn responsable peut offrir 20 €.\n",
    "scan.pdf": "Not a PDF.",
  },
  env: (slack) => ({ ...oauthSettings(slack), ...notion.env }),
});
const [agent, owner, admin] = ["agent", "owner", "admin"].map((role) => t.slack.as(role));

async function check(draft: string, wanted: string) {
  await agent.type(`/check ${draft}`);
  return agent.waitFor(wanted);
}

try {
  await t.slack.install(`${t.app.url}/slack/install`);
  await t.restart();

  const held = await check("You can return the kettle within 45 days.", "Hold");
  await held.click("Fix the doc");
  const review = await admin.waitFor("Approve fix", { in: "review" });
  await held.click("Approve suggestion");
  await (await held.waitFor("Post in")).click("Post in");
  await held.waitFor("Sent");
  await review.click("Approve fix");
  await t.settle();

  await (await check("Gift cards expire after 24 months.", "Ask first")).click(/^Ask /);
  await check("We match any price for 90 days. I will write to casey@example.org.", "Double-check");
  await owner.say("From March, the gift card fee will be $2.", { in: "announcements" });
  await (await admin.openHome()).click("Audit the docs");
  await t.settle();
  await admin.modal?.submit();
  await t.settle();
  await admin.modal?.close();

  await (await check("Parking costs $4.", "Double-check")).click("Add to the docs");
  const addition = await agent.waitForModal("Where it belongs");
  await addition.submit();
  await addition.waitFor("waiting");
  await addition.close();

  await (await admin.openHome()).click("Watch sent replies");
  const watching = await admin.waitForModal("Customer channels");
  await (await watching.fill({ "Customer channels": "shared" })).submit();
  await t.settle();
  await agent.say("You can return the kettle within 60 days.", { in: "shared" });
  await t.settle();

  await t.restart(model.env());
  await check("You can return the kettle within 30 days.", "Good to send");
  const { db, vault, now, once } = t.app.core;
  const workspace = t.slack.workspace.id;
  await createToken(db, { workspace, name: "help bot", audience: [], tickets: false, createdAt: now() });
  await once(workspace, "admins:folder");
  await t.settle();

  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  const lines: string[] = [];
  await exportAll(db, { version, vault }, async (line) => void lines.push(line));
  await mkdir("test/fixtures/stored-data", { recursive: true });
  await writeFile(`test/fixtures/stored-data/${version}.jsonl`, lines.join(""));
  console.log(`Wrote test/fixtures/stored-data/${version}.jsonl.`);
} finally {
  await Promise.all([t.stop(), model.stop(), notion.stop()]);
}

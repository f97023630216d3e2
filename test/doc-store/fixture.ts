import { setTimeout as sleep } from "node:timers/promises";
import type { TestApp } from "../support/app.js";
import type { Actor } from "../support/slack-driver/actor.js";

export const WORKSPACE = "T0SANDBOX";
export const DAY_MS = 86_400_000;

export function returnsDoc(days: number, frontMatter = "") {
  const top = frontMatter && `---\n${frontMatter}\n---\n`;
  return `${top}# Returns\n\nYou can return an item within ${days} days of delivery.\n`;
}

export const returnsReply = (days: number) => `You can return an item within ${days} days of delivery.`;

/** A check goes ahead after a few seconds, which reading a file can outlast on a busy machine. */
async function caughtUp(test: TestApp) {
  for (;;) {
    const library = await test.app.docs.open(WORKSPACE);
    if (!library.records?.sourcesBehind().length) return library;
    await sleep(50);
  }
}

export async function heldDoc(test: TestApp, path: string) {
  return (await caughtUp(test)).get(path, "all");
}

export async function heldPaths(test: TestApp) {
  return (await caughtUp(test)).list("all").map(({ path }) => path);
}

export async function check(who: Actor, draft: string) {
  await who.type(`/check ${draft}`);
  return who.waitFor(/Good to send|Double-check|Hold|Ask first|Couldn't check/, { in: "support" });
}

export async function openTab(who: Actor, tab: "Docs" | "My checks" | "Sources") {
  const home = await who.openHome();
  await home.click(tab);
  return home.waitFor(
    { Docs: "Search the docs", "My checks": "Search my checks", Sources: "Added in Slack" }[tab],
  );
}

export async function openDoc(who: Actor, title: string) {
  await who.modal?.close();
  const home = await openTab(who, "Docs");
  await home.fill({ Search: title });
  await home.waitFor("Clear search");
  await home.click("Open");
  return who.waitForModal("Audience");
}

export async function syncNow(test: TestApp, label: string) {
  const admin = test.slack.as("admin");
  await (await openTab(admin, "Sources")).click("Sync now", { near: label });
  await test.settle();
  return admin.waitFor(/is synced|nothing was removed/, { in: "dm" });
}

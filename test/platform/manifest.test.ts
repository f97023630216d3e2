import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";

const manifest = parse(readFileSync("manifest.yml", "utf8"));
const source = ["handlers", "src/server", "src/slack", "src/wiring"]
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: "utf8" }).map((path) => join(top, path)))
  .filter((path) => path.endsWith(".ts"))
  .map((path) => readFileSync(path, "utf8"))
  .join("\n");

// The simulated Slack refuses a call whose scope is missing. This finds a scope that nothing needs.
const NEEDED_BY: Record<string, RegExp> = {
  commands: /\.command\(/,
  "chat:write": /chat\.postMessage/,
  "chat:write.customize": /\busername\b/,
  "users:read": /users\.info/,
  "users:read.email": /profile\?\.email/,
  "usergroups:read": /usergroups\.list/,
  "channels:read": /conversations\.info/,
  "groups:read": /conversations\.info/,
  "channels:history": /\.event\("message"|bolt\.message\(/,
  "groups:history": /\.event\("message"|bolt\.message\(/,
  "files:read": /url_private/,
};

it("asks only for scopes that are used", () => {
  const scopes: string[] = manifest.oauth_config.scopes.bot;
  expect(scopes.filter((scope) => !NEEDED_BY[scope]?.test(source))).toEqual([]);
  expect(Object.keys(manifest.oauth_config.scopes)).toEqual(["bot"]);
});

it("subscribes to the events that are listened for, and no others", () => {
  const subscribed = manifest.settings.event_subscriptions.bot_events.map(
    (name: string) => name.split(".")[0],
  );
  const heard = source.match(/(?<=\.event\(\s*")\w+|\w+(?=: "(?:person|channel|groups)",\n)/g);
  expect(new Set(heard)).toEqual(new Set(subscribed));
});

it("keeps within Slack's lengths", () => {
  const { display_information: app, features } = manifest;
  const limits: [string, number][] = [
    [app.name, 35],
    [app.description, 140],
    [features.bot_user.display_name, 80],
    [features.slash_commands[0].usage_hint, 1000],
    ...features.shortcuts.flatMap(({ name, description }: Record<string, string>) => [
      [name, 24],
      [description, 150],
    ]),
  ];
  expect(limits.filter(([text, most]) => text.length > most)).toEqual([]);
});

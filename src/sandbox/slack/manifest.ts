import { parse } from "yaml";
import { z } from "zod";

/** What the app asked Slack for. Without a manifest the lists are undefined, and anything goes. */
export interface AppManifest {
  scopes: string[];
  commands?: { command: string; description?: string; usage_hint?: string; should_escape?: boolean }[];
  shortcuts?: { name: string; callback_id: string }[];
  events?: string[];
}

const USUAL_SCOPES = `commands chat:write chat:write.customize users:read users:read.email usergroups:read
  channels:read groups:read im:read im:write channels:history groups:history files:read`.split(/\s+/);

const command = z.object({
  command: z.string().max(32),
  description: z.string().max(2000),
  usage_hint: z.string().max(1000).optional(),
  should_escape: z.boolean().optional(),
});
const shortcut = z.object({
  name: z.string().max(24),
  type: z.string(),
  callback_id: z.string().max(255),
  description: z.string().max(150),
});
const manifest = z.object({
  features: z
    .object({ slash_commands: z.array(command).default([]), shortcuts: z.array(shortcut).default([]) })
    .prefault({}),
  oauth_config: z.object({ scopes: z.object({ bot: z.array(z.string()) }) }),
  settings: z
    .object({ event_subscriptions: z.object({ bot_events: z.array(z.string()).default([]) }).prefault({}) })
    .prefault({}),
});

/** `commandName` renames the first command, as its installer would before pasting the manifest. */
export function readManifest(yaml: string | undefined, commandName?: string): AppManifest {
  if (yaml === undefined) return { scopes: USUAL_SCOPES };
  const { features, oauth_config, settings } = manifest.parse(parse(yaml));
  const [first] = features.slash_commands;
  if (first && commandName) first.command = commandName;
  return {
    scopes: oauth_config.scopes.bot,
    commands: features.slash_commands,
    shortcuts: features.shortcuts.filter((each) => each.type === "message"),
    events: settings.event_subscriptions.bot_events,
  };
}

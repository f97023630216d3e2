import { SlackRefusal } from "../slack/refusal.js";
import type { Slack } from "../slack/slack.js";
import type { Workspace } from "../slack/workspace.js";

export type Args = Record<string, unknown>;

/** A Web API method that takes a bot token. */
export interface Method {
  scope?: string;
  /** Calls a minute in Slack's tier for this method. */
  perMinute: number;
  run(args: Args, workspace: Workspace, slack: Slack): object;
}

export function needScope(workspace: Workspace, scope: string): void {
  if (!workspace.scopes.has(scope)) throw new SlackRefusal("missing_scope", scope);
}

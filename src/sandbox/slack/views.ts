import { randomUUID } from "node:crypto";
import { sentValues, startingEntries } from "./field-values.js";
import { SlackRefusal } from "./refusal.js";
import { APP_ID } from "./slack.js";
import type { View, ViewContent } from "./state.js";
import type { Workspace } from "./workspace.js";

const MAX_STACK = 3;

export function newView(workspace: Workspace, user: string, content: ViewContent): View {
  const revision = workspace.touch();
  const entries = startingEntries(content.blocks);
  return {
    id: `V${workspace.number}X${revision}`,
    user,
    hash: randomUUID(),
    content,
    entries,
    errors: {},
    revision,
  };
}

export function updateView(workspace: Workspace, view: View, content: ViewContent, hash?: unknown): View {
  if (hash && hash !== view.hash) throw new SlackRefusal("hash_conflict");
  const entries = startingEntries(content.blocks, view.entries);
  return Object.assign(view, {
    content,
    entries,
    errors: {},
    hash: randomUUID(),
    revision: workspace.touch(),
  });
}

export function pushView(workspace: Workspace, user: string, content: ViewContent): View {
  const stack = workspace.modalsOf(user);
  if (stack.length === 0) throw new SlackRefusal("not_found", "there is no modal to push onto");
  if (stack.length >= MAX_STACK) throw new SlackRefusal("push_limit_reached");
  const view = newView(workspace, user, content);
  stack.push(view);
  return view;
}

/** Closes a modal, with any above it; `all` closes those beneath it too. */
export function closeView(workspace: Workspace, view: View, all = false): void {
  const stack = workspace.modalsOf(view.user);
  if (stack.includes(view)) stack.splice(all ? 0 : stack.indexOf(view));
  workspace.touch();
}

export function openViews(workspace: Workspace): View[] {
  return [...[...workspace.modals.values()].flat(), ...workspace.homes.values()];
}

/** A view as payloads and the Web API show it. */
export function describeView(workspace: Workspace, view: View, url: string): object {
  const stack = workspace.modalsOf(view.user);
  const place = stack.findIndex((each) => each.id === view.id);
  return {
    callback_id: "",
    private_metadata: "",
    ...view.content,
    id: view.id,
    hash: view.hash,
    team_id: workspace.id,
    app_id: APP_ID,
    app_installed_team_id: workspace.id,
    bot_id: workspace.botId,
    root_view_id: place < 0 ? view.id : stack[0]?.id,
    previous_view_id: stack[place - 1]?.id ?? null,
    state: { values: sentValues(view.content.blocks, view.entries, workspace, url) },
  };
}

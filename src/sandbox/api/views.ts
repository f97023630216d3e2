import { acceptView } from "../slack/block-rules.js";
import { SlackRefusal } from "../slack/refusal.js";
import type { Slack } from "../slack/slack.js";
import type { View } from "../slack/state.js";
import { describeView, newView, openViews, pushView, updateView } from "../slack/views.js";
import type { Workspace } from "../slack/workspace.js";
import type { Args, Method } from "./method.js";

function viewMethod(show: (args: Args, workspace: Workspace, slack: Slack) => View): Method {
  return {
    perMinute: 100,
    run: (args, workspace, slack) => ({
      view: describeView(workspace, show(args, workspace, slack), slack.url),
    }),
  };
}

export const viewMethods: Record<string, Method> = {
  "views.open": viewMethod((args, workspace, slack) => {
    const content = acceptView(args.view, "modal", workspace.scopes);
    const view = newView(workspace, slack.spendTrigger(workspace, args.trigger_id).id, content);
    workspace.modals.set(view.user, [view]);
    return view;
  }),
  "views.push": viewMethod((args, workspace, slack) => {
    const content = acceptView(args.view, "modal", workspace.scopes);
    return pushView(workspace, slack.spendTrigger(workspace, args.trigger_id).id, content);
  }),
  "views.update": viewMethod((args, workspace) => {
    const view = openViews(workspace).find(({ id, content }) =>
      args.external_id ? content.external_id === args.external_id : id === args.view_id,
    );
    if (!view) throw new SlackRefusal("not_found");
    return updateView(workspace, view, acceptView(args.view, view.content.type, workspace.scopes), args.hash);
  }),
  "views.publish": viewMethod((args, workspace) => {
    const content = acceptView(args.view, "home", workspace.scopes);
    const { id } = workspace.person(args.user_id);
    const before = workspace.homes.get(id);
    const view = before ? updateView(workspace, before, content, args.hash) : newView(workspace, id, content);
    workspace.homes.set(id, view);
    return view;
  }),
};

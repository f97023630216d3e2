import { describeUpload } from "../slack/field-values.js";
import { SlackRefusal } from "../slack/refusal.js";
import type { Channel, Person } from "../slack/state.js";
import type { Workspace } from "../slack/workspace.js";
import { type Args, type Method, needScope } from "./method.js";

/** Far below Slack's, so that an app which reads only the first page is found out. */
const PAGE = 4;
const READ_SCOPES = { public: "channels:read", private: "groups:read", im: "im:read" };
const LIST_TYPES = { public: "public_channel", private: "private_channel", im: "im" };

export function page(key: string, items: unknown[], args: Args): object {
  const from = Number(args.cursor || 0);
  const to = from + Math.min(Number(args.limit) || PAGE, PAGE);
  return {
    [key]: items.slice(from, to),
    response_metadata: { next_cursor: to < items.length ? String(to) : "" },
  };
}

export function describePerson(person: Person, workspace: Workspace): object {
  const email = workspace.scopes.has("users:read.email") && !person.isBot ? person.email : undefined;
  return {
    id: person.id,
    team_id: person.teamId,
    name: person.handle,
    real_name: person.name,
    deleted: person.deleted ?? false,
    is_admin: person.isAdmin ?? false,
    is_owner: false,
    is_bot: person.isBot ?? false,
    is_restricted: person.isGuest ?? false,
    is_ultra_restricted: false,
    tz: "UTC",
    profile: { real_name: person.name, display_name: person.name, title: person.title, email },
  };
}

function describeChannel(channel: Channel, workspace: Workspace): object {
  const { id, kind, members } = channel;
  return {
    id,
    ...(kind === "im"
      ? { user: members[0] }
      : { name: channel.name, is_member: members.includes(workspace.bot.id) }),
    is_channel: kind !== "im",
    is_im: kind === "im",
    is_private: kind === "private",
    is_archived: channel.isArchived ?? false,
    is_shared: channel.isShared ?? false,
    is_ext_shared: channel.isShared ?? false,
    is_pending_ext_shared: channel.isPendingShared ?? false,
  };
}

function knownToBot(workspace: Workspace): Channel[] {
  return workspace.channels.filter(
    ({ kind, members }) => kind === "public" || members.includes(workspace.bot.id),
  );
}

export function readable(workspace: Workspace, id: unknown): Channel {
  const channel = knownToBot(workspace).find((each) => each.id === id);
  if (!channel) throw new SlackRefusal("channel_not_found");
  needScope(workspace, READ_SCOPES[channel.kind]);
  return channel;
}

function byId(workspace: Workspace, id: unknown): Person {
  const person = workspace.person(id);
  if (person.id !== id) throw new SlackRefusal("user_not_found");
  return person;
}

function members(workspace: Workspace): Person[] {
  return workspace.people.filter((person) => person.teamId === workspace.id);
}

export const directoryMethods: Record<string, Method> = {
  "auth.test": {
    perMinute: 300,
    run: (_args, { id, name, bot, botId }, slack) => ({
      url: `${slack.url}/`,
      team: name,
      team_id: id,
      user: bot.handle,
      user_id: bot.id,
      bot_id: botId,
      is_enterprise_install: false,
    }),
  },
  "users.info": {
    scope: "users:read",
    perMinute: 100,
    run: (args, workspace) => ({ user: describePerson(byId(workspace, args.user), workspace) }),
  },
  "users.list": {
    scope: "users:read",
    perMinute: 20,
    run(args, workspace) {
      const all = members(workspace).map((person) => describePerson(person, workspace));
      return page("members", all, args);
    },
  },
  "users.lookupByEmail": {
    scope: "users:read.email",
    perMinute: 50,
    run(args, workspace) {
      const person = members(workspace).find(({ email }) => email === String(args.email).toLowerCase());
      if (!person || person.deleted) throw new SlackRefusal("users_not_found");
      return { user: describePerson(person, workspace) };
    },
  },
  "usergroups.list": {
    scope: "usergroups:read",
    perMinute: 20,
    run: (args, workspace) => ({
      usergroups: workspace.groups.map(({ members: users, ...group }) => ({
        ...group,
        team_id: workspace.id,
        date_delete: 0,
        ...(String(args.include_users) === "true" && { users }),
      })),
    }),
  },
  "usergroups.users.list": {
    scope: "usergroups:read",
    perMinute: 20,
    run(args, workspace) {
      const group = workspace.groups.find(({ id }) => id === args.usergroup);
      if (!group) throw new SlackRefusal("no_such_subteam");
      return { users: group.members };
    },
  },
  "conversations.info": {
    perMinute: 50,
    run: (args, workspace) => ({ channel: describeChannel(readable(workspace, args.channel), workspace) }),
  },
  "conversations.members": {
    perMinute: 100,
    run: (args, workspace) => page("members", readable(workspace, args.channel).members, args),
  },
  "conversations.list": {
    perMinute: 20,
    run(args, workspace) {
      const types = String(args.types ?? LIST_TYPES.public).split(",");
      const listed = knownToBot(workspace).filter(({ kind }) => types.includes(LIST_TYPES[kind]));
      const all = listed.map(({ id }) => describeChannel(readable(workspace, id), workspace));
      return page("channels", all, args);
    },
  },
  "conversations.open": {
    scope: "im:write",
    perMinute: 50,
    run: (args, workspace) => ({ channel: { id: workspace.dmWith(byId(workspace, args.users)).id } }),
  },
  "files.info": {
    scope: "files:read",
    perMinute: 100,
    run(args, workspace, slack) {
      const file = describeUpload(workspace, String(args.file), slack.url);
      if (!file) throw new SlackRefusal("file_not_found");
      return { file };
    },
  },
};

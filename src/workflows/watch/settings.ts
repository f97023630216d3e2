import type { WatchMode } from "../../../db/schema/watch.js";
import {
  findWatchSettings,
  listWatchedSources,
  replaceWatchedSources,
  saveWatchSettings,
} from "../../../db/watch.js";
import { stopWaitingOutside } from "../../../db/watched-replies.js";
import { InputError } from "../../engine/input-error.js";
import { mustBeAdmin } from "../doc-store/access.js";
import type { Person } from "../ports.js";
import type { WatchDeps } from "./dependencies.js";

export interface WatchChoice {
  channels: string[];
  helpdesks: string[];
  aiReviewer?: string;
}

/** Sets what is watched. Choosing nothing turns it off, and it always starts again in quiet mode. */
export async function chooseWatched(admin: Person, choice: WatchChoice, deps: WatchDeps): Promise<void> {
  mustBeAdmin(admin);
  const { workspace } = admin;
  const { db, directory } = deps;
  for (const id of choice.channels) {
    const { botCanPost, name } = await directory.channel(workspace, id);
    if (botCanPost) continue;
    const channel = name ? `#${name}` : "one of those channels";
    throw new InputError("NOT_ALLOWED", `SureSend is not in ${channel}. Invite it there, then save again.`);
  }
  const reviewer = choice.aiReviewer ? await directory.person(workspace, choice.aiReviewer) : undefined;
  if (reviewer && (reviewer.isOutsider || !reviewer.active)) {
    throw new InputError("NOT_ALLOWED", `${reviewer.name} is not a full member here. Choose someone who is.`);
  }

  const connected = deps.feedsOf(workspace).filter(({ name }) => choice.helpdesks.includes(name));
  const sources = [
    ...choice.channels.map((name) => ({ name, kind: "channel" as const })),
    ...connected.map(({ name }) => ({ name, kind: "helpdesk" as const })),
  ];
  const staysOn = sources.length > 0 && (await listWatchedSources(db, workspace)).length > 0;
  const mode = staysOn ? (await findWatchSettings(db, workspace)).mode : "quiet";
  // Help desks give times in whole seconds.
  const since = new Date(Math.floor(deps.now().getTime() / 1000) * 1000);
  await db.transaction(async (tx) => {
    await saveWatchSettings(tx, { workspace, mode, aiReviewer: reviewer?.id ?? null });
    await replaceWatchedSources(tx, workspace, sources, since);
    await stopWaitingOutside(
      tx,
      workspace,
      sources.map(({ name }) => name),
    );
  });
}

export async function setMode(admin: Person, mode: WatchMode, { db }: WatchDeps): Promise<void> {
  mustBeAdmin(admin);
  await saveWatchSettings(db, { ...(await findWatchSettings(db, admin.workspace)), mode });
}

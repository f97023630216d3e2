import { forgetSource, saveSection, updateSource } from "../../../db/doc-sources.js";
import { knownDocs } from "../../../db/docs.js";
import { updateShelf } from "../../../db/shelves.js";
import { InputError } from "../../engine/input-error.js";
import { type Access, mustBeAdmin } from "./access.js";
import type { Circumstances, Section, Source } from "./circumstances.js";
import { Intake } from "./intake.js";
import { mustBeColleague } from "./manage.js";
import { announceAudience } from "./new-audiences.js";
import type { ShelfParts } from "./parts.js";
import { vanished } from "./store.js";
import { requestSync } from "./syncs.js";

/** Sources are for admins alone. */
export async function circumstancesFor(parts: ShelfParts, { person }: Access): Promise<Circumstances> {
  mustBeAdmin(person);
  return (await parts.catalogue(person.workspace)).circumstances;
}

export async function sourceCalled(parts: ShelfParts, access: Access, name: string): Promise<Source> {
  const source = (await circumstancesFor(parts, access)).sources.find((each) => each.name === name);
  if (!source) throw new InputError("NO_SUCH_SOURCE", "That source is no longer connected.");
  return source;
}

export async function sectionCalled(
  parts: ShelfParts,
  access: Access,
  { source, id }: Pick<Section, "source" | "id">,
): Promise<Section> {
  const { sections } = await circumstancesFor(parts, access);
  const section = sections.find((each) => each.source === source && each.id === id);
  if (!section) throw new InputError("NO_SUCH_SOURCE", "That source is no longer connected.");
  return section;
}

/** Without a name, every source that can be synced. */
export async function syncNow(parts: ShelfParts, access: Access, name?: string): Promise<void> {
  const { workspace, id: by } = access.person;
  for (const source of (await circumstancesFor(parts, access)).sources) {
    if (source.kind !== "synced" || (name && name !== source.name)) continue;
    await requestSync(parts, { workspace, source: source.name, by });
  }
}

export async function setDefaultOwner(
  parts: ShelfParts,
  access: Access,
  name: string,
  owner?: string,
): Promise<void> {
  await sourceCalled(parts, access, name);
  await mustBeColleague(parts, access, owner);
  await updateSource(parts.db, access.person.workspace, name, { defaultOwner: owner ?? null });
}

/** A narrower audience holds at once. Docs that were left out arrive with the sync. */
export async function setSectionAudience(
  parts: ShelfParts,
  access: Access,
  chosen: Omit<Section, "name">,
): Promise<void> {
  const { source, id, name } = await sectionCalled(parts, access, chosen);
  await saveSection(parts.db, {
    workspace: access.person.workspace,
    source,
    id,
    name,
    audience: chosen.audience,
  });
  await announceAudience(parts, access.person.workspace);
  await syncNow(parts, access, source);
}

export async function setAnnouncementChannels(
  parts: ShelfParts,
  { person }: Access,
  ids: string[],
): Promise<void> {
  mustBeAdmin(person);
  for (const id of ids) {
    const { name, botCanPost } = await parts.directory.channel(person.workspace, id);
    if (botCanPost) continue;
    const channel = name ? `#${name}` : "one of these channels";
    throw new InputError(
      "NOT_IN_CHANNEL",
      `SureSend is not in ${channel}. Invite it there, then try again in a minute.`,
    );
  }
  await updateShelf(parts.db, person.workspace, { announcementChannels: ids });
}

/** Takes away the docs of a source that is no longer in the settings. They return if it does. */
export async function dropSource(parts: ShelfParts, access: Access, name: string): Promise<void> {
  if ((await sourceCalled(parts, access, name)).kind !== "dropped") {
    throw new InputError(
      "STILL_CONNECTED",
      "That source is connected, so its docs would come straight back.",
    );
  }
  const { workspace } = access.person;
  const intake = new Intake(parts, { workspace, source: name });
  const known = (await knownDocs(parts.db, workspace, name)).filter((doc) => !doc.gone);
  for (const origin of new Set(known.map((doc) => doc.origin))) await intake.add(vanished(origin));
  await intake.flush();
  await forgetSource(parts.db, workspace, name);
}

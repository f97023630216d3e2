import type { Db } from "../../../db/database.js";
import type { DocRow } from "../../../db/docs.js";
import type { ShelfParts } from "./parts.js";
import { metaOf } from "./standing.js";

export function onNewAudience(
  parts: ShelfParts,
  name: string,
  handler: (workspace: string) => Promise<void>,
): void {
  const job = `docs.audience.${name}`;
  parts.audienceJobs.push(job);
  parts.jobs.work<{ workspace: string }>(job, ({ workspace }) => handler(workspace), { concurrency: 1 });
}

export async function announceAudience(parts: ShelfParts, workspace: string, tx?: Db): Promise<void> {
  for (const job of parts.audienceJobs) await parts.jobs.add(job, { workspace }, { tx });
}

export function hasNewAudience(row: DocRow, before: DocRow | undefined): boolean {
  const who = (one: DocRow): string => JSON.stringify([one.section, metaOf(one).audience]);
  return !!before && who(row) !== who(before);
}

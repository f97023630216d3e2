import { type Db, openDatabase } from "../../db/database.js";
import { JobStore, type NewJob } from "../../db/job-store.js";
import { vaultFor } from "../server/vault.js";
import type { Settings } from "../settings/settings.js";
import { storageOf } from "../settings/storage.js";
import { type Imported, importAll } from "../workflows/transfer.js";

export async function importInto(settings: Settings, lines: AsyncIterable<string>): Promise<Imported> {
  const database = await openDatabase(storageOf(settings.storage));
  const jobs = new JobStore(database, () => {});
  async function addJob(job: NewJob, tx: Db): Promise<void> {
    await jobs.createQueue(job.name, tx);
    await jobs.add(job, tx);
  }
  try {
    // Opening makes pg-boss's tables. Closed again, it does not run its upkeep meanwhile.
    await jobs.open();
    await jobs.close();
    return await importAll(database.db, { vault: vaultFor(settings), addJob }, lines);
  } finally {
    await database.close();
  }
}

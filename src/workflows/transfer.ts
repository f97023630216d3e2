import { z } from "zod";
import type { Db } from "../../db/database.js";
import { type NewJob, unfinishedJobs } from "../../db/job-store.js";
import { migrationsApplied, readAllRows, type TableRow, writeAllRows } from "../../db/transfer.js";
import { upgradeRows } from "../../db/upgrade-rows.js";
import { listWorkspaces } from "../../db/workspaces.js";
import { InputError } from "../engine/input-error.js";
import type { Vault } from "./ports.js";

// An export is JSON Lines: a head, the rows, the unfinished jobs, and a count that shows it is whole.

const Head = z.object({ suresend: z.string(), migrations: z.int().positive(), keyCheck: z.string() });
const ExportLine = z.union([
  z.object({ table: z.string(), json: z.string() }),
  z.object({
    job: z.object({
      name: z.string(),
      data: z.looseObject({}),
      key: z.string().nullish(),
      delaySeconds: z.number(),
    }),
  }),
  z.object({ entries: z.number() }),
]);

export interface Imported {
  rows: number;
  /** False when it was sealed with another key, so that replies waiting for approval cannot be opened. */
  sameKey: boolean;
}

/** Writes the database as it was at one moment, and resolves with the number of entries. */
export function exportAll(
  db: Db,
  { version, vault }: { version: string; vault: Vault },
  write: (line: string) => Promise<void>,
): Promise<number> {
  const put = (entry: object) => write(`${JSON.stringify(entry)}\n`);
  return db.transaction(
    async (tx) => {
      await put({ suresend: version, migrations: await migrationsApplied(tx), keyCheck: vault.seal("") });
      let entries = 0;
      for await (const row of readAllRows(tx)) {
        await put(row);
        entries++;
      }
      const jobs = await unfinishedJobs(tx);
      for (const job of jobs) await put({ job });
      await put({ entries: entries + jobs.length });
      return entries;
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** All of it or nothing. An export from an earlier version is brought up to date on the way. */
export function importAll(
  db: Db,
  { vault, addJob }: { vault: Vault; addJob(job: NewJob, tx: Db): Promise<void> },
  lines: AsyncIterable<string>,
): Promise<Imported> {
  return db.transaction(async (tx) => {
    const imported = { rows: 0, sameKey: true };
    const migrations = await migrationsApplied(tx);

    async function* currentRows(): AsyncGenerator<TableRow> {
      const iterator = lines[Symbol.asyncIterator]();
      const first = await iterator.next();
      if (first.done) throw incomplete();
      const head = readHead(first.value, migrations);
      imported.sameKey = opens(vault, head.keyCheck);
      const rows = rowsIn({ [Symbol.asyncIterator]: () => iterator });
      yield* head.migrations === migrations
        ? rows
        : upgradeRows(rows, head.migrations, (job) => addJob(job, tx));
    }

    async function* rowsIn(body: AsyncIterable<string>): AsyncGenerator<TableRow> {
      let number = 1;
      for await (const line of body) {
        number++;
        const entry = read(ExportLine, line, `Line ${number} of the export is damaged. Export again.`);
        if ("entries" in entry) {
          if (entry.entries === number - 2) return;
        } else if ("job" in entry) {
          await addJob({ ...entry.job, key: entry.job.key ?? undefined }, tx);
        } else {
          imported.rows++;
          yield entry;
        }
      }
      throw incomplete();
    }

    await writeAllRows(tx, currentRows());
    if (!imported.sameKey && (await listWorkspaces(tx)).some((workspace) => workspace.installation)) {
      throw new InputError(
        "WRONG_KEY",
        "The export's Slack tokens were encrypted with another key. Set SURESEND_ENCRYPTION_KEY to the old one, which may be in the old data folder's encryption-key file.",
      );
    }
    return imported;
  });
}

function incomplete(): InputError {
  return new InputError("BAD_EXPORT", "The export is incomplete, so nothing was imported. Export again.");
}

function readHead(line: string, migrations: number): z.infer<typeof Head> {
  const head = read(Head, line.trim(), "This is not a SureSend export. Make one with: suresend export FILE");
  if (head.migrations <= migrations) return head;
  throw new InputError(
    "BAD_EXPORT",
    `This export is from SureSend ${head.suresend}, which is newer than this one. Upgrade, then import it.`,
  );
}

function read<T>(shape: z.ZodType<T>, line: string, advice: string): T {
  try {
    return shape.parse(JSON.parse(line));
  } catch (cause) {
    throw new InputError("BAD_EXPORT", advice, { cause });
  }
}

function opens(vault: Vault, sealed: string): boolean {
  try {
    vault.open(sealed);
    return true;
  } catch {
    return false;
  }
}

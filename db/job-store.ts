import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import PgBoss from "pg-boss";
import { type Database, type Db, rowsOf } from "./database.js";
import { signal } from "./signals.js";

export const JOB_ADDED = "suresend_job";
/** A running job whose process has sent no heartbeat in this time is run again. */
export const SILENCE_SECONDS = 15;

const QUEUE = {
  // With a key, "short" lets only one wait.
  policy: "short",
  expireInSeconds: SILENCE_SECONDS,
  retryLimit: 8,
  retryDelay: 1,
  retryBackoff: true,
} as const;

/** Its one worker runs it again after a crash, so it needs no heartbeat. pg-boss allows no longer expiry. */
const ANSWERED = { expireInHours: 23, retentionDays: 1 };
const ALL = 1000;

export interface StoredJob {
  id: string;
  data: object;
}

export interface NewJob {
  name: string;
  data: object;
  key?: string;
  delaySeconds?: number;
  /** The queue that gets its data once its retries run out. */
  deadLetter?: string;
}

/**
 * pg-boss, on the connections that we already have. Where a method here uses its table directly, it says
 * why no method of pg-boss's serves. package.json pins the minor version for that reason.
 */
export class JobStore {
  private readonly boss: PgBoss;

  constructor(
    private readonly database: Database,
    onError: (error: Error) => void,
  ) {
    const executeSql = async (text: string, values?: unknown[]) => {
      // pg-boss wraps its scripts in BEGIN and COMMIT, which a pool must not be given.
      const script = /^\s*BEGIN;([\s\S]*)COMMIT;\s*$/.exec(text)?.[1];
      if (!script) return runOn(database.db, text, values);
      await database.script(script);
      return { rows: [] };
    };
    this.boss = new PgBoss({
      db: { executeSql },
      maintenanceIntervalSeconds: 3,
      // At its default of 30, a whole minute can pass unseen. Each look holds up the process for some 20 ms.
      cronMonitorIntervalSeconds: 20,
      archiveCompletedAfterSeconds: 3600,
    });
    this.boss.on("error", onError);
  }

  /** One replica at a time, since two that make queues at once deadlock. */
  async open(queues: string[] = []): Promise<void> {
    let turn = await this.database.lease("queues");
    for (; !turn; turn = await this.database.lease("queues")) await sleep(200);
    try {
      await this.boss.start();
      const made = new Set((await this.boss.getQueues()).map(({ name }) => name));
      for (const name of queues) if (!made.has(name)) await this.createQueue(name);
    } finally {
      await turn.release();
    }
  }

  async close(): Promise<void> {
    await this.boss.stop({ graceful: false });
  }

  async createQueue(name: string, db: Db = this.database.db): Promise<void> {
    // As SQL, since pg-boss's own method cannot join a transaction.
    await runOn(db, "select pgboss.create_queue($1, $2)", [name, QUEUE]);
  }

  schedule(name: string, cron: string): Promise<void> {
    return this.boss.schedule(name, cron);
  }

  async add({ name, data, key, delaySeconds, deadLetter }: NewJob, db: Db = this.database.db): Promise<void> {
    const adding = this.boss.send(name, data, {
      singletonKey: key ?? randomUUID(),
      ...(deadLetter && { deadLetter }),
      // PGlite's clock is coarse, and a job is due only once its time has passed.
      startAfter: `${delaySeconds || -1} seconds`,
      db: { executeSql: (text, values) => runOn(db, text, values) },
    });
    // A transaction's signal goes out at its commit, so there it need not wait for the job.
    if (db === this.database.db) await adding;
    await Promise.all([adding, delaySeconds ? undefined : signal(db, JOB_ADDED, name)]);
  }

  /** Adds a job whose sender will `collectAnswer`, and resolves with its id. */
  async addAnswered(name: string, data: object): Promise<string> {
    const id = randomUUID();
    await this.boss.send(name, data, { ...ANSWERED, id, singletonKey: id, startAfter: "-1 seconds" });
    return id;
  }

  /** Oldest first. It reads the table since `fetch` leaves out those that an earlier worker began. */
  async takeUnanswered(name: string, workspace: string): Promise<StoredJob[]> {
    await this.take(name, ALL);
    return rowsOf(
      await this.database.db.execute(sql`
        select id, data from pgboss.job
        where name = ${name} and state = 'active' and data->>'workspace' = ${workspace} order by created_on`),
    );
  }

  async answer(name: string, id: string, answer: object): Promise<void> {
    await this.boss.complete(name, id, answer);
  }

  /** Undefined until there is one. It can be collected once. */
  async collectAnswer(name: string, id: string): Promise<object | undefined> {
    const job = await this.boss.getJobById(name, id, { includeArchive: false });
    if (job?.state !== "completed") return undefined;
    await this.finish(name, id);
    return job.output;
  }

  /** False once it has begun. pg-boss's `cancel` and `deleteJob` would also take a job that is running. */
  async withdraw(name: string, id: string): Promise<boolean> {
    const deleted = await this.database.db.execute(
      sql`delete from pgboss.job where name = ${name} and id = ${id} and state = 'created' returning id`,
    );
    return rowsOf(deleted).length > 0;
  }

  take(name: string, most: number): Promise<StoredJob[]> {
    return this.boss.fetch<object>(name, { batchSize: most });
  }

  async finish(name: string, id: string): Promise<void> {
    await this.boss.deleteJob(name, id);
  }

  /** It is tried again later, until its retries run out. */
  async fail(name: string, id: string, why: object): Promise<void> {
    await this.boss.fail(name, id, why);
  }

  /** Fails it for good, which pg-boss has no method for. */
  async giveUp(name: string, id: string, why: object): Promise<void> {
    await this.database.db.execute(
      sql`update pgboss.job set retry_limit = 0 where name = ${name} and id = ${id}`,
    );
    await this.fail(name, id, why);
  }

  /** pg-boss 10 has no heartbeat. Moving the start forward is one, so a long job can have a short expiry. */
  async heartbeat(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    await this.database.db.execute(
      sql`update pgboss.job set started_on = now() where state = 'active' and id in ${ids}`,
    );
  }

  /** For when no other process can be running them. pg-boss's `fail` would delay them, or end their last try. */
  async takeBackAll(): Promise<void> {
    await this.database.db.execute(sql`update pgboss.job set state = 'retry' where state = 'active'`);
  }

  /** How many jobs are due, by queue. pg-boss's `getQueueSize` counts delayed jobs too. */
  async due(): Promise<{ name: string; count: number }[]> {
    return rowsOf(
      await this.database.db.execute(sql`
        select name, count(*)::int as count from pgboss.job
        where state < 'active' and start_after < now() group by name`),
    );
  }
}

/** Jobs that have not ended, as they could be added again. pg-boss cannot list jobs without taking them. */
export async function unfinishedJobs(db: Db): Promise<NewJob[]> {
  const [queue] = rowsOf<{ made: boolean }>(
    await db.execute(sql`select to_regclass('pgboss.job') is not null as made`),
  );
  if (!queue?.made) return [];
  return rowsOf(
    await db.execute(sql`
      select name, data, singleton_key as key,
        greatest(0, extract(epoch from start_after - now()))::int as "delaySeconds"
      from pgboss.job where state <= 'active' and data is not null and name !~ '^__pgboss' order by created_on`),
  );
}

async function runOn(db: Db, text: string, values: unknown[] = []): Promise<{ rows: object[] }> {
  const params = values.map((value) =>
    value && typeof value === "object" && !Array.isArray(value) ? JSON.stringify(value) : (value ?? null),
  );
  // Drizzle has no public way to run SQL with numbered parameters in its transaction. Rebuilt with `sql`, each use
  // of a number becomes a parameter of its own, and PostgreSQL then rejects pg-boss's insert.
  const query = db._.session.prepareQuery({ sql: text, params }, undefined, undefined, false);
  // pg-boss reads the driver's own message, which Drizzle wraps.
  const result = await query.execute().catch((error: Error) => Promise.reject(error.cause ?? error));
  return { rows: rowsOf(result) };
}

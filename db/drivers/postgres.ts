import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres from "postgres";
import { packaged } from "../package-root.js";
import type { Database, Lease } from "./driver.js";
import { cannotConnect } from "./postgres-advice.js";

// An agent is waiting, so a dead server must show as an error soon.
const OPTIONS = { connect_timeout: 5, backoff: () => 0.25, onnotice: () => {} };
// Advisory locks belong to a connection, so theirs is never pooled or recycled.
const ONE_CONNECTION = { ...OPTIONS, max: 1, max_lifetime: null };

export async function openPostgres(url: string): Promise<Database> {
  await migrateInTurn(url);
  const client = postgres(url, { ...OPTIONS, max: 10, query_timeout: 60 });
  return {
    kind: "postgres",
    db: drizzle(preparing(client)),
    script: async (text) => void (await client.unsafe(text)),
    listen: async (channel, heard) => void (await client.listen(channel, heard)),
    lease: (name) => takeLease(url, name),
    close: () => client.end({ timeout: 5 }),
  };
}

/** Drizzle leaves its queries unprepared, which costs each a second round trip. */
function preparing(client: postgres.Sql): postgres.Sql {
  const { unsafe, begin } = client;
  return Object.assign(client, {
    unsafe: (text: string, params?: []) => unsafe(text, params ?? [], { prepare: true }),
    begin: (work: (tx: postgres.Sql) => unknown) => begin((tx) => work(preparing(tx as never))),
  });
}

/** Replicas may start at once: one migrates while the others wait. */
async function migrateInTurn(url: string): Promise<void> {
  const client = firstClient(url);
  try {
    await client`select pg_advisory_lock(hashtext('suresend.migrate'))`.catch((cause) => {
      throw cannotConnect(cause);
    });
    await migrate(drizzle(client), { migrationsFolder: packaged("migrations") });
  } finally {
    await client.end({ timeout: 5 });
  }
}

/** Making a client parses the address and reads the certificates that it names. */
function firstClient(url: string): postgres.Sql {
  try {
    return postgres(url, ONE_CONNECTION);
  } catch (cause) {
    throw cannotConnect(cause as Error);
  }
}

async function takeLease(url: string, name: string): Promise<Lease | undefined> {
  // A leader that is cut off from the database must find out soon.
  const client = postgres(url, { ...ONE_CONNECTION, query_timeout: 10 });
  const release = () => client.end({ timeout: 1 });
  // Asking again succeeds for the holder, and takes a free lock back after a reconnection.
  const held = () =>
    client`select pg_try_advisory_lock(hashtext(${`suresend.${name}`})) as held`.then(
      ([row]) => row?.held === true,
      () => false,
    );
  if (await held()) return { held, release };
  await release();
  return undefined;
}

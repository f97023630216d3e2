import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { type Database, openDatabase, rowsOf } from "../../db/database.js";
import { lockFolder } from "../../db/drivers/folder-lock.js";
import { JobStore } from "../../db/job-store.js";
import { openForCommand } from "../../db/open-for-command.js";
import { listTables } from "../../db/tables.js";
import { findWorkspace, saveWorkspace } from "../../db/workspaces.js";
import { lead } from "../../src/jobs/leader.js";
import { createLog } from "../../src/server/log.js";
import { createServerDatabase } from "../support/database.js";
import { freePort } from "../support/postgres-cluster.js";

const root = await mkdtemp(join(tmpdir(), "suresend-test-"));
afterAll(() => rm(root, { recursive: true }));

describe("the data folder's lock", () => {
  it.each([
    ["a short path", join(root, "short")],
    ["a path too long for a socket", join(root, "long".repeat(40))],
  ])("goes to one of many at %s, and is free once released", async (_, folder) => {
    // What a killed process leaves behind.
    await mkdir(folder);
    await writeFile(join(folder, "lock.sock"), "");
    const tries = await Promise.allSettled([1, 2, 3, 4].map(() => lockFolder(folder)));
    const won = tries.filter((it) => it.status === "fulfilled");
    expect(tries.filter((it) => it.status === "rejected").map((it) => it.reason.code)).toEqual(
      Array(3).fill("DATA_IN_USE"),
    );
    expect(existsSync(join(folder, "lock.sock"))).toBe(true);
    await won[0].value.release();
    await (await lockFolder(folder)).release();
  });

  it("names the setting when the folder cannot be made", async () => {
    await writeFile(join(root, "file"), "");
    await expect(lockFolder(join(root, "file"))).rejects.toThrow("SURESEND_DATA");
  });
});

describe("the embedded database", () => {
  const storage = { folder: join(root, "data") };
  let server: Database;
  beforeAll(async () => {
    // What a first start leaves when it is cut short.
    await mkdir(join(storage.folder, "database"), { recursive: true });
    for (const file of ["database.unfinished", "database/PG_VERSION"])
      await writeFile(join(storage.folder, file), "");
    server = await openDatabase(storage);
  });
  afterAll(() => server.close());

  it("refuses a second process", () => expect(openDatabase(storage)).rejects.toThrow("Another SureSend"));

  it("has a workspace in every table", async () => {
    const all = await server.db.execute(sql`select tablename from pg_tables where schemaname = 'public'`);
    const names = rowsOf<{ tablename: string }>(all).map((row) => row.tablename);
    expect((await listTables(server.db)).sort()).toEqual(names.sort());
  });

  it("serves a command's queries and transactions", async () => {
    const command = await openForCommand(storage);
    const row = { workspace: "T1", name: "é".repeat(200_000), installation: null, installedAt: new Date(5) };
    await command.db.transaction((tx) => saveWorkspace(tx, row));
    const failing = command.db.transaction(async (tx) => {
      await saveWorkspace(tx, { workspace: "T2", name: "Rolled back" });
      await tx.execute(sql`select 1 / 0`);
    });
    await expect(failing).rejects.toMatchObject({ cause: { code: "22012" } });
    expect(await Promise.all(["T1", "T2"].map((id) => findWorkspace(command.db, id)))).toEqual([
      row,
      undefined,
    ]);
    await command.close();
    expect(await findWorkspace(server.db, "T1")).toEqual(row);
  });

  it("rolls back for a command that goes away", async () => {
    const command = await openForCommand(storage);
    const cutOff = command.db.transaction(async (tx) => {
      await saveWorkspace(tx, { workspace: "T3", name: "Half done" });
      await command.close();
    });
    await expect(cutOff).rejects.toThrow();
    expect(await findWorkspace(server.db, "T3")).toBeUndefined();
  });
});

it("serves commands that run at once with no server", async () => {
  const folder = join(root, "data");
  const names = await Promise.all(
    [1, 2, 3].map(async () => {
      const command = await openForCommand({ folder });
      return (await findWorkspace(command.db, "T1").finally(command.close))?.workspace;
    }),
  );
  expect(names).toEqual(["T1", "T1", "T1"]);
});

it("names DATABASE_URL, without its password, when the server is not there", async () => {
  const error = await openDatabase({ url: `postgres://me:hunter2@127.0.0.1:${await freePort()}/db` }).catch(
    (it) => it,
  );
  expect(error.message).toContain("DATABASE_URL");
  expect(error.message).not.toContain("hunter2");
});

describe.runIf(process.env.TEST_DATABASE_URL)("replicas on PostgreSQL", () => {
  it("start at once on an empty database, and one leads at a time", async () => {
    const { url, drop } = (await createServerDatabase()) ?? expect.unreachable();
    const replicas = await Promise.all([1, 2, 3].map(() => openDatabase({ url })));
    const queues = replicas.map((replica) => new JobStore(replica, () => {}));
    await Promise.all(queues.map((queue) => queue.open([..."abcdefgh"]).then(() => queue.close())));
    const leaders = new Set<number>();
    const stops = await Promise.all(
      replicas.map((replica, n) => {
        const start = async () => {
          leaders.add(n);
          return () => void leaders.delete(n);
        };
        return lead(replica, { name: "folder", start, isWanted: () => true }, createLog("silent"));
      }),
    );
    expect(leaders.size).toBe(1);
    const [first] = leaders;
    await stops[first]();
    await vi.waitFor(() => expect(leaders.size).toBe(1), { timeout: 30_000 });
    expect(leaders.has(first)).toBe(false);
    await Promise.all(stops.map((stop) => stop()));
    await Promise.all(replicas.map((replica) => replica.close()));
    await drop();
  });
});

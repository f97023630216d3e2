import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const DEBIAN = "/usr/lib/postgresql";

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort().reverse() : [];
  const places = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.map((it) => join(DEBIAN, it, "bin")),
  ];
  const found = places.find((place) => existsSync(join(place, "initdb")));
  if (!found)
    throw new Error("This needs PostgreSQL's server programs. Install them, and put initdb on the PATH.");
  return found;
}

/** PostgreSQL refuses to run as root. */
async function findOwner() {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string) => Number((await run("id", [flag, "nobody"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

/** A PostgreSQL server of our own, on loopback and in a temporary folder. */
export async function startCluster() {
  const programs = findPrograms();
  const owner = await findOwner();
  const folder = await mkdtemp(join(tmpdir(), "suresend-postgres-"));
  if (owner) await chown(folder, owner.uid, owner.gid);
  const call = (program: string, ...args: string[]) =>
    run(join(programs, program), ["-D", join(folder, "data"), ...args], { ...owner, cwd: folder });

  const port = await freePort();
  const options = `-p ${port} -k '' -c listen_addresses=127.0.0.1 -c max_connections=200`;
  const start = () => call("pg_ctl", "start", "-w", "-l", join(folder, "log"), "-o", options);
  /** As a crash would: no checkpoint, and every connection cut. */
  const crash = () => call("pg_ctl", "stop", "-w", "-m", "immediate");
  await call("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  await start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start,
    crash,
    remove: () => crash().finally(() => rm(folder, { recursive: true, force: true })),
  };
}

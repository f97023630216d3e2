import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm, rmdir, stat, symlink } from "node:fs/promises";
import { connect, createServer, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../src/engine/input-error.js";

const SOCKET = "lock.sock";
const LONGEST_SOCKET_PATH = 100;
const ABANDONED_TURN_MS = 10_000;

export interface FolderLock {
  /** Other processes connect here, since they cannot open the folder themselves. */
  server: Server;
  closeConnections(): void;
  release(): Promise<void>;
}

/**
 * Two processes on one PGlite folder silently lose rows. A listening socket is the lock,
 * because it ends with its process and needs no timer to stay alive.
 */
export async function lockFolder(folder: string): Promise<FolderLock> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((cause) => {
    throw unusable(folder, cause);
  });
  const server = createServer();
  const connections = new Set<Socket>();
  server.on("connection", (socket) => {
    connections.add(socket);
    socket.on("error", () => {}).on("close", () => connections.delete(socket));
  });
  await inTurn(folder, async () => {
    const holder = await reachHolder(folder);
    if (holder) {
      holder.destroy();
      throw new InputError(
        "DATA_IN_USE",
        `Another SureSend is using ${folder}. Stop it or choose another SURESEND_DATA. To run several at once, set DATABASE_URL.`,
      );
    }
    await rm(join(folder, SOCKET), { force: true });
    await atSocket(folder, (path) => once(server.listen(path), "listening")).catch((cause) => {
      throw unusable(folder, cause);
    });
  });
  function closeConnections(): void {
    for (const socket of connections) socket.destroy();
  }
  return {
    server,
    closeConnections,
    async release() {
      closeConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** A connection to the process that holds the folder, if one does. */
export async function reachHolder(folder: string): Promise<Socket | undefined> {
  try {
    return await atSocket(folder, async (path) => {
      const socket = connect(path);
      await once(socket, "connect");
      return socket;
    });
  } catch (error) {
    const cause = error as NodeJS.ErrnoException;
    if (cause.code === "ENOENT" || cause.code === "ECONNREFUSED") return undefined;
    // The holder let go while we were connecting, and another may have taken its place.
    if (cause.code === "ECONNRESET") return sleep(10).then(() => reachHolder(folder));
    throw unusable(folder, cause);
  }
}

/** Two processes that both find a dead socket must not each replace it. */
async function inTurn(folder: string, work: () => Promise<void>): Promise<void> {
  const turn = join(folder, "lock.turn");
  for (;;) {
    const refusal = await mkdir(turn).catch((error: NodeJS.ErrnoException) => error);
    if (!refusal) return work().finally(() => rmdir(turn));
    if (refusal.code !== "EEXIST") throw unusable(folder, refusal);
    const taken = await stat(turn).catch(() => undefined);
    if (taken && Date.now() - taken.mtimeMs > ABANDONED_TURN_MS) await rmdir(turn).catch(() => {});
    await sleep(50);
  }
}

async function atSocket<T>(folder: string, use: (path: string) => Promise<T>): Promise<T> {
  const real = await realpath(folder);
  if (process.platform === "win32") {
    return use(`\\\\.\\pipe\\suresend-${createHash("sha256").update(real).digest("hex")}`);
  }
  const path = join(real, SOCKET);
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) return use(path);
  // A longer path is silently cut short, so reach the folder through a short link.
  const shortcut = await mkdtemp(join(tmpdir(), "suresend-"));
  try {
    await symlink(real, join(shortcut, "data"));
    return await use(join(shortcut, "data", SOCKET));
  } finally {
    await rm(shortcut, { recursive: true });
  }
}

function unusable(folder: string, cause: NodeJS.ErrnoException): InputError {
  return new InputError(
    "DATA_UNUSABLE",
    `Cannot keep data in ${folder} (${cause.code}). Set SURESEND_DATA to a local folder that you can write to.`,
    { cause },
  );
}

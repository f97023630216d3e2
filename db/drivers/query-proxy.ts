import type { Socket } from "node:net";
import { deserialize, serialize } from "node:v8";
import type { PGlite, QueryOptions, Transaction } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import type { Db } from "./driver.js";

// Only one process may open a PGlite folder. A command that is run beside the server
// therefore sends its queries over the lock's socket, and the server runs them.

type Request =
  | { text: string; params: unknown[]; rowMode: QueryOptions["rowMode"]; unparsed: string[] }
  | "begin"
  | "commit"
  | "rollback";

type QueryResponse = { result?: unknown; error?: { message: string; code?: string } };

/** The server's side. A command that goes away in a transaction has it rolled back. */
export async function serveQueries(client: PGlite, socket: Socket): Promise<void> {
  const requests = framesOf<Request>(socket);
  const next = async () => (await requests.next()).value;

  async function answer(work: Promise<unknown>): Promise<void> {
    const reply: QueryResponse = await work.then(
      (result) => ({ result }),
      ({ message, code }) => ({ error: { message, code } }),
    );
    send(socket, reply);
  }

  async function transact(tx: Transaction): Promise<void> {
    send(socket, {});
    let request = await next();
    for (; typeof request === "object"; request = await next()) await answer(query(tx, request));
    if (request !== "commit") await tx.rollback();
  }

  for (let request = await next(); request; request = await next()) {
    await answer(typeof request === "object" ? query(client, request) : client.transaction(transact));
  }
}

/** The command's side. */
export function proxyQueries(socket: Socket): Db {
  const replies = framesOf<QueryResponse>(socket);
  async function ask(request: Request): Promise<unknown> {
    send(socket, request);
    const { value: reply } = await replies.next();
    if (!reply) throw new Error("The running SureSend stopped before it answered.");
    if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
    return reply.result;
  }
  const query = (text: string, params: unknown[], { rowMode, parsers }: QueryOptions) =>
    ask({ text, params, rowMode, unparsed: Object.keys(parsers ?? {}) });

  // As in PGlite itself, other queries wait while a transaction is open.
  let turn: Promise<unknown> = Promise.resolve();
  function inTurn(work: () => Promise<unknown>): Promise<unknown> {
    turn = turn.then(work, work);
    return turn;
  }

  const client = {
    query: (...args: Parameters<typeof query>) => inTurn(() => query(...args)),
    transaction: (work: (tx: object) => Promise<unknown>) =>
      inTurn(async () => {
        await ask("begin");
        const result = await work({ query }).catch(async (error) => {
          await ask("rollback");
          throw error;
        });
        await ask("commit");
        return result;
      }),
  };
  // Drizzle calls nothing else.
  return drizzle({ client: client as unknown as PGlite });
}

function query(client: PGlite | Transaction, request: Extract<Request, object>): Promise<unknown> {
  const parsers = Object.fromEntries(request.unparsed.map((type) => [type, (value: string) => value]));
  return client.query(request.text, request.params, { rowMode: request.rowMode, parsers });
}

function send(socket: Socket, message: Request | QueryResponse): void {
  const body = serialize(message);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(body.length);
  socket.write(Buffer.concat([length, body]));
}

async function* framesOf<Message>(socket: Socket): AsyncGenerator<Message, undefined> {
  let chunks: Buffer[] = [];
  let size = 0;
  let needed = 4;
  for await (const chunk of socket) {
    chunks.push(chunk);
    size += chunk.length;
    while (size >= needed) {
      const bytes = Buffer.concat(chunks);
      needed = 4 + bytes.readUInt32BE();
      chunks = [bytes];
      if (size < needed) break;
      yield deserialize(bytes.subarray(4, needed));
      chunks = [bytes.subarray(needed)];
      size -= needed;
      needed = 4;
    }
  }
}

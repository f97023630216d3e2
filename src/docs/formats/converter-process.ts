import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Conversion } from "./convert.js";
import { type Converted, cannotRead } from "./converted.js";
import type { ChildAnswer } from "./converter-child.js";

const DEADLINE_MS = 120_000;
/** Starting it takes far longer than most files do, and they tend to come in runs. */
const IDLE_MS = 60_000;
const HEAP_MB = 1024;

let child: ChildProcess | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

/**
 * Converts in a process of its own, one file at a time, so that a file which is slow, huge or
 * hostile can neither stall the bot nor see its settings.
 */
export function convertApart({ format, bytes }: Conversion): Promise<Converted> {
  // A copy, since a view would be sent with all of the buffer behind it.
  const converted = queue.then(() => ask({ format, bytes: new Uint8Array(bytes) }));
  queue = converted.catch(() => {});
  return converted;
}

function start(): ChildProcess {
  const ending = extname(fileURLToPath(import.meta.url));
  const loader =
    ending === ".ts" ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href] : [];
  const started = fork(new URL(`./converter-child${ending}`, import.meta.url), {
    execArgv: [`--max-old-space-size=${HEAP_MB}`, ...loader],
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
  });
  started.on("error", () => stop(started)).on("exit", () => stop(started));
  // Only the deadline of a running conversion keeps the program alive.
  started.unref();
  started.channel?.unref();
  return started;
}

function stop(running: ChildProcess): void {
  if (child === running) child = undefined;
  running.kill("SIGKILL");
}

function ask(conversion: Conversion): Promise<Converted> {
  clearTimeout(idle);
  child ??= start();
  const running = child;
  return new Promise((resolve, reject) => {
    const deadline = setTimeout(() => stop(running), DEADLINE_MS);
    const settle = (answer: ChildAnswer | Error): void => {
      clearTimeout(deadline);
      running.off("message", settle).off("error", settle).off("exit", died);
      idle = setTimeout(() => stop(running), IDLE_MS).unref();
      if (answer instanceof Error) reject(answer);
      else if ("cause" in answer) reject(cannotRead(answer.cause));
      else resolve(answer.converted);
    };
    const died = (): void =>
      settle({ cause: "Reading it took too much time or memory. Split it, or save it as Markdown." });
    running.on("message", settle).on("error", settle).on("exit", died);
    // A send that fails means that the process has died, which its exit reports.
    running.send(conversion, () => {});
  });
}

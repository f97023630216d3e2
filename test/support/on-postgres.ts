// Runs tests on a real PostgreSQL: those named, or else every one that uses a database.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startCluster } from "./postgres-cluster.js";

const named = process.argv.slice(2);
const args = named.length > 0 ? ["run", ...named] : ["related", "--run", "test/support/database.ts"];
const cluster = await startCluster();
// Ctrl+C reaches the tests, and the server is removed once they have ended.
process.on("SIGINT", () => {});
try {
  const env = { ...process.env, TEST_DATABASE_URL: cluster.url };
  const [code] = await once(spawn("npx", ["vitest", ...args], { env, stdio: "inherit" }), "exit");
  process.exitCode = code ?? 1;
} finally {
  await cluster.remove();
}

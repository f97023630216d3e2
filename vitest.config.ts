import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/run-folder.ts",
    // A worker loads the app and PGlite once for all its files, so a file must stop what it starts.
    isolate: false,
    // The default keeps a core free, which on two cores leaves one worker. A third costs as much as it gains.
    maxWorkers: availableParallelism(),
    // V8 optimises only PGlite's busiest code, and collects garbage less often.
    execArgv: ["--wasm-tiering-budget=100000000", "--max-semi-space-size=64"],
    // Tests of faults make the app log errors. Only a failed test shows them.
    silent: "passed-only",
    slowTestThreshold: 10_000,
    // Generous, because an end-to-end file may have to make a database.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Generous, because each end-to-end file starts a database of its own.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});

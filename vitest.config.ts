import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/test/**/*.test.ts", "tests/**/*.test.ts"],
    globalSetup: "packages/testkit/src/postgres/global-setup.ts",
    // Most tests wait on other processes, so more run at once than there are cores.
    maxWorkers: 4,
    testTimeout: 90_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});

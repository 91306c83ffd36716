import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Each browser already uses every core for the engine.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    projects: [
      { extends: true, test: { name: "page", include: ["tests/page/*.test.ts"] } },
      { extends: true, test: { name: "scripts", include: ["tests/scripts/*.test.ts"] } },
      { extends: true, test: { name: "peers", include: ["tests/peers/*.test.ts"] } },
      { extends: true, test: { name: "browser", include: ["tests/browser/*.test.ts"] } },
      {
        extends: true,
        // Those of the browser's tests that go through every view, and need no threads.
        test: {
          name: "journeys",
          include: ["tests/browser/{alternatives,clinical,survey}.test.ts"],
        },
      },
    ],
  },
});

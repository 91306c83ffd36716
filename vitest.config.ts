import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // A browser waits about as long as it works, and its engine has two threads of its own.
    maxWorkers: 2,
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

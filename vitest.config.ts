import { defineConfig } from "vitest/config";

const SLOW = "{src,test}/**/*.slow.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "slow" ? [SLOW] : ["{src,test}/**/*.test.ts"],
    exclude: mode === "slow" ? [] : [SLOW],
    setupFiles: ["test/support/setup.ts"],
    // A guard against hangs, not a measure of speed: that belongs in bench/.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
}));

import { defineConfig } from "vitest/config";

const slow = process.env.PAGELOOM_SLOW_TESTS === "1";

export default defineConfig({
  test: {
    include: slow ? ["{src,test}/**/*.slow.test.ts"] : ["{src,test}/**/*.test.ts"],
    exclude: slow ? [] : ["**/*.slow.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // A guard against hangs, not a measure of speed: that belongs in bench/.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});

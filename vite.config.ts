import { defineConfig } from "vitest/config";
import { emptyOutput } from "./build/empty-output.ts";
import { precompiled } from "./build/precompiled.ts";
import { schemaValidator } from "./build/schema-validator.ts";

const BROWSER_TESTS = "test/**/*.browser.test.ts";

export default defineConfig({
  plugins: [schemaValidator(), emptyOutput({ except: "playground" }), precompiled()],
  cacheDir: ".cache/command",
  // Bundled, because Chevrotain alone takes half a second to import file by file. Tinypool starts its own files by path.
  ssr: { noExternal: process.env.VITEST ? [] : true, external: ["tinypool"] },
  build: {
    ssr: true,
    target: "node20",
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    rolldownOptions: {
      input: {
        houserules: "cli/main.ts",
        library: "cli/library.ts",
        worker: "cli/worker.ts",
        "bot-thread": "cli/host/bot-thread.ts",
      },
      // V8 folds a `const` at the top of a module into optimised code, but reads a `var` afresh every time.
      output: { topLevelVar: false },
    },
  },
  test: {
    globalSetup: "test/support/build.ts",
    maxWorkers: "100%",
    projects: [
      {
        plugins: [schemaValidator()],
        cacheDir: ".cache/tests",
        test: { name: "node", include: ["test/**/*.test.ts"], exclude: [BROWSER_TESTS], testTimeout: 120_000 },
      },
      {
        plugins: [schemaValidator()],
        cacheDir: ".cache/tests",
        test: {
          name: "browser",
          include: [BROWSER_TESTS],
          globalSetup: "test/support/build-site.ts",
          testTimeout: 180_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
  },
});

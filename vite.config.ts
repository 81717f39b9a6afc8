import { resolve } from "node:path";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { emptyOutput } from "./build/empty-output.ts";
import { iconShapes } from "./build/icon-shapes.ts";
import { lazyImport } from "./build/lazy-import.ts";
import { libraryTypes } from "./build/library-types.ts";
import { schemaValidator } from "./build/schema-validator.ts";
import { TEST_CACHE } from "./test/support/build.ts";

/** These take a while to start, and a game with no workbook should not wait for them. */
const FOR_WORKBOOKS = [
  lazyImport("numfmt", ["format", "isDateFormat", "isPercentFormat", "isValidFormat"]),
  lazyImport("fflate/browser", ["Unzip", "UnzipInflate"]),
];
const BROWSER_TESTS = "test/**/*.browser.test.ts";
const PACKAGE_TESTS = "test/package/*.test.ts";
/** Those that replace a module or the clock. */
const MOCKING_TESTS = [
  "test/cli/commands/new.test.ts",
  "test/cli/servers/host/game-loop.test.ts",
  "test/playground/workers/{worker-client,game-thread}.test.ts",
];

function project(test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration {
  // Node would otherwise keep its cache in the temporary folders that tests give the command, and then look into.
  const env = { NODE_COMPILE_CACHE: resolve(".cache/node"), HOUSERULES_CACHE: TEST_CACHE };
  return {
    plugins: [schemaValidator(), iconShapes()],
    cacheDir: ".cache/tests",
    test: { testTimeout: 120_000, env, ...test },
  };
}

export default defineConfig({
  plugins: [schemaValidator(), iconShapes(), emptyOutput({ except: "playground" }), libraryTypes(), ...FOR_WORKBOOKS],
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
        library: "library/index.ts",
        worker: "cli/threads/worker.ts",
        "bot-thread": "cli/servers/host/bot-thread.ts",
      },
      // V8 folds a `const` at the top of a module into optimised code, but reads a `var` afresh every time.
      output: { topLevelVar: false },
    },
  },
  test: {
    globalSetup: "test/support/build.ts",
    reporters: ["default", "./test/support/skip-reporter.ts"],
    // Many tests wait for a browser or a command, so one worker for each core would leave the cores idle.
    maxWorkers: "150%",
    projects: [
      // These share their modules, which saves loading the language a hundred times.
      project({
        name: "node",
        include: ["test/**/*.test.ts"],
        exclude: [BROWSER_TESTS, PACKAGE_TESTS, ...MOCKING_TESTS],
        isolate: false,
      }),
      project({ name: "mocking", include: MOCKING_TESTS }),
      project({ name: "package", include: [PACKAGE_TESTS] }),
      project({
        name: "browser",
        include: [BROWSER_TESTS],
        testTimeout: 180_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 60_000 } },
      }),
    ],
  },
});

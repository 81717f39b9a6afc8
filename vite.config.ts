import { defineConfig } from "vitest/config";
import { schemaValidator } from "./build/schema-validator.ts";

export default defineConfig({
  plugins: [schemaValidator()],
  // Bundled, because Chevrotain alone takes half a second to import file by file. Tinypool starts its own files by path.
  ssr: { noExternal: process.env.VITEST ? [] : true, external: ["tinypool"] },
  build: {
    ssr: true,
    target: "node20",
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    rolldownOptions: { input: { houserules: "cli/main.ts", library: "cli/library.ts", worker: "cli/worker.ts" } },
  },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    maxWorkers: "100%",
    testTimeout: 120_000,
  },
});

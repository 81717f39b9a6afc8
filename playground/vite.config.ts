import { defineConfig } from "vite";
import { contentPolicy } from "../build/content-policy.ts";
import { iconShapes } from "../build/icon-shapes.ts";
import { manual } from "../build/manual.ts";
import { schemaValidator } from "../build/schema-validator.ts";

/** The playground, its manual, and the table that `houserules host` sends to phones. */
const PAGES = ["index.html", "manual.html", "phone.html"];
/** On a busy machine this would warn about every build. */
const QUIET = { checks: { bundlerTimings: false } };
/** V8 folds a `const` at the top of a module into optimised code, but reads a `var` afresh every time. */
const KEEP_CONST = { topLevelVar: false };

export default defineConfig({
  base: "./",
  cacheDir: "../.cache/playground",
  plugins: [schemaValidator(), iconShapes(), contentPolicy(), manual(`${import.meta.dirname}/..`)],
  worker: {
    format: "es",
    plugins: () => [schemaValidator(), iconShapes()],
    rolldownOptions: { ...QUIET, output: KEEP_CONST },
  },
  // Only workers import these, and the development server would reload the page on finding them late.
  optimizeDeps: { include: ["chevrotain", "yaml", "fastest-levenshtein"] },
  server: { host: "127.0.0.1" },
  build: {
    outDir: "../dist/playground",
    emptyOutDir: true,
    target: "es2023",
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    reportCompressedSize: false,
    rolldownOptions: { ...QUIET, input: PAGES.map((page) => `${import.meta.dirname}/${page}`) },
    // Monaco is one large chunk, which is loaded only when the editor is first shown.
    chunkSizeWarningLimit: 5000,
  },
});

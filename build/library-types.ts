import { readFileSync } from "node:fs";
import { type Plugin, transformWithOxc } from "vite";

const TYPES = { "library.d.ts": "library/index.ts", "shapes.d.ts": "library/shapes.ts" };

/** Writes the library's types beside it. They are two files that refer to nothing else, so no more need be shipped. */
export function libraryTypes(): Plugin {
  return {
    name: "library-types",
    apply: "build",
    async generateBundle(_, bundle) {
      if (!("library.js" in bundle)) return;
      for (const [fileName, path] of Object.entries(TYPES)) {
        const options = { typescript: { declaration: {} } };
        const { declaration } = await transformWithOxc(readFileSync(path, "utf8"), path, options);
        if (!declaration) this.error(`${path} gave no types`);
        this.emitFile({ type: "asset", fileName, source: declaration.replaceAll('.ts"', '.js"') });
      }
    },
  };
}

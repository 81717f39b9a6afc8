import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import standaloneCode from "ajv/dist/standalone/index.js";
import type { Plugin } from "vite";

const SUFFIX = "?validator";
const PREFIX = "\0validator:";

/**
 * Turns `import validate from "./x.schema.json?validator"` into Ajv's standalone code.
 * Compiling a schema takes Ajv about a second, which no command should pay at start-up.
 */
export function schemaValidator(): Plugin {
  return {
    name: "schema-validator",
    enforce: "pre",
    async resolveId(source, importer) {
      if (!source.endsWith(SUFFIX)) return undefined;
      const found = await this.resolve(source.slice(0, -SUFFIX.length), importer);
      return found ? `${PREFIX}${found.id}.js` : undefined;
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const path = id.slice(PREFIX.length, -".js".length);
      this.addWatchFile(path);
      const ajv = new Ajv2020({
        allErrors: true,
        allowUnionTypes: true,
        verbose: true,
        ownProperties: true,
        inlineRefs: false,
        code: { source: true, esm: true },
      });
      const code = standaloneCode(ajv, ajv.compile(JSON.parse(readFileSync(path, "utf8")) as object));
      if (code.includes("require(")) this.error("The schema uses a keyword that needs Ajv at run time.");
      return code;
    },
  };
}

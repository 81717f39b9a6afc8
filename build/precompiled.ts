import { statSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import type { Plugin, Rolldown } from "vite";

/** Below this many characters, reading two more files costs more than compiling. */
const LARGE = 40_000;

/**
 * Tells one build of Node from another. V8 itself checks only its own version and flags, and then crashes on
 * bytecode that the same version made on another system.
 */
const THIS_NODE = [process.version, process.platform, process.arch, statSync(process.execPath).size].join();
const THAT_NODE =
  "[process.version, process.platform, process.arch, __stat(process.execPath, { throwIfNoEntry: false })?.size].join()";

/** V8 compiles a function when it is first called, unless it is told not to wait. */
function bytecodeOf(script: string, filename: string): Uint8Array {
  setFlagsFromString("--no-lazy");
  const compiled = new Script(script, { filename });
  // The bytecode is stamped with V8's flags, and is taken only under the same ones.
  setFlagsFromString("--lazy");
  return compiled.createCachedData();
}

function nameOf(node: { name: string } | { value: string }): string {
  return "name" in node ? node.name : node.value;
}

/** Splits a module into a script, which is one function of what it imports, and a small module that runs it. */
function split(context: Rolldown.PluginContext, code: string, stem: string): { script: string; module: string } {
  const imports: string[] = [];
  const given: string[] = [];
  const exported = new Map<string, string>();
  let [body, copied] = ["", 0];
  for (const node of context.parse(code).body) {
    if (node.type === "ImportDeclaration") {
      imports.push(code.slice(node.start, node.end));
      given.push(...node.specifiers.map(({ local }) => local.name));
    } else if (node.type === "ExportNamedDeclaration" && !node.declaration && !node.source) {
      for (const each of node.specifiers) exported.set(nameOf(each.exported), nameOf(each.local));
    } else continue;
    body += code.slice(copied, node.start);
    copied = node.end;
  }
  body = (body + code.slice(copied)).replaceAll("import.meta", "__meta");
  const values = [...exported.keys()].map((_, index) => `__${index}`);
  return {
    script: `(function (${["__meta", ...given].join()}) {"use strict";${body}\nreturn [${[...exported.values()].join()}];})`,
    module: `${imports.join("\n")}
import { readFileSync as __read, statSync as __stat } from "node:fs";
import { Script as __Script } from "node:vm";
const __script = new URL("./${stem}.script.js", import.meta.url);
const __fits = ${THAT_NODE} === ${JSON.stringify(THIS_NODE)};
const __options = { filename: __script.href, cachedData: __fits ? __read(new URL("./${stem}.bytecode", import.meta.url)) : undefined };
const [${values.join()}] = new __Script(__read(__script, "utf8"), __options).runInThisContext()(${["import.meta", ...given].join()});
export { ${[...exported.keys()].map((name, index) => `${values[index]} as ${name}`).join()} };
`,
  };
}

/**
 * Ships the large chunks with their bytecode, because compiling them is a fifth of a command's start.
 * Node 20 takes bytecode only for a script, not for a module. Any other Node than the one that built it
 * ignores the bytecode and compiles the script as usual.
 */
export function precompiled(): Plugin {
  return {
    name: "precompiled",
    apply: "build",
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== "chunk" || chunk.isEntry || chunk.code.length < LARGE) continue;
        // A script cannot import anything later on.
        if (/\bimport\(/.test(chunk.code.replace(/^\s*\/?\*.*/gm, ""))) continue;
        const stem = chunk.fileName.replace(/\.js$/, "");
        const { script, module } = split(this, chunk.code, basename(stem));
        chunk.code = module;
        this.emitFile({ type: "asset", fileName: `${stem}.script.js`, source: script });
        this.emitFile({ type: "asset", fileName: `${stem}.bytecode`, source: bytecodeOf(script, `${stem}.script.js`) });
      }
    },
  };
}

import type { Plugin } from "vite";

/**
 * Puts off running a package until one of these functions or classes is first used, for a package that few games need
 * and that synchronous code imports. The bundler runs a module that is `require`d only when that call is reached.
 */
export function lazyImport(name: string, exported: readonly string[]): Plugin {
  const id = `\0lazy:${name}`;
  const code = `
    const real = (key) => require("${name}")[key];
    const lazy = (key) => new Proxy(function () {}, {
      apply: (_, self, args) => real(key)(...args),
      construct: (_, args) => new (real(key))(...args),
      get: (_, property) => real(key)[property],
    });
    ${exported.map((key) => `export const ${key} = lazy("${key}");`).join("\n")}`;
  return {
    name: "lazy-import",
    apply: "build",
    enforce: "pre",
    resolveId: (source, importer) => (source === name && importer !== id ? id : undefined),
    load: (wanted) => (wanted === id ? code : undefined),
  };
}

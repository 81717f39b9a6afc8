// A rule for oxlint. It is JavaScript because oxlint loads TypeScript only on Node 22.18 and later.
import { dirname, relative, resolve, sep } from "node:path";
import ORDER from "./import-order.json" with { type: "json" };

const ROOT = resolve(import.meta.dirname, "..");

/**
 * Why one file may not import another, if it may not. Both are paths from the project's root.
 * @param {string[]} from
 * @param {string[]} to
 * @returns {string | undefined}
 */
export function importProblem(from, to) {
  const depth = from.findIndex((name, at) => name !== to[at]);
  if (depth < 0 || depth === from.length - 1) return undefined;
  const folder = from.slice(0, depth).join("/");
  if (depth === to.length - 1)
    return `A subfolder may not import the loose files of ${folder}/. Move what is shared into a subfolder.`;
  /** @type {Record<string, string[] | undefined>} */
  const orders = ORDER;
  const ranks = (orders[folder] ?? []).map((peers) => peers.split(" "));
  const [own = -1, other = -1] = [from, to].map((path) => ranks.findIndex((peers) => peers.includes(path[depth] ?? "")));
  if (other < 0 || other >= own)
    return `${from[depth]}/ may import only the folders before it under "${folder}" in build/import-order.json.`;
  return depth === 0 && to.length > 2 ? `Import this through one of the files at the top of ${to[0]}/.` : undefined;
}

/** @typedef {{ source?: { value?: unknown } | null }} Import */
/** @typedef {{ filename: string, report(problem: { node: Import, message: string }): void }} Context */

/**
 * @param {Context} context
 * @returns {Record<string, (node: Import) => void>}
 */
function create(context) {
  /** @type {(path: string) => string[]} */
  const namesIn = (path) => relative(ROOT, path).split(sep);
  /** @type {(node: Import) => void} */
  const check = (node) => {
    const path = node.source?.value;
    if (typeof path !== "string" || !/^\..*\.tsx?$/.test(path)) return;
    const message = importProblem(namesIn(context.filename), namesIn(resolve(dirname(context.filename), path)));
    if (message) context.report({ node, message });
  };
  return { ImportDeclaration: check, ImportExpression: check, ExportNamedDeclaration: check, ExportAllDeclaration: check };
}

export default { meta: { name: "houserules" }, rules: { "import-order": { create } } };

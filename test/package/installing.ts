import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";

/** As in a user's own terminal: without what the npm that runs these tests has put into the environment. */
export const USERS_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle)_|npm_config_local_prefix|VITEST|NODE_ENV)/.test(name),
  ),
);

export async function run(folder: string, program: string, ...args: string[]) {
  const options = { cwd: folder, env: USERS_ENV, maxBuffer: 1e8 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** Through its script if that is known, since on Windows `npm` itself can be started only by a shell. */
export function npm(folder: string, ...args: string[]) {
  const script = process.env.npm_execpath?.replace(/npx-cli\.js$/, "npm-cli.js");
  return script ? run(folder, process.execPath, script, ...args) : run(folder, "npm", ...args);
}

/** A folder outside the checkout, with a copy of the project in it, less the top-level names in `without`. */
export function awayFromCheckout(without: string[]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "houserules-package-")));
  const source = join(root, "source");
  const leftOut = ["node_modules", ".git", ".cache", ...without];
  cpSync(".", source, { recursive: true, filter: (path) => !leftOut.includes(relative(".", path)) });
  return { root, source, remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }) };
}

/** Installs into a new, empty folder, and gives that. */
export async function installed(root: string, ...what: string[]) {
  const folder = join(root, "my gámes");
  mkdirSync(folder);
  // Without this, npm would look for a project in the folders above.
  writeFileSync(join(folder, "package.json"), "{}");
  await npm(folder, "install", "--prefer-offline", "--no-audit", "--no-fund", ...what);
  return folder;
}

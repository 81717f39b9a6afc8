import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { commitAll } from "../support/git.ts";
import { awayFromCheckout, installed, npm } from "./installing.ts";

test("installed from a git URL, the package builds itself", { timeout: 480_000 }, async () => {
  const { root, source, remove } = awayFromCheckout(["dist"]);
  onTestFinished(remove);
  commitAll(source, "All of it");
  const folder = await installed(root, "--allow-git=root", `git+${pathToFileURL(source).href}`);
  const printed = await npm(folder, "exec", "--no", "--", "houserules", "explore", "kuhn-poker", "--json");
  expect(JSON.parse(printed)).toMatchObject({ terminals: 30, informationStates: 12 });
  const built = ["library.d.ts", "playground/index.html"];
  expect(built.filter((path) => existsSync(join(folder, "node_modules/houserules/dist", path)))).toEqual(built);
});

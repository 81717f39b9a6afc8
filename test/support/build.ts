import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";

/** Where tests keep trainings, in place of the user's cache. Each run starts with none. */
export const TEST_CACHE = resolve(".cache/test-trainings");

export function viteBuild(...args: string[]) {
  const env = { ...process.env, VITEST: "", NODE_ENV: "production" };
  execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", ...args, "--logLevel", "warn"], {
    env,
    stdio: "inherit",
  });
}

/** Tests run the built command and page, so both are built afresh first, unless HOUSERULES_BUILT is set. */
export function setup() {
  rmSync(TEST_CACHE, { recursive: true, force: true });
  if (process.env.HOUSERULES_BUILT) return;
  viteBuild();
  viteBuild("playground");
}

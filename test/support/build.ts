import { execFileSync } from "node:child_process";

export function viteBuild(...args: string[]) {
  const env = { ...process.env, VITEST: "", NODE_ENV: "production" };
  execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", ...args, "--logLevel", "warn"], {
    env,
    stdio: "inherit",
  });
}

/** The command's tests run the built command, so it is built afresh before any test, unless HOUSERULES_BUILT is set. */
export function setup() {
  if (!process.env.HOUSERULES_BUILT) viteBuild();
}

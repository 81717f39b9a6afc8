import { execFileSync } from "node:child_process";

/** The command's tests run the built command, so it is built afresh before any test. */
export function setup() {
  const env = { ...process.env, VITEST: "", NODE_ENV: "production" };
  execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", "--logLevel", "warn"], {
    env,
    stdio: "inherit",
  });
}

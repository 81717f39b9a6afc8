import { execFileSync } from "node:child_process";

export function viteBuild(...args: string[]) {
  const env = { ...process.env, VITEST: "", NODE_ENV: "production" };
  execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", ...args, "--logLevel", "warn"], {
    env,
    stdio: "inherit",
  });
}

/** Tests run the built command and page, so both are built afresh first, unless HOUSERULES_BUILT is set. */
export function setup() {
  if (process.env.HOUSERULES_BUILT) return;
  viteBuild();
  viteBuild("playground");
}

import { viteBuild } from "./build.ts";
import { CHROMIUM, NO_CHROMIUM } from "./chromium.ts";

/** Runs once, and only if a browser test is among those asked for. */
export function setup() {
  if (!CHROMIUM && process.env.CI) throw new Error(NO_CHROMIUM);
  if (CHROMIUM && !process.env.HOUSERULES_BUILT) viteBuild("playground");
}

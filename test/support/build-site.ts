import { viteBuild } from "./build.ts";
import { CHROMIUM } from "./chromium.ts";

/** Runs once, and only if a browser test is among those asked for. */
export function setup() {
  if (CHROMIUM && !process.env.HOUSERULES_BUILT) viteBuild("playground");
}

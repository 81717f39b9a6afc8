import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** Empties the output folder before a build, but for one entry that another build writes. */
export function emptyOutput({ except }: { except: string }): Plugin {
  return {
    name: "empty-output",
    apply: "build",
    config: () => ({ build: { emptyOutDir: false } }),
    renderStart({ dir }) {
      if (!dir || !existsSync(dir)) return;
      for (const name of readdirSync(dir)) if (name !== except) rmSync(join(dir, name), { recursive: true });
    },
  };
}

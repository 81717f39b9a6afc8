import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Plugin } from "vite";
import { BUILT_IN_ICONS } from "../dsl/model/built-in-icons.ts";

const NAME = "virtual:icon-shapes";
const ID = `\0${NAME}`;

/** Takes the outlines of the built-in icons from their package, which holds sixteen times as many. */
export function iconShapes(): Plugin {
  return {
    name: "icon-shapes",
    resolveId: (source) => (source === NAME ? ID : undefined),
    load(id) {
      if (id !== ID) return undefined;
      const path = createRequire(import.meta.url).resolve("@iconify-json/game-icons/icons.json");
      const { icons } = JSON.parse(readFileSync(path, "utf8")) as { icons: Record<string, { body: string }> };
      const shapes = [...BUILT_IN_ICONS].map(([name, { original }]) => {
        const outline = /^<path fill="currentColor" d="([^"]+)"\/>$/.exec(icons[original]?.body ?? "")?.[1];
        return [name, outline ?? this.error(`The icon ${original} is missing, or is not one plain path.`)];
      });
      return `export default new Map(${JSON.stringify(shapes)});`;
    },
  };
}

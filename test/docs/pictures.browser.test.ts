import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import UPNG from "@pdf-lib/upng";
import { expect, test } from "vitest";
import { folderWith } from "../support/command.ts";
import { PAGES, proseOf } from "./pages.ts";
import { IS_REMAKING, SCENES } from "./picture-scenes.ts";

// `npm run pictures` runs this file to make the manual's pictures. Any other run makes them in a temporary folder.

const PICTURES = "docs/pictures";

/** With a palette of 256 colours, a screenshot is a third of the size. */
function shrunk(png: Buffer) {
  const image = UPNG.decode(png);
  return Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, 256));
}

test(
  "the pictures that can be made, those that are kept and those that pages show are the same",
  async () => {
    const folder = IS_REMAKING ? PICTURES : folderWith().folder;
    mkdirSync(folder, { recursive: true });
    const made = [];
    for (const scene of SCENES)
      await scene(async (name, subject) => {
        const png = await subject.screenshot({ animations: "disabled" });
        writeFileSync(join(folder, `${name}.png`), IS_REMAKING ? shrunk(png) : png);
        made.push(`${name}.png`);
      });

    const shown = PAGES.flatMap((page) => [...proseOf(page).matchAll(/!\[[^\]]*\]\(([^)]+)\)/g)]);
    expect(new Set(readdirSync(PICTURES))).toEqual(new Set(made));
    expect(new Set(shown.map(([, path]) => basename(path)))).toEqual(new Set(made));
  },
  IS_REMAKING ? 900_000 : undefined,
);

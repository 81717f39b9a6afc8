import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import UPNG from "@pdf-lib/upng";
import { expect, test } from "vitest";
import { PAGES, proseOf } from "./pages.ts";
import { SCENES } from "./picture-scenes.ts";

// `npm run pictures` runs this file to make the manual's pictures. That takes minutes, so no other run does.

const IS_REMAKING = process.env.npm_lifecycle_event === "pictures";
const PICTURES = "docs/pictures";

/** With a palette of 256 colours, a screenshot is a third of the size. */
function shrunk(png: Buffer) {
  const image = UPNG.decode(png);
  return Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, 256));
}

async function remade() {
  const made = [];
  for (const scene of SCENES)
    await scene(async (name, subject) => {
      writeFileSync(join(PICTURES, `${name}.png`), shrunk(await subject.screenshot({ animations: "disabled" })));
      made.push(`${name}.png`);
    });
  return made;
}

function namedInScenes() {
  const source = readFileSync("test/docs/picture-scenes.ts", "utf8");
  return [...source.matchAll(/shoot(?:Half)?\(\s*"([^"]+)"/g)].map(([, name]) => `${name}.png`);
}

test("the pictures that are kept and those that pages show are the same, and can all be made", async () => {
  const shown = PAGES.flatMap((page) => [...proseOf(page).matchAll(/!\[[^\]]*\]\(([^)]+)\)/g)]);
  const names = new Set(shown.map(([, path]) => basename(path)));
  expect(new Set(IS_REMAKING ? await remade() : namedInScenes())).toEqual(names);
  expect(new Set(readdirSync(PICTURES))).toEqual(names);
}, 900_000);

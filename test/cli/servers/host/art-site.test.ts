import { rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../support/command.ts";
import { hostIn } from "../../../support/hosting.ts";
import { cardGame, greyPng } from "../../../support/pictures.ts";

const [ANT, PRIVATE] = [greyPng(4, 3, 10), greyPng(4, 3, 200)];

function gallery() {
  const cells = ["ant.png", "alias.png", "link.png", "outer/private.png", "../elsewhere/private.png", "huge.png"];
  const made = folderWith({
    "game/game.yaml": cardGame(),
    "game/cards.csv": `Name,Art\n${cells.map((cell, at) => `Card ${at},${cell}\n`).join("")}`,
  });
  const { folder, write } = made;
  for (const path of ["game/art/ant.png", "game/huge.png"]) write(path, ANT);
  for (const path of ["elsewhere/private.png", "game/art/unnamed.png"]) write(path, PRIVATE);
  truncateSync(join(folder, "game/huge.png"), 3e9);
  symlinkSync("art/ant.png", join(folder, "game/alias.png"));
  symlinkSync("../elsewhere/private.png", join(folder, "game/link.png"));
  symlinkSync("../elsewhere", join(folder, "game/outer"));
  return made;
}

test("`check` warns of links that leave the folder and of a huge file, and passes the game", () => {
  const { status, json } = gallery().run("check game --json");
  expect(status).toBe(0);
  expect(json().diagnostics.map(({ message }) => message)).toEqual([
    "there is no picture called `link.png`; likewise 1 more picture (`private.png`)",
    "`../elsewhere/private.png` is not in the game's folder",
    "`huge.png` is larger than 20 MB",
  ]);
});

test("a host serves the pictures that its game names, and only to the invited", async () => {
  const { folder } = gallery();
  const { origin, key } = await hostIn(folder, "game");
  const get = (path, headers = {}) => fetch(origin + path, { headers });
  for (const headers of [{}, { Authorization: "Bearer guess" }])
    expect((await get("/art.json", headers)).status).toBe(403);

  const text = await (await get("/art.json", { Authorization: `Bearer ${key}` })).text();
  expect(text).not.toContain(folder);
  const addresses = Object.fromEntries(JSON.parse(text).addresses);
  expect(Object.keys(addresses)).toEqual(["ant.png", "alias.png"]);
  const reply = await get(addresses["ant.png"]);
  expect(reply.headers.get("Content-Type")).toBe("image/png");
  expect(Buffer.from(await reply.arrayBuffer())).toEqual(ANT);

  expect((await get(addresses["ant.png"], { "Sec-Fetch-Site": "cross-site" })).status).toBe(403);
  for (const path of ["/art/ant.png", "/pictures/art/unnamed.png", "/pictures/..%2Felsewhere%2Fprivate.png"])
    expect((await get(path)).status).toBe(404);

  rmSync(join(folder, "game/art/ant.png"));
  symlinkSync("../../elsewhere/private.png", join(folder, "game/art/ant.png"));
  expect((await get(addresses["ant.png"])).status).toBe(404);
});

import { expect, test } from "vitest";
import { textsOfUpload, zipOf } from "../../../playground/storage/archive.ts";
import { settingsAmong, settingsFile } from "../../../playground/storage/zip-settings.ts";
import { movedInto } from "../../../playground/workspace/texts.ts";

const settingsIn = (folder) => ({
  game: `${folder}pig/game.yaml`,
  variants: [`${folder}mine/quick.yaml`, `${folder}pig/variants/città.yaml`],
  houseRule: `${folder}mine/quick.yaml`,
  players: 3,
});

test("the variants that are on keep their order through a zip, even one that was repacked in another folder", async () => {
  const texts = movedInto("downloads", { "pig/game.yaml": "", ...settingsFile(settingsIn("")) });
  expect(settingsAmong(await textsOfUpload([new File([zipOf(texts)], "pig.zip")]))).toEqual(settingsIn("downloads/"));
});

test.each([
  ["{", "is damaged"],
  ['{"format":1,"game":"game.yaml","variants":7}', "`variants`"],
  ['{"format":2}', "upgrade houserules"],
])("settings that read %s are refused", (json, message) => {
  expect(() => settingsAmong({ "g/houserules-playground.json": json })).toThrow(message);
});

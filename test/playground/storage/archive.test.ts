import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { bytesOf, textsOfUpload, zipOf } from "../../../playground/storage/archive.ts";
import { notices } from "../../../playground/ui/notices.ts";
import { pictureBlobs } from "../../../playground/workspace/pictures.ts";

const zip = (entries) => [new File([zipSync(entries)], "game.zip")];

test("a download reads back as it was", async () => {
  const texts = { "città/game.yaml": "name: Città ♠\n", "città/cards.csv": "id\nperò\n" };
  expect(await textsOfUpload([new File([zipOf(texts)], "città.zip")])).toEqual(texts);
});

test("a table is downloaded with the mark by which spreadsheets know UTF-8, and other files without", () => {
  expect(["cards.csv", "game.yaml"].map((path) => Buffer.from(bytesOf(path, "à")).toString("hex"))).toEqual([
    "efbbbfc3a0",
    "c3a0",
  ]);
});

test("an upload is decoded as the command would decode it", async () => {
  const files = [
    new File([Buffer.from("\uFEFFcittà\r\n", "utf16le")], "a.yaml"),
    new File([Buffer.from("città\r\n", "latin1")], "b.tsv"),
  ];
  expect(await textsOfUpload(files)).toEqual({ "a.yaml": "città\n", "b.tsv": "città\n" });
});

test("only rule files that stay inside a zip are taken from it", async () => {
  const names = [
    "g\\game.yaml",
    "../up.yaml",
    "/top.yaml",
    "g/.git/x.yaml",
    "__MACOSX/g/x.yaml",
    "g/art.psd",
    "g/~$cards.xlsx",
    "../up.png",
  ];
  const texts = await textsOfUpload(zip(Object.fromEntries(names.map((name) => [name, Buffer.from("x")]))));
  expect(texts).toEqual({ "g/game.yaml": "x" });
});

test("an upload that is too large, broken or without rules is refused", async () => {
  await expect(textsOfUpload(zip({ "big.csv": new Uint8Array(4_000_001) }))).rejects.toThrow("larger than 4 MB");
  const many = Array.from({ length: 2001 }, (_, number) => new File([], `${number}.yaml`));
  await expect(textsOfUpload(many)).rejects.toThrow("2,000 rule files");
  await expect(textsOfUpload([new File(["not a zip"], "game.zip")])).rejects.toThrow("cannot be read as a zip");
  await expect(textsOfUpload([new File([""], "cards.ods")])).rejects.toThrow("no rule file");
});

test("pictures and workbooks go through a zip byte for byte", async () => {
  const bytes = Uint8Array.from({ length: 512 }, (_, at) => (at % 2 ? 13 : at / 2));
  const texts = await textsOfUpload(zip({ "g/cards.xlsx": bytes, "g/art/A.PNG": bytes }));
  const picture = await (await pictureBlobs(texts))["g/art/A.PNG"].arrayBuffer();
  expect(unzipSync(zipOf({ ...texts, "g/art/A.PNG": new Uint8Array(picture) }))).toEqual({
    "g/cards.xlsx": bytes,
    "g/art/A.PNG": bytes,
  });
});

test("a picture that is too large is named and left out, and too many are refused", async () => {
  const files = [new File([new Uint8Array(20_000_001)], "huge.png"), new File(["x"], "small.png")];
  expect(Object.keys(await textsOfUpload(files))).toEqual(["small.png"]);
  expect(notices.value.at(-1)?.text).toBe("huge.png is left out: it is larger than 20 MB.");
  await expect(textsOfUpload(Array.from({ length: 10_001 }, () => files[1]))).rejects.toThrow("10,000 pictures");
});

test("a workbook may be as large as the commands allow, whatever rule files come with it", async () => {
  const upload = (size) => textsOfUpload([new File([new Uint8Array(size)], "a.xlsx"), new File(["a: b"], "game.yaml")]);
  expect(Object.keys(await upload(20_000_000))).toEqual(["a.xlsx", "game.yaml"]);
  await expect(upload(20_000_001)).rejects.toThrow("larger than 20 MB");
});

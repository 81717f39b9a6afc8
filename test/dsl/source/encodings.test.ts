import { describe, expect, test } from "vitest";
import { DISK } from "../../../cli/files/disk.ts";
import { ServedFolder } from "../../../cli/servers/playground/served-folder.ts";
import { load } from "../../../dsl/load.ts";
import { decode } from "../../../dsl/source/decode.ts";
import { encodedLike } from "../../../dsl/source/encode.ts";
import { textsOfUpload } from "../../../playground/storage/archive.ts";
import { notices } from "../../../playground/ui/notices.ts";
import { folderWith } from "../../support/command.ts";
import { tiny } from "../mistakes-support.ts";

const sheet = (cells) => `id,name,count\n${cells.map((cell, index) => `c${index},${cell},2\n`).join("")}`;
const latin1 = (text) => Buffer.from(text, "latin1");

/** Names, and their bytes as Python's codecs write them. */
const SAVED = [
  [
    "windows-1250",
    "Wąż z błota|Żółw pożera rybę|Książę na koniu|Śmierć przychodzi nocą",
    "57b9bf207a2062b36f74617caff3b37720706fbf65726120727962ea7c4b7369b9bfea206e61206b6f6e69757c8c6d696572e62070727a7963686f647a69206e6f63b9",
  ],
  [
    "windows-1251",
    "Волк на охоте|Старый король|Стражник у ворот",
    "c2eeebea20ede020eef5eef2e57cd1f2e0f0fbe920eaeef0eeebfc7cd1f2f0e0e6ede8ea20f320e2eef0eef2",
  ],
  [
    "windows-1253",
    "Ο λύκος της νύχτας|Άρχοντας του κάστρου",
    "cf20ebfdeaeff220f4e7f220edfdf7f4e1f27ca2f1f7efedf4e1f220f4eff520eadcf3f4f1eff5",
  ],
  [
    "windows-1254",
    "Kılıç ve kalkan|Güçlü bir savaşçı|Ormanların kralı",
    "4bfd6cfde7207665206b616c6b616e7c47fce76cfc206269722073617661fee7fd7c4f726d616e6c6172fd6e206b72616cfd",
  ],
  [
    "shift_jis",
    "すばやい狼|ふるい城のまもり|まほうのカード",
    "82b782ce82e282a298547c82d382e982a28fe982cc82dc82e082e87c82dc82d982a482cc834a815b8368",
  ],
].map(([encoding, names, hex]) => {
  const [text, raw] = [names, Buffer.from(hex, "hex").toString("latin1")].map((each) => sheet(each.split("|")));
  return { encoding, text, bytes: latin1(raw) };
});

function loaded(table) {
  const { folder, write } = folderWith();
  for (const [path, text] of Object.entries(tiny("cards: { card: { from: cards.csv } }").texts)) write(path, text);
  write("cards.csv", table);
  return load({ files: DISK, game: `${folder}/game.yaml` });
}

test.each(SAVED)("a sheet saved as $encoding keeps its letters", ({ encoding, text, bytes }) => {
  expect(decode(bytes)).toEqual({ text, encoding, isAssumed: true });
});

test.each([
  ["Mönk"],
  ["Città", "È più forte", "Papà"],
  ["Þór", "Guð", "Blåbær", "Rød", "Ægir", "Óðinn"],
  ["2 × cost", "3 × cost", "½", "90°", "£5", "3²", "«à»"],
  "¡Ataque! ¡Carga! ¡Golpe! Dragón Ladrón Niño Araña Ejército Águila Capitán Escorpión Montaña Río".split(" "),
])("Western names such as %s stay Western", (...names) => {
  expect(decode(latin1(sheet(names))).text).toBe(sheet(names));
});

test("Windows-1252's own signs are read, on any version of Node", () => {
  expect(decode(latin1("\x93King\x92s\x94 \x96 5 \x80")).text).toBe("“King’s” – 5 €");
});

describe("a file that is not Unicode", () => {
  test("gets one warning, which says what was assumed, what that gives and how to save it", () => {
    const { game, diagnostics } = loaded(SAVED[0].bytes);
    expect(game.kinds[0].members[0].name.get("en")).toBe("Wąż z błota");
    expect(diagnostics).toMatchObject([
      {
        severity: "warning",
        message: "this file is not saved as Unicode, so it was read as Windows-1250, which gives `Wąż`",
        hint: expect.stringContaining("CSV UTF-8"),
        line: 2,
        column: 4,
      },
    ]);
  });

  test("shows its garbled word where the guess is wrong, as for an old Mac's Éclaireur", () => {
    expect(loaded(latin1(sheet(["\x83claireur"]))).diagnostics).toMatchObject([
      { message: expect.stringContaining("Windows-1252, which gives `ƒclaireur`") },
    ]);
  });

  const notice = expect.stringMatching(/^old\.csv .*Windows-1250.*`Wąż`.*UTF-8/);

  test("is told of in a served folder", () => {
    const { folder, write } = folderWith({ "new.csv": SAVED[0].text });
    write("old.csv", SAVED[0].bytes);
    const { texts, assumed } = new ServedFolder(folder).list();
    expect([texts["old.csv"], assumed]).toEqual([SAVED[0].text, [notice]]);
  });

  test("is told of in an upload", async () => {
    notices.value = [];
    const texts = await textsOfUpload([new File([SAVED[0].bytes], "old.csv"), new File([SAVED[0].text], "new.csv")]);
    expect([texts["old.csv"], notices.value.map(({ text }) => text)]).toEqual([SAVED[0].text, [notice]]);
  });
});

test.each([
  ["ASCII", Buffer.from(sheet(["Imp"]))],
  ["UTF-8", Buffer.from(sheet(["Wąż"]))],
  ["UTF-16", Buffer.from(`\uFEFF${sheet(["Wąż"])}`, "utf16le")],
  ["UTF-16 without a mark", Buffer.from(sheet(["Wąż"]), "utf16le").swap16()],
])("%s gets no warning", (_, bytes) => {
  expect(loaded(bytes).diagnostics).toEqual([]);
});

test("a letter that another program has already lost is pointed out", () => {
  expect(loaded(sheet(["Citt\uFFFD"])).diagnostics).toMatchObject([
    { severity: "warning", line: 2, message: expect.stringContaining("a letter was lost") },
  ]);
});

describe("a file that is written back", () => {
  test.each(SAVED)("as $encoding changes only where it was edited", ({ text, bytes }) => {
    const saved = encodedLike(bytes, text.replace(",2\n", ",31\n"));
    expect(Buffer.from(saved.bytes)).toEqual(latin1(bytes.toString("latin1").replace(",2\n", ",31\n")));
    expect(saved.isRecoded).toBe(false);
  });

  test("keeps its bytes even if its encoding was guessed wrong", () => {
    const old = latin1(sheet(["\x83claireur \x8f\x8d"]));
    const { bytes } = encodedLike(old, `${decode(old).text}imp,Imp,1\n`);
    expect(Buffer.from(bytes)).toEqual(Buffer.concat([old, latin1("imp,Imp,1\n")]));
  });

  test.each([
    ["its encoding lacks a letter", `${SAVED[0].text}c9,♠,1\n`],
    ["too little is left to tell its encoding by", sheet(["Wąż"])],
  ])("becomes UTF-8 if %s", (_, text) => {
    const { bytes, isRecoded } = encodedLike(SAVED[0].bytes, text);
    expect([Buffer.from(bytes).toString(), isRecoded]).toEqual([`\uFEFF${text}`, true]);
  });
});

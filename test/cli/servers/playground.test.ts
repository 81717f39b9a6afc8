import fs from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ServedFolder } from "../../../cli/servers/playground/served-folder.ts";
import { servePlayground } from "../../../cli/servers/playground/server.ts";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";

const GAME = "name: Duel\n";

async function served() {
  const disk = folderWith();
  const files = {
    "site/index.html": "<html></html>",
    "site/assets/main.js": "1",
    "duel/game.yaml": GAME,
    "duel/notes.txt": "notes",
    "duel/.github/ci.yml": "on: push",
    "duel/node_modules/x/x.yaml": "x: 1",
    "outside/secret.yaml": "secret: 1",
  };
  for (const [path, text] of Object.entries(files)) disk.write(path, text);
  const at = (path) => join(disk.folder, path);
  const { server, address } = await servePlayground({
    site: at("site"),
    folder: new ServedFolder(at("duel")),
    port: 0,
  });
  onTestFinished(() => void server.close());
  const { origin, port } = new URL(address);
  const ask = (path, { method = "GET", headers = {}, body = "" } = {}) =>
    new Promise<{ status?: number; text: string; headers }>((resolve, reject) => {
      request({ host: "127.0.0.1", port, path, method, headers, agent: false }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, text, headers: response.headers });
      })
        .on("error", reject)
        .end(body);
    });
  const put = (save, headers: object = { origin }) =>
    ask("/folder/file", { method: "PUT", headers, body: JSON.stringify(save) });
  const save = async (save) => JSON.parse((await put(save)).text);
  const list = async () => JSON.parse((await ask("/folder/files")).text);
  return { ...disk, at, server, origin, port, ask, put, save, list };
}

const CHANGE = { path: "game.yaml", before: GAME, text: "name: Duet\n" };

describe("who is answered", () => {
  test("the server listens on loopback only", async () => {
    expect((await served()).server.address()).toMatchObject({ address: "127.0.0.1" });
  });

  test("a request under another host's name is refused, even for the page", async () => {
    const { ask, port } = await served();
    for (const path of ["/", "/folder/files"])
      for (const host of [`other.test:${port}`, `localhost.other.test:${port}`, "127.0.0.1:1"])
        expect((await ask(path, { headers: { host } })).status, host).toBe(403);
    expect((await ask("/", { headers: { host: `localhost:${port}` } })).status).toBe(200);
  });

  test("a save from another origin, or from none, changes nothing", async () => {
    const { put, read } = await served();
    for (const headers of [{ origin: "http://other.test" }, { origin: "http://127.0.0.1:1" }, { origin: "null" }, {}])
      expect((await put(CHANGE, headers)).status).toBe(403);
    expect(read("duel/game.yaml")).toBe(GAME);
  });

  test("another site may link to the page, but may not read the files or frame it", async () => {
    const { ask } = await served();
    const headers = { "sec-fetch-site": "cross-site" };
    expect((await ask("/folder/files", { headers })).status).toBe(403);
    expect((await ask("/folder/files", { headers: { origin: "http://other.test" } })).status).toBe(403);
    expect(await ask("/", { headers })).toMatchObject({
      status: 200,
      headers: { "content-security-policy": "frame-ancestors 'none'" },
    });
  });

  test("a page that was opened on another folder cannot save into this one", async () => {
    const { put, list, origin, read } = await served();
    const { key } = await (await served()).list();
    expect((await put(CHANGE, { origin, "folder-key": key })).text).toContain("another folder");
    expect(read("duel/game.yaml")).toBe(GAME);
    expect((await put(CHANGE, { origin, "folder-key": (await list()).key })).status).toBe(200);
  });

  test("no address leads out of the built page", async () => {
    const { ask } = await served();
    expect((await ask("/assets/main.js")).text).toBe("1");
    for (const path of ["/../outside/secret.yaml", "/assets/..%2f..%2foutside/secret.yaml", "//", "/%"])
      expect((await ask(path)).status, path).toBe(404);
  });
});

describe("which files are reached", () => {
  test("only rule files are listed, and none that is hidden, linked or too large", async () => {
    const { list, at, write } = await served();
    fs.symlinkSync(at("outside/secret.yaml"), at("duel/link.yaml"));
    fs.symlinkSync(at("outside"), at("duel/linked"));
    write("duel/huge.csv", "x".repeat(4_000_001));
    write("duel/cards.csv", "id\r\nace\r\n");
    const { texts, leftOut } = await list();
    expect(texts).toEqual({ "game.yaml": GAME, "cards.csv": "id\nace\n" });
    expect(leftOut.sort()).toEqual([
      expect.stringMatching(/^huge.csv.*4 MB/),
      expect.stringMatching(/^link.yaml.*link/),
    ]);
  });

  test.each([
    ["../outside/new.yaml", "inside the folder"],
    ["variants/../../new.yaml", "inside the folder"],
    ["/new.yaml", "inside the folder"],
    ["variants\\..\\..\\new.yaml", "may not hold"],
    ["C:new.yaml", "may not hold"],
    ["new\0.yaml", "may not hold"],
    [".github/new.yml", "hidden"],
    ["node_modules/new.yaml", "hidden"],
    ["run.sh", "name of a rule file"],
    ["linked/new.yaml", "symbolic link"],
    ["link.yaml", "symbolic link"],
    ["dangling.yaml", "symbolic link"],
  ])("%j is not written", async (path, why) => {
    const { save, at, folder, read } = await served();
    fs.symlinkSync(at("outside"), at("duel/linked"));
    fs.symlinkSync(at("outside/secret.yaml"), at("duel/link.yaml"));
    fs.symlinkSync(at("outside/new.yaml"), at("duel/dangling.yaml"));
    const before = fs.readdirSync(folder, { recursive: true });
    expect((await save({ path, text: "new: 1" })).error).toContain(why);
    expect(fs.readdirSync(folder, { recursive: true })).toEqual(before);
    expect(read("outside/secret.yaml")).toBe("secret: 1");
  });

  test("a text that is too large, or a request that is no save, is refused", async () => {
    const { put, ask, origin, read } = await served();
    expect((await put({ ...CHANGE, text: "x".repeat(4_000_001) })).text).toContain("larger than 4 MB");
    expect((await put({ ...CHANGE, text: "x".repeat(60_000_001) })).status).toBe(413);
    for (const body of ["{", "null", '{"path":1}', '{"path":"game.yaml","text":null}'])
      expect((await ask("/folder/file", { method: "PUT", headers: { origin }, body })).status, body).toBe(400);
    expect(read("duel/game.yaml")).toBe(GAME);
  });

  test("a folder with too many rule files is refused", () => {
    const { folder, write } = folderWith();
    for (let number = 0; number <= 2000; number++) write(`${number}.yaml`, "");
    expect(() => new ServedFolder(folder).list()).toThrow("more than 2,000 rule files");
  });
});

describe("saving", () => {
  test("a file is made, changed and deleted", async () => {
    const { save, read, at } = await served();
    const path = "variants/quick.yaml";
    await save({ path, text: "a" });
    await save({ path, before: "a", text: "b" });
    expect(read(`duel/${path}`)).toBe("b");
    await save({ path, before: "b" });
    expect(fs.readdirSync(at("duel/variants"))).toEqual([]);
  });

  test("a file that changed on disk is neither overwritten nor deleted", async () => {
    const { save, write, read } = await served();
    write("duel/game.yaml", "name: Theirs\n");
    for (const each of [CHANGE, { ...CHANGE, text: undefined }, { ...CHANGE, before: undefined }])
      expect(await save(each)).toEqual({ is: "conflict" });
    expect(read("duel/game.yaml")).toBe("name: Theirs\n");
  });

  test("a file is replaced whole and keeps its permissions, so a reader never sees half of it", async () => {
    const { save, at, read } = await served();
    fs.chmodSync(at("duel/game.yaml"), 0o640);
    const reader = fs.openSync(at("duel/game.yaml"), "r");
    onTestFinished(() => fs.closeSync(reader));
    await save(CHANGE);
    expect([fs.readFileSync(reader, "utf8"), read("duel/game.yaml")]).toEqual([GAME, CHANGE.text]);
    expect(fs.statSync(at("duel/game.yaml")).mode & 0o777).toBe(0o640);
  });

  test("a read-only file is left alone", async () => {
    const { save, at } = await served();
    fs.chmodSync(at("duel/game.yaml"), 0o444);
    expect((await save(CHANGE)).error).toContain("read-only");
  });

  test("the files are sent again only once one has changed", async () => {
    const { list, ask, write } = await served();
    const again = `/folder/files?since=${(await list()).stamp}`;
    expect((await ask(again)).status).toBe(204);
    write("duel/game.yaml", "name: Theirs\n");
    expect((await ask(again)).text).toContain("Theirs");
  });

  const windows = (text) => Buffer.from(text.replace("€", "\x80"), "latin1");
  test.each([
    ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
    ["a byte-order mark", (text) => Buffer.from(`\uFEFF${text}`)],
    ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["Windows-1252", windows],
    ["a spreadsheet's mixed line ends", (text) => Buffer.from(text.replace(/(?<!two)\n/g, "\r\n"))],
  ])("a file keeps %s", async (_, encode) => {
    const { save, write, at } = await served();
    const [before, text] = ['id,about\ncittà,"two\nlines"\n', 'id,about\ncittà,"two\nlines"\nperò,5 €\n'];
    write("duel/cards.csv", encode(before));
    expect(await save({ path: "cards.csv", before, text })).toEqual({ is: "saved" });
    expect(fs.readFileSync(at("duel/cards.csv"))).toEqual(encode(text));
  });

  test("a letter that the old encoding lacks turns the file into UTF-8, and the page is told", async () => {
    const { save, write, read } = await served();
    write("duel/cards.csv", windows("città\n"));
    expect((await save({ path: "cards.csv", before: "città\n", text: "città ♠\n" })).note).toContain("UTF-8");
    expect(read("duel/cards.csv")).toBe("\uFEFFcittà ♠\n");
  });
});

test.each([
  ["missing", "there is no folder called missing"],
  ["game.yaml", "name the folder that it is in"],
  ["pig", "the bundled games are in the page's picker"],
])("`houserules playground %s` says what to name instead", (folder, advice) => {
  const { status, stderr } = folderWith({ "game.yaml": GAME }).run(["playground", folder, "--port", "0"]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(advice) });
});

test("a commit gives only the folder's own rule files, and only a listed commit can be asked for", async () => {
  const { ask, at, folder, write } = await served();
  expect((await ask("/folder/commits")).text).toBe("[]");
  fs.symlinkSync("../outside/secret.yaml", at("duel/link.yaml"));
  commitAll(folder, "First");
  write("duel/game.yaml", "name: Later\n");
  const [{ id, subject }] = JSON.parse((await ask("/folder/commits")).text);
  expect([subject, JSON.parse((await ask(`/folder/commit?id=${id}`)).text)]).toEqual(["First", { "game.yaml": GAME }]);
  for (const other of ["HEAD", "--help", `${id}:outside`])
    expect((await ask(`/folder/commit?id=${other}`)).status).toBe(422);
});

describe("pictures and workbooks", () => {
  const SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>';
  const address = (query) => `/folder/picture?${new URLSearchParams(query)}`;

  test("a picture is listed, is sent as mere bytes, and is followed as it changes", async () => {
    const { write, list, ask } = await served();
    write("duel/art/a.svg", SVG);
    const pointer = (await list()).texts["art/a.svg"];
    const headers = { "content-type": "application/octet-stream", "x-content-type-options": "nosniff" };
    expect(await ask(address({ pointer }))).toMatchObject({ text: SVG, headers });
    expect((await ask(address({ pointer }), { headers: { "sec-fetch-site": "cross-site" } })).status).toBe(403);
    write("duel/art/a.svg", `${SVG}\n`);
    expect((await ask(address({ pointer }))).status).toBe(204);
    expect((await ask(address({ pointer: (await list()).texts["art/a.svg"] }))).text).toBe(`${SVG}\n`);
  });

  test("a picture is saved, replaced and deleted only if it is as the page last saw it", async () => {
    const { ask, origin, list, save, read, at } = await served();
    const put = async (query, body) =>
      JSON.parse((await ask(address(query), { method: "PUT", headers: { origin }, body })).text).is;
    const path = "art/a.png";
    expect([await put({ path }, "one"), await put({ path }, "two")]).toEqual(["saved", "conflict"]);
    const before = (await list()).texts[path];
    expect([await put({ path, before }, "two"), read(`duel/${path}`)]).toEqual(["saved", "two"]);
    expect(await save({ path, before })).toEqual({ is: "conflict" });
    await save({ path, before: (await list()).texts[path] });
    expect(fs.existsSync(at(`duel/${path}`))).toBe(false);
  });

  test("no picture is read or written outside the folder, in a hidden one, or under another file's name", async () => {
    const { ask, origin, list, put, write, at } = await served();
    write("outside/a.png", "outside");
    fs.symlinkSync(at("outside"), at("duel/linked"));
    fs.symlinkSync(at("outside/a.png"), at("duel/a.png"));
    expect(Object.keys((await list()).texts)).toEqual(["game.yaml"]);
    for (const path of ["../outside/b.png", "linked/b.png", "a.png", ".github/b.png", "b.yaml", "b.html"])
      expect((await ask(address({ path }), { method: "PUT", headers: { origin }, body: "x" })).status, path).toBe(422);
    expect((await ask(address({ path: "b.png" }), { method: "PUT", body: "x" })).status).toBe(403);
    expect((await put({ path: "b.png", text: "x" })).status).toBe(422);
    expect(fs.readdirSync(at("outside"))).toEqual(["a.png", "secret.yaml"]);
  });

  test("a workbook is read and saved byte for byte, and the file that locks it is passed over", async () => {
    const { list, save, put, write, at } = await served();
    const bytes = Buffer.from([0x50, 0x4b, 13, 10, 0xff, 0]);
    const text = bytes.toString("base64");
    await save({ path: "cards.xlsx", text });
    write("duel/~$cards.xlsx", "lock");
    expect((await put({ path: "cards.xlsx", before: text, text: "typed!" })).status).toBe(422);
    expect(fs.readFileSync(at("duel/cards.xlsx"))).toEqual(bytes);
    expect((await list()).texts).toEqual({ "game.yaml": GAME, "cards.xlsx": text });
  });

  test("a commit's pictures are known as those on disk are", async () => {
    const { folder, write, list, ask } = await served();
    for (const [name, text] of Object.entries({ a: "one", b: "three", c: "one", d: "" }))
      write(`duel/${name}.png`, text);
    commitAll(folder, "Draw");
    const [{ id }] = JSON.parse((await ask("/folder/commits")).text);
    expect(JSON.parse((await ask(`/folder/commit?id=${id}`)).text)).toEqual((await list()).texts);
  });
});

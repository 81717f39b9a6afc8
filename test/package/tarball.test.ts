import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { awayFromCheckout, installed, npm, run, USERS_ENV } from "./installing.ts";

/** `HOUSERULES_NODES` lists more programs to run the package with, as PATH lists folders. */
const NODES = [process.execPath, ...(process.env.HOUSERULES_NODES?.split(delimiter).filter(Boolean) ?? [])];
const COMMAND = "node_modules/houserules/dist/houserules.js";

const PROGRAM = `
  import { createRequire } from "node:module";
  import { loadGame } from "houserules";

  const game = await loadGame("infection2", { variants: ["two-factions"], set: { "params.max_days": 3 } });
  const match = game.start({ players: 5, seed: 1 });
  while (match.pending.length > 0) match.choose(match.pending[0].seat, "pass");
  const { title } = createRequire(import.meta.url)("houserules/schema.json");
  console.log(JSON.stringify({ ...match.result, title }));
`;

const TYPED_PROGRAM = `
  import { type Decision, loadGame, PlayError, simulate } from "houserules";

  const game = await loadGame("pig");
  export const first: Decision | undefined = game.start({ seed: 1 }).pending[0];
  export const share: number | undefined = simulate(game, { games: 10 }).seats[0]?.share;
  export const steps = (error: unknown): number => (error instanceof PlayError ? error.record.steps.length : 0);
  // @ts-expect-error An option is named by its id.
  game.start().choose(0, 1);
  // @ts-expect-error The interpreter is no part of the library.
  game.program();
`;

let [away, folder, packed] = [undefined, "", [] as string[]];

beforeAll(async () => {
  away = awayFromCheckout([]);
  // npm 12 gives an object where earlier ones give a list.
  const [{ filename, files }] = Object.values(
    JSON.parse(await npm(away.source, "pack", "--json", "--ignore-scripts", "--pack-destination", "..")),
  );
  packed = files.map(({ path }) => path);
  rmSync(away.source, { recursive: true });
  folder = await installed(away.root, join(away.root, filename));
}, 300_000);

afterAll(() => away?.remove());

test("the tarball holds the product and the manual, and no source, test or path of the machine that built it", () => {
  expect(new Set(packed.map((path) => path.split("/")[0]))).toEqual(
    new Set(["CHANGELOG.md", "LICENSE", "README.md", "package.json", "dist", "docs", "dsl", "rules"]),
  );
  expect(packed.filter((path) => /(?<!\.d)\.tsx?$/.test(path))).toEqual([]);
  const holdsPath = (path) => readFileSync(join(folder, "node_modules/houserules", path)).includes(resolve("cli"));
  expect(packed.filter(holdsPath)).toEqual([]);
});

test("it brings one other package, and a command that npm finds", async () => {
  const packages = readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."));
  expect(packages).toEqual(["houserules", "tinypool"]);
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect((await npm(folder, "exec", "--no", "--", "houserules", "--version")).trim()).toBe(version);
});

test("its types stand alone, and refuse what the library does not offer", async () => {
  writeFileSync(join(folder, "typed.mts"), TYPED_PROGRAM);
  const flags = "--noEmit --strict --module nodenext --target es2022 --skipLibCheck false".split(" ");
  const checked = run(folder, process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags, "typed.mts");
  expect(await checked.catch(({ stdout }) => stdout || "it failed")).toBe("");
});

describe.each(NODES.map((node, index) => [node, `game-${index}`]))("run by %s", (node, game) => {
  const houserules = async (line) => JSON.parse(await run(folder, node, COMMAND, ...line.split(" "), "--json"));

  beforeAll(() => houserules(`new ${game}`));

  test("a new game passes its check", async () => {
    expect(await houserules(`check ${game}`)).toMatchObject({ diagnostics: [] });
  });

  test("two workers give the figures that one gives", async () => {
    const simulate = (workers) => houserules(`simulate infection2 --variant hunter --games 3000 --workers ${workers}`);
    const [one, two] = [await simulate(1), await simulate(2)];
    expect(two).toEqual({ ...one, games: 3000, seconds: expect.any(Number) });
  });

  test("it prints the new game's cards and rulebook", async () => {
    const { files, printed } = await houserules(`print ${game} --out ${game}-kit --html-only`);
    expect(files).toEqual(expect.arrayContaining([`${game}-kit/cards.html`, `${game}-kit/rulebook.html`]));
    expect(readFileSync(join(folder, `${game}-kit/cards.html`), "utf8")).toContain(printed[0].name);
  });

  test("it serves the playground, with its scripts and the new game's files", async () => {
    const words = [COMMAND, "playground", game, "--port", "0", "--json"];
    const server = spawn(node, words, { cwd: folder, env: USERS_ENV, stdio: ["ignore", "pipe", "inherit"] });
    const exit = once(server, "exit");
    onTestFinished(async () => {
      server.kill();
      await exit;
    });
    const { address } = JSON.parse(String(await once(server.stdout, "data")));
    const get = (path) => fetch(new URL(path, address));
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await get("/")).text());
    expect((await get(script)).headers.get("content-type")).toContain("javascript");
    expect(await (await get("/folder/files")).text()).toContain("rule play");
  });

  test("a program imports the library and the schema", async () => {
    writeFileSync(join(folder, "program.mjs"), PROGRAM);
    expect(JSON.parse(await run(folder, node, "program.mjs"))).toMatchObject({
      outcome: "stalemate",
      metrics: { days: 3 },
      title: "a houserules game or variant",
    });
  });
});

import { describe, expect, test } from "vitest";
import { filesFrom } from "../../dsl/source/files.ts";
import { Game } from "../../interpreter/game.ts";
import { readDraft, readPosition, withEdits } from "../../playground/storage/formats.ts";
import { gameOfLink, unpackLink } from "../../playground/storage/link.ts";
import { BUNDLED_GAMES } from "../../playground/workspace/bundled.ts";
import { readPlaytests } from "../../workshop/table/playtests/read.ts";
import { folderWith } from "../support/command.ts";
import { gameAt } from "../support/games.ts";
import { clientOf, hostIn } from "../support/hosting.ts";
import { RELEASES, readIn, unpack } from "./releases.ts";

/** The links and the draft are one game of Pig to 20 points, in which the first player has banked 9. */
function expectSprint(texts, { game, variants }, { players, seed, index, moves }) {
  const rules = Game.from({ files: filesFrom(texts), game, variants });
  expect(texts[variants[0]]).toContain("Più veloce ♠");
  const match = rules.resume({ format: 1, game, variants, set: [], players, seed, index, steps: moves });
  expect(match.view("onlooker").variables.banked).toEqual({ "seat-0": 9, "seat-1": 0, "seat-2": 0 });
  expect(rules.program(players).game.params.find(({ id }) => id === "goal").value).toMatchObject({ value: 20 });
}

describe.each(RELEASES)("what was kept with release %s", (release) => {
  const unpacked = () => {
    const place = folderWith();
    unpack(release, place.folder);
    return place;
  };

  test.each(["bundled", "own"])("the record of a game by %s rules replays to its end", (whose) => {
    const path = `kept/${whose}.record.json`;
    const { outcome, names } = JSON.parse(readIn(release, path));
    const { status, json } = unpacked().run(`replay ${path} --json`);
    expect([status, json().result.outcome]).toEqual([0, outcome]);
    expect(
      json()
        .view.log.map(({ text }) => text)
        .join(),
    ).toContain(names[0]);
  });

  test.each(["full", "short"])("a %s share link opens, with its house rule and its game so far", async (length) => {
    const shared = await unpackLink(readIn(release, `kept/${length}-link.txt`).trim());
    expectSprint(withEdits(gameOfLink(shared, BUNDLED_GAMES).game.texts, shared), shared, shared);
  });

  test("a draft opens, likewise", () => {
    const draft = readDraft(readIn(release, "kept/draft.json"), "the draft");
    expectSprint(withEdits(draft.files, draft), draft, readPosition(readIn(release, "kept/place.json"), "the place"));
  });

  test("a hosted table goes on, with its player in their seat", async () => {
    const { room } = JSON.parse(readIn(release, "kept/table.host.json"));
    const host = await hostIn(unpacked().folder, "rules/tic-tac-toe --save kept/table.host.json", { isAsTyped: true });
    const phone = await clientOf(host, { key: room.key, token: room.seats[0].token });
    // Two of the nine squares are taken.
    await expect.poll(() => phone.frame()?.play?.scene.question?.offers.length, { timeout: 60_000 }).toBe(7);
  });

  test("every row of a playtest log counts", () => {
    const { outcomes } = gameAt("tic-tac-toe").rules;
    const versions = [JSON.parse(readIn(release, "stamps.json"))["tic-tac-toe"]];
    const { playtests, problems } = readPlaytests("playtests.csv", readIn(release, "kept/playtests.csv"), {
      outcomes,
      versions,
    });
    expect(problems).toEqual([]);
    expect(playtests).toMatchObject([{ outcome: "first", players: 2, version: versions[0] }]);
  });
});

import { expect, test } from "vitest";
import { folderWith } from "../../support/command.ts";
import { runInProcess } from "../../support/in-process.ts";

/** Everyone takes a gem from a bag of five, and then a die decides: half of the games are hits. */
const GAME = `format: 1
players: { min: 2, max: 4, default: 2 }
params: { needs: 4 }
cards: { gem: { ruby: { count: 5 } } }
zones:
  bag: { holds: gem, starts_with: every gem, seen_by: everyone }
  purse: { holds: gem, per: player, seen_by: everyone }
variables: { die: { start: 0 } }
outcomes:
  hit: { when: die >= params.needs, winners: "players[1]" }
  miss: { when: true }
rules: |
  rule play:
    for each player:
      move top of bag to player.purse
    die = roll(6)
`;
const CROWD = 'params: { needs: "if count(players) is 4 then 1 else 4" }';
const FAULT = "rules: |\n  after play when count(players) is 4: die = 6 / (die - die)\n";

async function diff(variant, flags = "--json", game = GAME) {
  const { folder } = folderWith({ "game.yaml": game, "v.yaml": variant });
  const result = await runInProcess(
    folder,
    `diff . --variant v.yaml --games 400 --bots random ${flags}`.trim().split(" "),
  );
  return { ...result, json: () => JSON.parse(result.stdout) };
}

const ONLY_WITH_FOUR = {
  players: 2,
  outcomes: { hit: { delta: 0 } },
  byPlayers: {
    2: { outcomes: { hit: { delta: 0 } } },
    3: { outcomes: { hit: { delta: 0 } } },
    4: { outcomes: { hit: { before: expect.closeTo(0.5, 0.8), after: 1, withinNoise: false } } },
  },
};

test.each([
  ["counts the players", CROWD],
  ["depends on them without counting them", "rules: |\n  after play when count(bag) < 2: die = 6"],
])("a change that %s is played at every number", async (_, variant) => {
  expect((await diff(variant)).json()).toMatchObject(ONLY_WITH_FOUR);
});

test.each(["", "--markdown"])("diff %s says where the effect is, and never that there is none", async (flag) => {
  const { stdout } = await diff(CROWD, flag);
  expect(stdout).toMatch(/With 4 players[^]*hit.*100\.0%.*higher/);
  expect(stdout).toContain("Figures moved by more than noise with 4 players, and none did with 2 or 3 players.");
  expect(stdout).not.toContain("no effect");
});

test("one that counts the players is played at every number even if it shows at the usual one", async () => {
  const { byPlayers } = (await diff('params: { needs: "if count(players) is 4 then 7 else 1" }')).json();
  expect(Object.values(byPlayers).map(({ outcomes }) => outcomes.hit.after)).toEqual([1, 1, 0]);
});

test("a plain change is played at the usual number, and at all with --players all", async () => {
  const easy = "params: { needs: 1 }";
  expect((await diff(easy)).json().byPlayers).toBeUndefined();
  expect((await diff(easy, "")).stdout).toContain("For other numbers of players, use --players all.");
  const { outcomes, byPlayers } = (await diff(easy, "--players all --json")).json();
  expect(Object.keys(byPlayers)).toEqual(["2", "3", "4"]);
  expect(byPlayers[2].outcomes).toEqual(outcomes);
  expect(byPlayers[3].outcomes).toEqual((await diff(easy, "--players 3 --json")).json().outcomes);
});

test("a number that is asked for is the only one played, and the verdict names it", async () => {
  expect((await diff(CROWD, "--players 3 --json")).json().byPlayers).toBeUndefined();
  expect((await diff(CROWD, "--players 3")).stdout).toContain("no effect with 3 players");
});

test("a bot for each seat fixes the number, and the report says what that leaves out", async () => {
  const { notes, byPlayers } = (await diff(CROWD, "--bots random,random --json")).json();
  expect([notes, byPlayers]).toEqual([[expect.stringContaining("other numbers of players")], undefined]);
  expect((await diff(CROWD, "--bots random,random --players all")).status).toBe(2);
});

test("a number that only the new rules allow is compared with the nearest", async () => {
  expect((await diff("players: { max: 5 }")).json().byPlayers[5]).toMatchObject({ players: 5, playersBefore: 4 });
});

test("rules that go wrong at another number fail the command, unless they are the earlier ones", async () => {
  expect(await diff(FAULT, "")).toMatchObject({ status: 1, stderr: expect.stringContaining("a game of 4 players") });
  const broken = `${GAME}    if count(players) is 4:\n      stumble\n  rule stumble:\n    die = 6 / (die - die)\n`;
  const { status, json } = await diff("rules: |\n  remove rule stumble", "--json", broken);
  expect([status, Object.keys(json().byPlayers)]).toEqual([0, ["2", "3"]]);
  expect(json().notes).toEqual([expect.stringContaining("With 4 players the earlier rules go wrong")]);
});

test("a side's wins are totalled unasked, so an outcome that gives way to another is not read as a loss", async () => {
  // The first player wins on 4 to 6 before, and on 3 to 6 after, but by `hit` only on a 4.
  const lucky = 'outcomes: { add: { lucky: { before: hit, when: "die in [3, 5, 6]", winners: "players[1]" } } }';
  const { sides, outcomes, byPlayers } = (await diff(lucky, "--players all --json")).json();
  const total = { outcomes: ["lucky", "hit"], delta: expect.closeTo(1 / 6, 1) };
  expect(outcomes.hit.delta).toBeCloseTo(-1 / 3, 0.8);
  for (const each of [sides, byPlayers[4].sides]) expect(Object.values(each)).toMatchObject([total]);
  expect((await diff(lucky, "")).stdout).toMatch(
    /Wins by side.*\n.*lucky \+ hit.* higher\n[^]*^hit .*lower, part of /m,
  );
  expect((await diff(lucky, "--markdown")).stdout).toMatch(/Wins by side[^]*\*\*higher\*\*[^]*^\| hit \|/m);
});

import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bundledGames, namedFile, sourcesUnder } from "../../../cli/files/locate.ts";
import { Game } from "../../../interpreter/game.ts";
import { botsFor } from "../../../workshop/bots/registry.ts";
import { compareWithBots, programWith } from "../../support/compiled-bots.ts";
import { dedent, gameAt, gameFrom, sourcesFrom } from "../../support/games.ts";
import { withRandomBots } from "../../support/random-bots.ts";
import { randomCardGame } from "../../support/random-card-games.ts";
import { randomGame, withCopiesSettled } from "../../support/random-games.ts";

const FIXTURES = readdirSync("test/fixtures/games").map((name) => `test/fixtures/games/${name}`);
const BENCHMARKS = ["test/bench/games/infection2-styles.yaml", "test/bench/games/market-town"];
/** `RANDOM_BOTS=100..200` tries other seeds. */
const [FIRST, END] = (process.env.RANDOM_BOTS ?? "0..1").split("..").map(Number);
const SEEDS = Array.from({ length: END - FIRST }, (_, offset) => FIRST + offset);

function seated(game, ids) {
  const players = game.players.default;
  return botsFor(
    game,
    Array.from({ length: players }, (_, seat) => ids[seat % ids.length]),
    players,
  );
}

describe("generated code makes the picks that a written bot makes from its observations", () => {
  const written = [...bundledGames(), ...BENCHMARKS]
    .map((name) => ({ name, game: gameAt(name) }))
    .flatMap(({ name, game }) => game.rules.bots.map(({ id }) => ({ name, id, game })));

  it.each(written)("for $id in $name, alone and beside a random bot", ({ id, game }) => {
    for (const ids of [[id], ["random", id]]) {
      const { picks, ...faults } = compareWithBots(game, seated(game, ids), 3);
      expect(faults).toEqual({ faults: 0, givenUp: 0, difference: undefined });
      expect(picks).toBeGreaterThan(0);
    }
  });

  it.each([
    ["the fixtures", (seed) => FIXTURES.map((name) => [name, sourcesUnder(namedFile(name)), seed])],
    [
      "games of hidden cards",
      (seed) =>
        [0, 1]
          .map((each) => 2 * seed + each)
          .map((own) => ["cards", sourcesFrom(withCopiesSettled(randomCardGame(own), own)), own]),
    ],
    [
      "random games",
      (seed) =>
        [0, 1, 2, 3]
          .map((each) => 4 * seed + each)
          .map((own) => ["game", sourcesFrom(withCopiesSettled(randomGame(own), own)), own]),
    ],
  ])("for random bots in %s, faults included", { timeout: 120_000 * SEEDS.length }, (_, gamesOf) => {
    const total = { games: 0, picks: 0, faults: 0, givenUp: 0 };
    for (const [name, sources, seed] of SEEDS.flatMap(gamesOf)) {
      const game = Game.from(withRandomBots(sources, seed));
      const ids = [["plain", "prying", "random"], ["prying"], ["plain"]][seed % 3];
      const { difference, ...counts } = compareWithBots(game, seated(game, ids), 4);
      expect(difference, `${name}, seed ${seed}`).toBeUndefined();
      for (const [key, count] of Object.entries({ ...counts, games: 4 })) total[key] += count;
    }
    if (process.env.RANDOM_BOTS) console.log(total);
    // Agreement would mean little if generated code had left the games to the bots themselves.
    expect(total.picks).toBeGreaterThan(2 * total.games);
    expect(total.givenUp).toBeLessThanOrEqual(0.2 * total.games);
  });
});

const YAML = `
  cards:
    card: { ace: { count: 4 }, two: { count: 5 }, jack: { count: 3 } }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    hand: { per: player, seen_by: owner }
    field: { per: player, seen_by: everyone }
  variables:
    wear: { per: card, type: number }
    total: { per: player, start: 0 }
  limits: { steps: 20000 }
  outcomes: { over: { winners: highest(player by player.total) } }
`;
const RULES = dedent(`
  rule play:
    shuffle deck
    repeat 4 times:
      for each player:
        deal from deck to player.hand
        player chooses card from usable(player), or passes
        if card is not none:
          player.total += card.wear
          move card to player.field
          card.wear += random(1..3)
      at once for each player:
        player chooses bid from 0..40, or passes
        player.total += bid otherwise 0
    end with over
  define usable(player) = player.hand + player.field
  define climb(height):
    let reached = 0
    while reached < height:
      reached += 1
    return reached
`);

describe("a compiled bot", () => {
  const compared = (choice: string, lines: string) => {
    const game = gameFrom({ yaml: YAML, rules: `${RULES}bot mine:\n  at play.${choice}:\n    ${lines}\n` });
    const bots = seated(game, ["mine"]);
    return { ...compareWithBots(game, bots, 6), hasKnowledge: programWith(game, bots).layout.knowledge !== undefined };
  };

  it.each([
    ["card", "prefer card.wear", false],
    ["card", "weigh card by 1 + sum(other.wear for each other in usable(me) - [card])\n    weigh pass by 3", false],
    ["card", "pick pass when count(deck) < 8 and ace in next(me).field", false],
    ["card", "prefer owner_of(card) is me and zone_of(card) is me.field", true],
    ["card", "pick two when jack not in next(me).hand", true],
    ["bid", "prefer -abs(bid - me.total)\n    weigh pass by 0", false],
    ["bid", "weigh bid by 0\n    weigh pass by 0", false],
  ])("at %s follows `%s`, and keeps what seats know only if it must", (choice, lines, hasKnowledge) => {
    expect(compared(choice, lines)).toMatchObject({ difference: undefined, faults: 0, givenUp: 0, hasKnowledge });
  });

  it.each([
    ["runs out of steps", "prefer climb(bid * 1000)"],
    ["fails on an option that it would not have taken", "pick 3\n    prefer 1 mod (bid - 3)"],
  ])("gives up a game in which a line %s", (_, lines) => {
    expect(compared("bid", lines)).toMatchObject({ difference: undefined, faults: 6 });
  });
});

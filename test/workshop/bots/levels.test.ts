import { expect, test } from "vitest";
import { learnerFor, RANDOM, tableBot, tableBotId, tableBotIds, usualBot } from "../../../workshop/bots.ts";
import { simulate } from "../../../workshop/simulation.ts";
import { gameAt, gameFrom } from "../../support/games.ts";
import { policyOf } from "../../support/policies.ts";

test("an easy bot plays clearly better than a random one, and clearly worse than a practised one", () => {
  const game = gameAt("tic-tac-toe");
  const policy = policyOf(game, 5);
  const [random, easy, practised] = [RANDOM, tableBot(game, "easy", policy), tableBot(game, "practised", policy)].map(
    (bot) => simulate(game, { games: 600, bots: [RANDOM, bot] }).seats[1],
  );
  expect(easy.low).toBeGreaterThan(random.high);
  expect(easy.high).toBeLessThan(practised.low);
});

const withOwn = (...names: string[]) =>
  gameFrom({
    yaml: "outcomes:\n  done: {}",
    rules: `rule play:\n  players[1] chooses amount from 1..3\n  end with done\n${names.map((name) => `bot ${name}:\n  at play.amount:\n    pick 3\n`).join("")}`,
  });

test("a game's own bot keeps a level's name, and the usual bot is then still the learnt one", () => {
  const game = withOwn("easy", "practised");
  for (const name of ["easy", "practised"]) {
    expect(learnerFor(game, tableBotId(game, name))).toBeUndefined();
    expect(tableBot(game, name).script?.id).toBe(name);
  }
  expect([usualBot(withOwn()), usualBot(game)]).toEqual(["practised", "learned"]);
  expect(usualBot(withOwn("practised", "learned"))).toBe("learned:100");
  expect(tableBotIds(game)).toEqual(expect.arrayContaining(["random", "easy", "practised", "learned", "search"]));
});

test("a level that is misspelt is suggested", () => {
  expect(() => tableBotId(withOwn(), "practiced")).toThrow("did you mean `practised`?");
});

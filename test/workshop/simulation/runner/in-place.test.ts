import { afterEach, describe, expect, it, vi } from "vitest";
import { botsFor } from "../../../../workshop/bots/registry.ts";
import { Playouts } from "../../../../workshop/simulation/runner/playouts.ts";
import { Runner } from "../../../../workshop/simulation/runner/runner.ts";
import { simulate } from "../../../../workshop/simulation/simulate.ts";
import { dedent, gameFrom } from "../../../support/games.ts";

const YAML = `
  cards:
    card: { ace: { points: 11 }, two: { points: 2, count: 4 }, jack: { points: 10, count: 3 } }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    hand: { per: player, seen_by: owner }
    discards: { seen_by: everyone }
  variables:
    total: { per: player, start: 0 }
  scoring: { played: { points: player.total } }
  invariants: { is_small: "all(player.total < 40 for each player)" }
  outcomes: { over: { winners: highest(player by player.total) } }
`;
const RULES = dedent(`
  rule play:
    shuffle deck
    for each player:
      deal 3 from deck to player.hand
    repeat 2 times:
      for each player:
        player chooses card from player.hand
        move card to discards
        player.total += card.points
    end with over
`);
const withBot = (line: string) => gameFrom({ yaml: YAML, rules: `${RULES}bot keen:\n  at play.card:\n    ${line}\n` });

afterEach(() => vi.unstubAllGlobals());

/** Gives what counts the pieces of code that are generated from now on. */
function generatedCode() {
  const calls: unknown[] = [];
  const construct = (target, args) => (calls.push(args), Reflect.construct(target, args));
  vi.stubGlobal("Function", new Proxy(Function, { construct }));
  return calls;
}

describe("games with written bots", () => {
  const game = withBot("weigh card by card.points + count(discards)");

  it.each([[["keen"]], [["random", "keen"]], [["keen", "search:5"]]])(
    "give the same figures on either engine with %s, and generate code only on the fast one",
    (bots) => {
      const options = { games: 20, bots, cards: true, halfway: true };
      const generated = generatedCode();
      const reference = simulate(game, { ...options, engine: "reference" });
      expect(generated).toEqual([]);
      expect(simulate(game, options)).toEqual(reference);
      expect(generated.length).toBeGreaterThan(0);
    },
  );

  it.each(["usual", "at the end", "always"] as const)(
    "ask no bot on the fast engine, though they are watched, replayed, and have invariants tested: %s",
    (invariants) => {
      const bots = botsFor(game, ["keen"], 2);
      const asked = bots.map((bot) => vi.spyOn(bot, "choose"));
      const collect = { cardWins: true, halfwayLeader: true } as const;
      const playOn = (engine) =>
        new Runner({ players: 2, seed: 0, bots: ["keen"], engine, invariants, collect }, { game }, bots).play(0, 10);
      const fast = playOn("fast");
      for (const choose of asked) expect(choose).not.toHaveBeenCalled();
      expect(playOn("reference")).toEqual(fast);
      for (const choose of asked) expect(choose).toHaveBeenCalled();
    },
  );

  it.each([{}, { cardWins: true }])("meet a bot's own faults alike on either engine, collecting %j", (collect) => {
    const faulty = withBot("weigh card by 10 - card.points");
    const plan = { players: 2, seed: 0, bots: ["keen"], invariants: "never", onFailure: "count", collect } as const;
    const [fast, reference] = (["fast", "reference"] as const).map((engine) =>
      new Runner({ ...plan, engine }, { game: faulty }).play(0, 20),
    );
    expect(fast).toEqual(reference);
    expect(fast.failures.map(({ diagnostic }) => diagnostic.message)).toEqual(["this gives a weight of -1"]);
    expect(fast.failures[0].count).toBeLessThan(20);
    const playouts = new Playouts(faulty, botsFor(faulty, ["keen"], 2), 0);
    expect(() => playouts.play(fast.failures[0].example)).toThrow(/weight of -1\n.*game.rules:13:/);
  });
});

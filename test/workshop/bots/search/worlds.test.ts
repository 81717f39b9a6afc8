import { describe, expect, test } from "vitest";
import { chanceSize } from "../../../../interpreter/runtime/chance.ts";
import { firstWaiting, optionCount } from "../../../../interpreter/runtime/decisions.ts";
import { Speaker } from "../../../../interpreter/text/speaker.ts";
import { metropolisMove } from "../../../../workshop/bots/search/beliefs.ts";
import { Evidence } from "../../../../workshop/bots/search/evidence.ts";
import { Rng } from "../../../../workshop/bots/search/rng.ts";
import { Searcher } from "../../../../workshop/bots/search/searcher.ts";
import { WorldReplay } from "../../../../workshop/bots/search/world-replay.ts";
import { playOut } from "../../../../workshop/bots/seating.ts";
import { suspicionsOf } from "../../../../workshop/table/suspicions/suspicions.ts";
import { bundled, imagine, matchAfter, picksOf, replay, spies } from "./games.ts";

/** Walks the whole tree. For all that a seat may have observed when it is asked: the probability of each history behind it. */
function enumerate(program, seat, picks = [], probability = 1, found = new Map()) {
  const { machine, seen, story } = replay(program, seat, picks);
  if (machine.status === "over") return found;
  const asked = firstWaiting(machine);
  if (asked === seat) {
    const key = JSON.stringify(seen);
    const odds = found.get(key) ?? new Map();
    found.set(key, odds.set(story, (odds.get(story) ?? 0) + probability));
  }
  const size = asked < 0 ? chanceSize(machine) : optionCount(machine, asked);
  for (let pick = 0; pick < size; pick++) enumerate(program, seat, [...picks, pick], probability / size, found);
  return found;
}

describe("imagined worlds replay to exactly the seat's observations", () => {
  test.each([
    ["infection2", 3],
    ["crazy-eights", 1],
    ["mafia", 6],
    ["kuhn-poker", 4],
    ["pig", 1],
  ])("in %s", (id, games) => {
    const game = bundled(id);
    let [turns, found] = [0, 0];
    for (let index = 0; index < games; index++) {
      const seat = index % game.players.default;
      playOut(game.start({ seed: 2, index }), [], (match) => {
        if (match.pending[0]?.seat !== seat || match.decisionsMade(seat) > 12) return;
        const observations = match.observations(seat);
        const worlds = imagine(match.program, seat, observations, 64);
        turns++;
        found += Number(worlds.length > 0);
        for (const world of worlds.filter((_, place) => place % 20 === 0))
          expect(replay(match.program, seat, picksOf(world)).seen).toEqual(observations);
      });
    }
    expect(turns).toBeGreaterThan(3);
    expect(found / turns).toBeGreaterThanOrEqual(0.9);
  });
});

describe("worlds come as often as their exact odds say", () => {
  const SIZE = 2000;

  test.each([
    ["two-player Kuhn poker", () => bundled("kuhn-poker").program(2), [0, 1], 1],
    ["three-player Kuhn poker", () => bundled("kuhn-poker").program(3), [0, 2], 3],
    ["a game in which a spy has more options", () => spies().program(3), [0], 37],
  ])("in %s, against a walk of the whole tree", (_, programOf, seats, every) => {
    const program = programOf();
    for (const seat of seats) {
      const cases = [...enumerate(program, seat)].filter((_, place) => place % every === 0);
      expect(cases.length).toBeGreaterThan(2);
      for (const [key, odds] of cases) {
        const total = [...odds.values()].reduce((sum, each) => sum + each);
        const worlds = imagine(program, seat, JSON.parse(key), SIZE);
        const [stories, counts] = [new Map(), new Map()];
        for (const world of worlds) {
          const picks = picksOf(world);
          if (!stories.has(picks.join())) stories.set(picks.join(), replay(program, seat, picks).story);
          const story = stories.get(picks.join());
          counts.set(story, (counts.get(story) ?? 0) + 1);
        }
        expect(new Set(counts.keys())).toEqual(new Set(odds.keys()));
        // Four and a half standard errors of an even share, among this many independent worlds.
        for (const [story, odd] of odds)
          expect(Math.abs(counts.get(story) / worlds.length - odd / total), story).toBeLessThan(0.05);
      }
    }
  });

  const GESTURES = "1:nod 1:wave 2:nod";
  const game = spies();
  const spyOdds = (steps) => {
    const match = matchAfter(game, 3, `seat-2 ${steps}`);
    const [role] = suspicionsOf(match.program, 0, match.observations(0), new Speaker("en", [])).secrets;
    expect(role.values.map(({ id }) => id)).toEqual(["citizen", "spy"]);
    return role.players.map(({ shares }) => shares[1]);
  };

  test("two plain gestures against one make a player half as likely to be the spy", () => {
    // Player 2 as the spy: 1/4 × 1/4 × 1/2. Player 3: 1/2 × 1/2 × 1/4.
    expect(Math.abs(spyOdds(GESTURES)[0] - 1 / 3)).toBeLessThan(0.06);
  });

  test("an unseen errand against a pass makes a player three times as likely", () => {
    // Player 2 as the spy: 1/3 × 3/4 × 1/2. Player 3: 2/3 × 1/2 × 1/4.
    expect(Math.abs(spyOdds(`${GESTURES} 0:nod 1:shop 2:pass`)[0] - 3 / 5)).toBeLessThan(0.06);
  });

  test("a gesture that only the spy has gives them away", () => {
    expect(spyOdds("1:nod 1:nod 2:wink")).toEqual([0, 1]);
  });

  test("stirring alone brings one world to the exact odds, as a repaired one needs", () => {
    const match = matchAfter(game, 3, `seat-2 ${GESTURES} 0:nod 1:shop 2:pass`);
    const [{ program }, observations] = [match, match.observations(0)];
    const evidence = new Evidence(program, 0, observations);
    const replay = new WorldReplay(Searcher.of(program).engine, evidence, observations.length, new Rng(3), new Map());
    let [world] = imagine(program, 0, observations, 8);
    let second = 0;
    for (let move = 0; move < 20_000; move++) {
      world = metropolisMove(replay, world);
      second += Number(world.steps[0].meaning === 2);
    }
    expect(Math.abs(second / 20_000 - 3 / 5)).toBeLessThan(0.03);
  });
});

describe("suspicions", () => {
  const suspicions = (match, seat) =>
    suspicionsOf(match.program, seat, match.observations(seat), new Speaker("en", [])).secrets;

  test("a hand is either card that the seat does not hold, and is certain once shown", () => {
    const game = bundled("kuhn-poker");
    const [hand] = suspicions(matchAfter(game, 2, "queen king"), 0);
    expect(hand.values.map(({ id }) => id)).toEqual(["jack", "king"]);
    expect(Math.abs(hand.players[0].shares[0] - 1 / 2)).toBeLessThan(0.06);
    const [shown] = suspicions(matchAfter(game, 2, "queen king 0:pass 1:pass"), 0);
    expect(shown).toMatchObject({ values: [{ id: "king" }], players: [{ seat: 1, shares: [1] }] });
  });

  test("a seat that has voted keeps them while the others vote", () => {
    const match = matchAfter(bundled("mafia"), 6, "seat-0 0:seat-1");
    match.choose(5, "seat-2");
    const shares = suspicions(match, 5)[0].players.map((player) => player.shares[1]);
    expect(shares[1]).toBe(0);
    for (const share of shares.toSpliced(1, 1)) expect(Math.abs(share - 1 / 4)).toBeLessThan(0.07);
  });

  test("a large hand is not guessed at", () => {
    expect(suspicions(bundled("crazy-eights").start({ seed: 1 }), 0)).toEqual([]);
  });
});

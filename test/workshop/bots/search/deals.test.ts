import { describe, expect, test } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { cardsOf, FACE } from "../../../../interpreter/runtime.ts";
import { Speaker } from "../../../../interpreter/text/speaker.ts";
import { latestDeal, positionOf } from "../../../../workshop/bots/search/world.ts";
import { playOut } from "../../../../workshop/bots/seating.ts";
import { simulate } from "../../../../workshop/simulation/simulate.ts";
import { suspicionsOf } from "../../../../workshop/table/suspicions/suspicions.ts";
import { gameFrom } from "../../../support/games.ts";
import { bundled, imagine, matchAfter, picksOf, replay } from "./games.ts";

const petition = bundled("test/fixtures/games/petition");

/** Four deals of six tricks, in which suit must be followed. */
const whist = (chooses: string) =>
  gameFrom({
    players: "4",
    yaml: `
      sets:
        rank: [nine, ten, jack, queen, king, ace]
        suit: [clubs, diamonds, hearts, spades]
      cards:
        card: { one_per: [rank, suit] }
      zones:
        deck: { starts_with: every card, seen_by: nobody }
        hand: { per: player, seen_by: owner }
        trick: { seen_by: everyone }
      outcomes:
        over: { winners: every player }
    `,
    rules: `
      define follows(card) = trick is empty or card.suit is (bottom of trick).suit
      define may_play(player, card) = follows(card) or not any(held in player.hand where follows(held))

      rule play:
        repeat 4 times:
          shuffle deck
          for each player:
            move top 6 of deck to player.hand
          for each round in 1..6:
            for each player in players starting with players[round mod 4 + 1]:
              player ${chooses} card from player.hand where may_play(player, card)
              move card to trick
            move trick to deck
        end with over
    `,
  });

describe("over several deals, nearly every decision has a world", () => {
  test.each([
    ["sixteen cards and several rounds", () => petition, 5],
    ["Hearts", () => openGame({ game: "test/bench/games/hearts", variants: [], set: ["params.goal=30"] }), 2],
    ["a game in which cards are chosen in secret and then shown", () => whist("secretly chooses"), 3],
  ])("in %s", (_, gameOf, games) => {
    const { searches } = simulate(gameOf(), { games, bots: ["search:10", "random", "random", "random"] });
    expect(searches.decisions).toBeGreaterThan(40);
    expect(searches.withoutWorld / searches.decisions).toBeLessThanOrEqual(0.03);
  });
});

test.each([
  ["cards with copies", () => petition],
  ["suits that must be followed", () => whist("chooses")],
])("with %s, a world of a later deal is still a whole game that fits, and ends at its position", (_, gameOf) => {
  const pilesOf = (table) =>
    table.program.layout.places.map((place) => cardsOf(table, place).map((card) => card & FACE));
  let dealtAgain = 0;
  playOut(gameOf().start({ seed: 3 }), [], (match) => {
    if (match.pending[0]?.seat !== 2) return;
    const { program } = match;
    for (const world of imagine(program, 2, match.observations(2), 8).slice(0, 2)) {
      const { seen, machine } = replay(program, 2, picksOf(world));
      expect(seen).toEqual(match.observations(2));
      expect(pilesOf({ program, state: positionOf(world) })).toEqual(pilesOf(machine));
      dealtAgain += Number(latestDeal(world)?.deal === "fresh");
    }
  });
  expect(dealtAgain).toBeGreaterThan(10);
});

describe("a secret that outlasts a deal", () => {
  /** After three deals, each of the others makes a gesture. Only a spy can wink. */
  const spying = (setup: string, isSpy: string) =>
    gameFrom({
      players: "3",
      yaml: `
        sets:
          gesture: [nod, wave, wink, shrug]
        cards:
          card: { low: { count: 1 }, middle: { count: 1 }, high: { count: 1 } }
        zones:
          deck: { starts_with: every card, seen_by: nobody }
        variables:
          spy: { per: player, start: false, seen_by: owner }
        outcomes:
          over: { winners: every player }
      `,
      rules: `
        rule play:
          let watcher = players[1]
          let recruit = random(players)
          ${setup}
          repeat 3 times:
            shuffle deck
            show top of deck
            watcher chooses pause from 1..2
          for each player in players starting after watcher:
            player chooses gesture where ${isSpy} or gesture in [nod, wave]
          end with over
      `,
    });
  const DEALS = "seat-2 low 0:1 high 0:1 middle 0:1";

  test("keeps its odds", () => {
    const match = matchAfter(spying("recruit.spy = true", "player.spy"), 3, `${DEALS} 1:nod`);
    const [spy] = suspicionsOf(match.program, 0, match.observations(0), new Speaker("en", [])).secrets;
    // A spy nods one time in four, and anyone else one time in two.
    expect(Math.abs(spy.players[0].shares[1] - 1 / 3)).toBeLessThan(0.06);
  });

  test.each([
    ["a variable", "recruit.spy = true", "player.spy"],
    ["a name given by `let`", "do nothing", "player is recruit"],
  ])("is found again, from a single wrong guess, when it lies in %s", (_, setup, isSpy) => {
    const game = spying(setup, isSpy);
    for (const [recruit, gestures] of [
      [1, "1:wink 2:nod"],
      [2, "1:nod 2:wink"],
    ]) {
      const match = matchAfter(game, 3, `${DEALS.replace("2", `${recruit}`)} ${gestures}`);
      expect(imagine(match.program, 0, match.observations(0), 1).map(({ steps }) => steps[0].meaning)).toEqual([
        Number(recruit) + 1,
      ]);
    }
  });
});

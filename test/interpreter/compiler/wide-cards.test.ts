import { describe, expect, it } from "vitest";
import { LIMITS } from "../../../dsl/source.ts";
import { lower } from "../../../interpreter/runtime.ts";
import { gameFrom } from "../../support/games.ts";
import { compareEngines, compareResumed } from "../../support/lockstep.ts";

const FACES = 4_200;
const LAST = LIMITS.players - 1;
const game = gameFrom({
  players: `${LIMITS.players}`,
  yaml: `
    cards:
      card:
${Array.from({ length: FACES }, (_, at) => `        c${FACES - at}: { rank: ${FACES - at} }`).join("\n")}
    zones:
      deck: { starts_with: every card where card.rank <= 72, seen_by: nobody }
      hand: { per: player, seen_by: owner }
      pot: { holds: card, seen_by: nobody }
    variables:
      laid: { per: player, type: card, seen_by: owner }
      total: { per: player, start: 0, seen_by: owner }
    outcomes:
      done: { winners: player where player.total mod 2 is 0 }
  `,
  rules: `
    rule play:
      for each player:
        deal 3 from deck to player.hand
      for each player:
        player chooses card from player.hand
        player.laid = card
        if card is not none and card in player.hand: player.total += card.rank
        move card to pot
        player.total += count(other in [card, top of player.hand] where other is player.laid)
      end with done
  `,
});

describe("the most seats, with thousands of different cards", () => {
  it("the last seat knows the card that it laid face down, and the others do not", () => {
    const match = game.start();
    for (let seat = 0; seat < LAST; seat++) match.choose(seat, match.pending[0].options[0].id);
    const [{ id }] = match.pending[0].options;
    match.choose(LAST, id);
    const faceLaid = (seat) => match.observations(seat).findLast(({ event }) => event === "move").args[4];
    expect(faceLaid(LAST)).toBe(FACES + 1 - Number(id.slice(1)));
    expect(faceLaid(LAST)).toBeGreaterThan(4_096);
    expect(Array.from({ length: LAST }, (_, seat) => faceLaid(seat))).toEqual(Array(LAST).fill(0));
  });

  it.each([false, true])("both engines agree, with knowledge kept: %s", (knowledge) => {
    const program = lower(game.rules, LIMITS.players, [], { knowledge });
    const sound = { errors: 0, givenUp: 0, notice: undefined };
    expect(compareEngines(program, { directed: 1, random: 3 })).toEqual(sound);
    expect(compareResumed(program, { games: 1, rollouts: 1 })).toMatchObject(sound);
  });
});

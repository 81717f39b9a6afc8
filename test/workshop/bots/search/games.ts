import { openGame } from "../../../../cli/files/locate.ts";
import { Machine } from "../../../../interpreter/reference/machine.ts";
import { firstWaiting } from "../../../../interpreter/runtime/decisions.ts";
import type { Bot } from "../../../../workshop/bots/model/bot.ts";
import { botNamed } from "../../../../workshop/bots/registry.ts";
import { Rng } from "../../../../workshop/bots/search/rng.ts";
import { Searcher } from "../../../../workshop/bots/search/searcher.ts";
import { letBotChoose } from "../../../../workshop/bots/seating.ts";
import { gameFrom } from "../../../support/games.ts";

export const bundled = (game: string) => openGame({ game, variants: [], set: [] });

/** A match after some steps, with spaces between: a result of chance, or a seat and its option, as in `2:pass`. */
export function matchAfter(game, players: number, steps: string, seed = 0) {
  const recorded = steps.split(/\s+/).map((step) => {
    const [seat, option] = step.split(":");
    return option ? { seat: Number(seat), choice: "", option } : { chance: "", result: step };
  });
  return game.resume({ format: 1, game: "", variants: [], set: [], players, seed, index: 0, steps: recorded });
}

export function choiceOf(game, match, seat, bot: string | Bot = "search:60") {
  const made = match.record.steps.length;
  letBotChoose(match, seat, typeof bot === "string" ? botNamed(game, bot) : bot);
  return match.record.steps[made].option;
}

/** Plays picks on the reference interpreter, and gives what one seat observed and the results and answers that there were. */
export function replay(program, seat, picks) {
  const [seen, story] = [[], []];
  const machine = new Machine(program, (observation, audience) => {
    if (audience & (1 << seat)) seen.push(observation);
    if (audience & (1 << 30) && ["chance", "chose"].includes(observation.event)) story.push(observation.args.join());
  });
  machine.reset().start();
  for (const pick of picks) {
    if (machine.status === "chance") machine.settle(pick);
    else machine.choose(firstWaiting(machine), pick);
  }
  return { machine, seen, story: story.join(" ") };
}

export const picksOf = (world) => world.steps.map((step) => step.pick);

export function imagine(program, seat, observations, size, moves = 1) {
  return Searcher.of(program).imagine(seat, observations, { size, samples: 1, moves }, new Rng(1));
}

/** A spy has four gestures and three errands where the others have two and one. Player 1 watches, and then accuses. */
export const spies = () =>
  gameFrom({
    players: "3",
    yaml: `
      sets:
        role: [citizen, spy]
        gesture: [nod, wave, wink, shrug]
        errand: [shop, steal, signal]
      variables:
        role: { per: player, start: citizen, seen_by: owner }
      outcomes:
        caught: { winners: every player where player.role is citizen }
        escaped: { winners: every player where player.role is spy }
    `,
    rules: `
      rule setup:
        let recruit = random(players)
        recruit.role = spy

      rule play:
        gesticulate(players[2])
        gesticulate(players[2])
        gesticulate(players[3])
        pause(players[1])
        go_out(players[2])
        go_out(players[3])
        accuse(players[1])

      rule gesticulate(player):
        player chooses gesture where player.role is spy or gesture in [nod, wave]

      rule pause(player):
        player chooses gesture where gesture in [nod, wave]

      rule go_out(player):
        player secretly chooses errand where player.role is spy or errand is shop, or openly passes

      rule accuse(player):
        player chooses suspect from players where suspect is not player
        if suspect.role is spy:
          end with caught
        end with escaped
    `,
  });

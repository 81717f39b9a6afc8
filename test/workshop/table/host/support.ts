import { letBotChoose } from "../../../../workshop/bots/seating.ts";
import { type Guest, Room } from "../../../../workshop/table/host/room.ts";
import { gameFrom } from "../../../support/games.ts";

/** After the first player's open move, the second takes some steps that nobody sees. Then the third moves openly. */
export function nightWith({ steps, options = 2 }) {
  return gameFrom({
    players: "3",
    yaml: "outcomes:\n  dawn: {}",
    rules: `
      rule play:
        players[1] chooses opening from 1..2
        announce "Night falls."
        repeat ${steps} times:
          players[2] secretly chooses prowl from 1..${options}
        announce "Day breaks."
        players[3] chooses closing from 1..2
        end with dawn
    `,
  });
}

export function optionsFor(game, more = {}) {
  let tokens = 0;
  return {
    game,
    heading: { title: "", about: "", variants: [], version: "000000", language: "en", hasSecrets: false },
    bots: ["random"],
    secrets: { token: () => `token ${++tokens}`, seed: (number) => number, isSame: (a, b) => a === b },
    ...more,
  };
}

export function roomOf(game, names: string[], more = {}) {
  const room = new Room(optionsFor(game, more));
  const guests = names.map((name) => {
    const guest: Guest = {};
    room.take(guest, { is: "sit", name });
    return guest;
  });
  return { room, guests };
}

export const frameOf = (room, guest) => room.frameFor(guest, new Set());

/** Does all that needs no person, one decision at a time, and calls `onStop` at each stop as soon as it is known. */
export function settle({ hostedGame }, onStop = () => {}) {
  for (;;) {
    while (hostedGame.show()) onStop();
    const decision = hostedGame.automaticDecision;
    if (!decision) return;
    hostedGame.decide((match) =>
      "bot" in decision ? letBotChoose(match, decision.seat) : match.choose(decision.seat, decision.option),
    );
  }
}

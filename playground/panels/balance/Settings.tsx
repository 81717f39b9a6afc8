import type { JSX } from "preact";
import { players } from "../../workspace/state.ts";
import { games, knownBots, seatBots, tableBot } from "./measuring.ts";
import { BotPicker, CountPicker } from "./pickers.tsx";

const GAME_COUNTS = [1_000, 10_000, 100_000];

/** Who plays, and how many games. */
export function Settings(): JSX.Element {
  const bots = Array.from({ length: players.value }, (_, seat) => seatBots.value[seat] ?? tableBot.value);
  const isBySeat = seatBots.value.length > 0;
  const seatAll = (bot: string): void => {
    seatBots.value = isBySeat ? [undefined] : [];
    tableBot.value = bot;
  };
  const seatOne = (seat: number, bot: string): void => {
    seatBots.value = bots.with(seat, bot).map((each) => (each === tableBot.value ? undefined : each));
  };
  return (
    <div class="balance-settings">
      <CountPicker label="Games" counts={GAME_COUNTS} count={games.value} onPick={(count) => (games.value = count)} />
      <BotPicker label="Bots" bot={tableBot.value} onPick={seatAll} />
      {(knownBots.value.length > 1 || isBySeat) && (
        <label>
          <input type="checkbox" checked={isBySeat} onChange={() => (seatBots.value = isBySeat ? [] : [undefined])} />
          Seat by seat
        </label>
      )}
      {isBySeat && (
        <div class="balance-seats">
          {bots.map((bot, seat) => (
            <BotPicker key={seat} label={`Player ${seat + 1}`} bot={bot} onPick={(picked) => seatOne(seat, picked)} />
          ))}
        </div>
      )}
    </div>
  );
}

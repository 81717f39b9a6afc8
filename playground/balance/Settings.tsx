import type { JSX } from "preact";
import { players } from "../workspace/state.ts";
import { GAME_COUNTS, games, knownBots, seatBots, tableBot } from "./measuring.ts";

export function BotPicker({
  label,
  bot,
  onPick,
}: {
  label: string;
  bot: string;
  onPick: (bot: string) => void;
}): JSX.Element {
  return (
    <label>
      {label}
      <select class="field small" value={bot} onChange={(event) => onPick(event.currentTarget.value)}>
        {[...new Set([...knownBots.value, bot])].map((id) => (
          <option key={id}>{id}</option>
        ))}
      </select>
    </label>
  );
}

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
      <label>
        Games
        <select
          class="field small"
          value={games.value}
          onChange={(event) => (games.value = Number(event.currentTarget.value))}
        >
          {GAME_COUNTS.map((count) => (
            <option key={count} value={count}>
              {count.toLocaleString("en-US")}
            </option>
          ))}
        </select>
      </label>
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

import type { JSX } from "preact";
import { mayBePanel } from "../../../workshop/simulation.ts";
import { Checkbox } from "../../ui/controls.tsx";
import { players } from "../../workspace/state.ts";
import { BotPicker, CountPicker } from "./pickers.tsx";
import { knownBots } from "./state.ts";
import { chartedBot, games, seatBots, tableBot } from "./wanted.ts";

const GAME_COUNTS = [1_000, 10_000, 100_000];

/** Who plays, and how many games. */
export function Settings(): JSX.Element {
  const bots = Array.from({ length: players.value }, (_, seat) => seatBots.value[seat] ?? chartedBot.value);
  const isBySeat = seatBots.value.length > 0;
  const seatAll = (bot: string): void => {
    seatBots.value = isBySeat && !mayBePanel(bot) ? [undefined] : [];
    tableBot.value = bot;
  };
  const seatOne = (seat: number, bot: string): void => {
    seatBots.value = bots.with(seat, bot).map((each) => (each === chartedBot.value ? undefined : each));
  };
  return (
    <div class="row">
      <CountPicker label="Games" counts={GAME_COUNTS} value={games.value} onPick={(count) => (games.value = count)} />
      <BotPicker label="Bots" offersPanel value={isBySeat ? chartedBot.value : tableBot.value} onPick={seatAll} />
      {(knownBots.value.length > 1 || isBySeat) && (
        <Checkbox isOn={isBySeat} onChange={(isOn) => (seatBots.value = isOn ? [undefined] : [])}>
          Seat by seat
        </Checkbox>
      )}
      {isBySeat && (
        <div class="row balance-seats">
          {bots.map((bot, seat) => (
            <BotPicker key={seat} label={`Player ${seat + 1}`} value={bot} onPick={(picked) => seatOne(seat, picked)} />
          ))}
        </div>
      )}
    </div>
  );
}

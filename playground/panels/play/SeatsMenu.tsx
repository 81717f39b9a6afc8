import type { JSX } from "preact";
import { type Frame, USUAL_BOT } from "../../../workshop/table.ts";
import { Pawn } from "../../table/Tokens.tsx";
import { Select } from "../../ui/controls.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { send } from "./state.ts";

/** Who plays each seat. A change takes effect at once, with a new deal if a new person could know too much of this one. */
export function SeatsMenu({ frame: { seats, bots } }: { frame: Frame }): JSX.Element {
  const seatThem = (player: (seat: number, now: string) => string): void =>
    send({ is: "arrange", seats: seats.map((each, seat) => player(seat, each.isNamed ? each.player : USUAL_BOT)) });
  const options = [["human", "A person"] as const, ...bots.map((bot) => [bot, `Bot: ${bot}`] as const)];
  return (
    <Popover label="Seats" face="Seats" button={{ class: "button small" }}>
      <div class="play-seats">
        {seats.map(({ label, player }, seat) => (
          <label key={label.text} class="play-seat">
            <span aria-hidden="true">
              <Pawn label={label} />
            </span>
            <span>{label.text}</span>
            <Select
              label={label.text}
              options={options}
              value={player}
              onPick={(picked) => seatThem((each, now) => (each === seat ? picked : now))}
            />
          </label>
        ))}
        <div class="play-row">
          <button type="button" class="button small" onClick={() => seatThem(() => "human")}>
            All people
          </button>
          <button
            type="button"
            class="button small"
            onClick={() => seatThem((_, now) => (now === "human" ? USUAL_BOT : now))}
          >
            All bots
          </button>
        </div>
      </div>
    </Popover>
  );
}

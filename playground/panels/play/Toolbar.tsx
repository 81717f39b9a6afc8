import type { JSX } from "preact";
import type { Frame, Viewpoint } from "../../../workshop/table.ts";
import { Select } from "../../ui/controls.tsx";
import { GameMenu } from "./GameMenu.tsx";
import { SeatsMenu } from "./SeatsMenu.tsx";
import { newGame, send, whyNot } from "./state.ts";
import { Timeline } from "./Timeline.tsx";

function ViewpointPicker({ frame: { viewpoint, seats, isRecording } }: { frame: Frame }): JSX.Element {
  const people = seats.filter(({ player }) => player === "human").length;
  const choices: [Viewpoint, string][] = [
    ["all-seeing", "All-seeing"],
    ["onlooker", "An onlooker"],
    ...seats.map(({ label }, seat): [Viewpoint, string] => [seat, label.text]),
  ];
  if (!isRecording) choices.unshift(["players", people > 1 ? "Each in turn" : people > 0 ? "Yourself" : "No seat"]);
  const pick = (picked: Viewpoint): void => {
    whyNot.value = undefined;
    send({ is: "arrange", viewpoint: picked });
  };
  return (
    <label class="play-viewpoint">
      <span class="muted">See it as</span>
      <Select label="See it as" options={choices} value={viewpoint} onPick={pick} />
    </label>
  );
}

export function Toolbar({ frame }: { frame: Frame }): JSX.Element {
  return (
    <div class="play-toolbar hstack">
      <Timeline shown={frame.shown} />
      <div class="play-tools">
        <ViewpointPicker frame={frame} />
        {!frame.isRecording && <SeatsMenu frame={frame} />}
        {!frame.isRecording && (
          <button type="button" class="button small" onClick={() => newGame()}>
            New game
          </button>
        )}
        <GameMenu frame={frame} />
      </div>
    </div>
  );
}

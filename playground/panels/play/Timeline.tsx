import type { JSX } from "preact";
import { capitalised } from "../../../dsl/source.ts";
import type { FrameView } from "../../../workshop/table.ts";
import { IconButton, Select } from "../../ui/controls.tsx";
import { PACES, pace, pause, seek, send } from "./state.ts";

/** It counts only the moves that the viewer saw made. Under a cover it counts nothing. */
export function Timeline({ shown }: { shown?: FrameView }): JSX.Element {
  const { moment = 0, moments = 0, awaits } = shown ?? {};
  const isPaused = pause.value !== undefined;
  const forward = (): void => {
    if (moment < moments) return seek(moment + 1);
    pause.value = "asked";
    send({ is: "step", moments: 1 });
  };
  return (
    <div class="play-timeline" role="group" aria-label="Timeline">
      <IconButton icon="back" label="Step back" disabled={moment === 0} onClick={() => seek(moment - 1)} />
      <IconButton
        icon={isPaused ? "play" : "pause"}
        label={isPaused ? "Play" : "Pause"}
        onClick={() => (pause.value = isPaused ? undefined : "asked")}
      />
      <IconButton icon="forward" label="Step forward" disabled={awaits !== "step"} onClick={forward} />
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={moments}
        value={moment}
        disabled={moments === 0}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="play-count figure muted">{shown && `${moment} of ${moments}`}</span>
      <Select
        label="Pace"
        title="How fast the bots move"
        options={(Object.keys(PACES) as (keyof typeof PACES)[]).map((id) => [id, capitalised(id)])}
        value={pace.value}
        onPick={(id) => (pace.value = id)}
      />
    </div>
  );
}

import type { JSX } from "preact";
import { capitalised } from "../../../dsl/source/wording.ts";
import type { FrameView } from "../../../workshop/table/play/frame.ts";
import { Select } from "../../ui/controls.tsx";
import { PACES, pace, pause, seek, send } from "./state.ts";

const SHAPES = {
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  play: "M4.5 2.5v11L13.5 8z",
};

interface ControlProps {
  name: string;
  shape: keyof typeof SHAPES;
  isOff: boolean;
  act: () => void;
}

function Control({ name, shape, isOff, act }: ControlProps): JSX.Element {
  return (
    <button type="button" class="button quiet icon small" aria-label={name} title={name} disabled={isOff} onClick={act}>
      <svg viewBox="0 0 16 16" width="14" height="14" fill="currentColor" aria-hidden="true">
        <path d={SHAPES[shape]} />
      </svg>
    </button>
  );
}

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
      <Control name="Step back" shape="back" isOff={moment === 0} act={() => seek(moment - 1)} />
      <Control
        name={isPaused ? "Play" : "Pause"}
        shape={isPaused ? "play" : "pause"}
        isOff={false}
        act={() => (pause.value = isPaused ? undefined : "asked")}
      />
      <Control name="Step forward" shape="forward" isOff={awaits !== "step"} act={forward} />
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

import type { JSX, TargetedEvent, TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { counted } from "../../../dsl/source.ts";
import type { Frame } from "../../../workshop/table.ts";
import { Icon } from "../../ui/Icon.tsx";
import { MenuItem, Popover } from "../../ui/Popover.tsx";
import { gameIndex, seed } from "../../workspace/state.ts";
import { downloadRecord, openRecord } from "./records.ts";
import { newGame, saveAsScenario, takeUp } from "./state.ts";

/** The seed gives away the deal, so only the all-seeing are shown it. */
function SeedForm({ isShown }: { isShown: boolean }): JSX.Element {
  const deal = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    newGame(Number(new FormData(event.currentTarget).get("seed")));
    event.currentTarget.reset();
  };
  return (
    <form class="play-seed" onSubmit={deal}>
      <div class="play-row">
        <input
          class="field small"
          name="seed"
          aria-label="Seed"
          placeholder="Seed"
          required
          inputMode="numeric"
          pattern="-?[0-9]{1,15}"
          title="A whole number"
        />
        <button type="submit" class="button small">
          Deal from this seed
        </button>
      </div>
      {isShown && (
        <small class="muted">
          This is game {gameIndex.value + 1} of seed {seed.value}.
        </small>
      )}
    </form>
  );
}

export function GameMenu({ frame: { asides, viewpoint, isRecording } }: { frame: Frame }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    const file = currentTarget.files?.[0];
    if (file) void openRecord(file).finally(() => (currentTarget.value = ""));
  };
  const face = (
    <>
      <Icon name="more" />
      {asides.length > 0 && <span class="badge">{asides.length}</span>}
    </>
  );
  return (
    <>
      <Popover label="More about this game" face={face} button={{ class: "button small" }}>
        <MenuItem run={saveAsScenario}>
          Save as a scenario <small class="muted">shows secrets</small>
        </MenuItem>
        <MenuItem run={downloadRecord}>Download the record</MenuItem>
        <MenuItem run={() => picker.current?.click()}>Open a record</MenuItem>
        {!isRecording && <SeedForm isShown={viewpoint === "all-seeing"} />}
        {asides.length > 0 && <h3 class="eyebrow play-asides">Set aside</h3>}
        {asides.toReversed().map(({ place, isSameDeal, decisions }) => (
          <MenuItem key={place} run={() => takeUp(place)}>
            {isSameDeal ? "Other line" : "Earlier game"} {place + 1}{" "}
            {decisions !== undefined && <small class="muted">{counted(decisions, "move")}</small>}
          </MenuItem>
        ))}
      </Popover>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        aria-label="Record to open"
        hidden
        onChange={pick}
      />
    </>
  );
}

import type { JSX, TargetedEvent, TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { counted } from "../../dsl/wording.ts";
import type { Frame } from "../../workshop/play/frame.ts";
import { gameIndex, seed } from "../workspace/state.ts";
import { Popover } from "./Popover.tsx";
import { downloadRecord, openRecord } from "./records.ts";
import { newGame, saveAsScenario, takeUp } from "./state.ts";

/** The seed gives away the deal, so only the all-seeing are shown it. */
function SeedForm({ isShown, close }: { isShown: boolean; close: () => void }): JSX.Element {
  const deal = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    newGame(Number(new FormData(event.currentTarget).get("seed")));
    close();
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

export function GameMenu({ frame: { asides, eyes, isRecording } }: { frame: Frame }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    const file = currentTarget.files?.[0];
    if (file) void openRecord(file).finally(() => (currentTarget.value = ""));
  };
  const contents = (close: () => void): JSX.Element => {
    const item = (text: string, act: () => void, note?: string): JSX.Element => (
      <button
        key={text}
        type="button"
        class="button quiet play-item"
        onClick={() => {
          close();
          act();
        }}
      >
        {text}
        {note && <small class="muted">{note}</small>}
      </button>
    );
    return (
      <>
        {item("Save as a scenario", saveAsScenario, "shows secrets")}
        {item("Download the record", downloadRecord)}
        {item("Open a record", () => picker.current?.click())}
        {!isRecording && <SeedForm isShown={eyes === "all-seeing"} close={close} />}
        {asides.length > 0 && <h3 class="eyebrow">Set aside</h3>}
        {asides
          .toReversed()
          .map(({ place, isSameDeal, decisions }) =>
            item(
              `${isSameDeal ? "Other line" : "Earlier game"} ${place + 1}`,
              () => takeUp(place),
              decisions === undefined ? undefined : counted(decisions, "move"),
            ),
          )}
      </>
    );
  };
  return (
    <>
      <Popover name="More" face={asides.length > 0 ? `⋯ ${asides.length}` : "⋯"}>
        {contents}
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

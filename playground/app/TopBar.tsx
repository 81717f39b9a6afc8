import type { JSX } from "preact";
import { counted } from "../../dsl/source.ts";
import { Select } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { offerSheet } from "../workspace/starting.ts";
import { language, players, summary, wantedPlayers } from "../workspace/state.ts";
import { Compare } from "./Compare.tsx";
import { FilesMenu } from "./FilesMenu.tsx";
import { GamePicker } from "./GamePicker.tsx";
import { Share } from "./Share.tsx";
import { StorageStatus } from "./StorageStatus.tsx";

function Players(): JSX.Element | null {
  if (!summary.value) return null;
  const { min, max } = summary.value.players;
  const counts = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return (
    <Select
      class="app-setting"
      label="Players"
      disabled={min === max}
      options={counts.map((count) => [count, counted(count, "player")])}
      value={players.value}
      onPick={(count) => (wantedPlayers.value = count)}
    />
  );
}

/** Each language is named in itself. */
function languageName(code: string): string {
  try {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
    return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
  } catch {
    return code;
  }
}

function Language(): JSX.Element | null {
  const codes = [...new Set([...(summary.value?.languages ?? []), language.value])];
  if (codes.length < 2) return null;
  return (
    <Select
      class="app-setting"
      label="Language"
      options={codes.map((code) => [code, languageName(code)])}
      value={language.value}
      onPick={(code) => (language.value = code)}
    />
  );
}

export function TopBar(): JSX.Element {
  return (
    <header class="app-bar hstack">
      <h1 class="app-brand hstack">
        <img src="./icon.svg" alt="" width="26" height="26" />
        <span>houserules</span>
      </h1>
      <GamePicker />
      <button type="button" class="button app-start" onClick={() => offerSheet([])}>
        <Icon name="plus" />
        Start a game
      </button>
      <div class="app-settings hstack">
        <Players />
        <Language />
        <Compare />
      </div>
      <div class="app-actions hstack">
        <StorageStatus />
        <a class="button quiet" href="./manual.html" target="_blank" rel="noreferrer">
          Manual
        </a>
        <FilesMenu />
        <Share />
      </div>
    </header>
  );
}

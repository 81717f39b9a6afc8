import type { JSX } from "preact";
import { counted } from "../../dsl/source.ts";
import { gameList, switchGame } from "../storage/open-game.ts";
import { Select } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import type { ListedGame } from "../workspace/games.ts";
import { language, original, players, summary, wantedPlayers } from "../workspace/state.ts";
import { aboutOf, titleOf } from "../workspace/titles.ts";
import { Compare } from "./Compare.tsx";
import { FilesMenu } from "./FilesMenu.tsx";
import { Share } from "./Share.tsx";
import { StorageStatus } from "./StorageStatus.tsx";

const GROUPS: [ListedGame["home"], string][] = [
  ["link", "From a link"],
  ["folder", "Saved in your folder"],
  ["copy", "Copies kept in this browser"],
  ["bundled", "Bundled games"],
];

function GamePicker(): JSX.Element {
  const titled = gameList.value.map((game) => ({ ...game, title: titleOf(game.texts, game.game, language.value) }));
  const nameOf = (game: (typeof titled)[number]): string => {
    const number = titled.filter(({ home, title }) => home === "copy" && title === game.title).indexOf(game) + 1;
    return number === 0 ? game.title : `${game.title} (copy${number > 1 ? ` ${number}` : ""})`;
  };
  const open = titled.find(({ id }) => id === original.value.id);
  const change = async (select: HTMLSelectElement): Promise<void> => {
    if (!(await switchGame(select.value))) select.value = original.peek().id;
  };
  return (
    <div class="app-game-picker select-face" title={open && aboutOf(open.texts, open.game, language.value)}>
      <span class="truncate" aria-hidden="true">
        {open && nameOf(open)}
      </span>
      <Icon name="down" />
      <select aria-label="Game" value={original.value.id} onChange={(event) => void change(event.currentTarget)}>
        {GROUPS.filter(([home]) => titled.some((game) => game.home === home)).map(([home, label]) => (
          <optgroup key={home} label={label}>
            {titled
              .filter((game) => game.home === home)
              .map((game) => (
                <option key={game.id} value={game.id}>
                  {nameOf(game)}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
    </div>
  );
}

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
      <div class="app-settings hstack">
        <Players />
        <Language />
        <Compare />
      </div>
      <div class="app-actions hstack">
        <StorageStatus />
        <FilesMenu />
        <Share />
      </div>
    </header>
  );
}

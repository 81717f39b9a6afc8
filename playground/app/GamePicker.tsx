import type { JSX } from "preact";
import { gameList, switchGame } from "../storage/open-game.ts";
import { Icon } from "../ui/Icon.tsx";
import type { ListedGame } from "../workspace/games.ts";
import { language, original } from "../workspace/state.ts";
import { aboutOf, titleOf } from "../workspace/titles.ts";

const GROUPS: [ListedGame["home"], string][] = [
  ["link", "From a link"],
  ["folder", "Saved in your folder"],
  ["copy", "Copies kept in this browser"],
  ["bundled", "Bundled games"],
];

export function GamePicker(): JSX.Element {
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

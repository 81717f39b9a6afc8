import type { JSX } from "preact";
import { gameList, switchGame } from "../storage/open-game.ts";
import { Icon } from "../ui/Icon.tsx";
import type { ListedGame } from "../workspace/games.ts";
import { edited, language, original } from "../workspace/state.ts";
import { aboutOf, titleOf } from "../workspace/titles.ts";

const GROUPS: [ListedGame["home"], string][] = [
  ["link", "From a link"],
  ["folder", "Saved in your folder"],
  ["copy", "Your games"],
  ["bundled", "Bundled games"],
];

export function GamePicker(): JSX.Element {
  const titled = gameList.value.map((game) => {
    const main = game.id === original.value.id ? edited.value.texts[game.game] : game.editedMain;
    const texts = main === undefined ? game.texts : { [game.game]: main };
    return { ...game, texts, title: titleOf(texts, game.game, language.value) };
  });
  /** Only a game that shares its name with another is marked as a copy. */
  const nameOf = (game: (typeof titled)[number]): string => {
    if (game.home !== "copy") return game.title;
    const namesakes = titled.filter(({ title }) => title === game.title);
    const copies = namesakes.filter(({ home }) => home === "copy");
    const number = copies.indexOf(game) + Number(copies.length < namesakes.length);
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

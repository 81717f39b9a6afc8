import { gameName } from "../workspace/games.ts";
import { edited, houseRule, wantedPlayers } from "../workspace/state.ts";
import { offeredVariants } from "../workspace/variants.ts";
import { zipOf } from "./archive.ts";
import { download } from "./download.ts";
import { settingsFile } from "./zip-settings.ts";

export function downloadAll(): void {
  const { texts, game, variants } = edited.peek();
  const settings = { game, variants, houseRule: houseRule.peek(), players: wantedPlayers.peek() };
  const isPlain = offeredVariants.peek().length + variants.length === 0 && settings.players === undefined;
  download(`${gameName(game)}.zip`, zipOf({ ...texts, ...(isPlain ? {} : settingsFile(settings)) }));
}

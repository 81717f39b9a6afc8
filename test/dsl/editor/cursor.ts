import { filesFrom } from "../../../dsl/source/files.ts";
import { ParseCache } from "../../../dsl/source/parse-cache.ts";
import { dedent } from "../../support/games.ts";

export const GAME = {
  "game.yaml": dedent(`
    format: 1
    players: 2
    include: [play.rules]
    params:
      goal: 10
    sets:
      colour: [red, blue]
    cards:
      spell:
        bolt: { cost: 2, colour: red, about: Strikes at once. }
        ward: { cost: 1, colour: blue, count: 3 }
    zones:
      deck: { holds: spell, starts_with: every spell, seen_by: nobody }
      hand: { holds: spell, per: player, seen_by: owner }
    variables:
      coins: { per: player, start: 0 }
      round: { start: 0, about: How long it has gone on. }
    outcomes:
      rich: { when: round > params.goal }
    `),
  "play.rules": dedent(`
    rule play:
      repeat:
        round += 1
        for each player:
          take_turn(player)
        check outcomes
    rule take_turn(player):
      "Pick a spell, and pay for it."
      player chooses card from deck
      player.coins -= card.cost + tax(player)
    define tax(player) = player.coins / 2
    `),
};

const memory = new ParseCache();

/** The game with these files in it. One of them has a `‸` where the cursor is. */
export function marked(files: Record<string, string>) {
  const texts = { ...GAME, ...files };
  const [file, text] = Object.entries(texts).find(([, each]) => each.includes("‸")) ?? ["", ""];
  const lines = text.slice(0, text.indexOf("‸")).split("\n");
  if (file) texts[file] = text.replace("‸", "");
  const variants = "house.yaml" in texts ? ["house.yaml"] : [];
  const sources = { files: { ...filesFrom(texts), memory }, game: "game.yaml", variants };
  return [sources, { file, line: lines.length, column: lines.at(-1).length + 1 }] as const;
}

export const inVariant = (text) => marked({ "house.yaml": text });
export const inRules = (text) => marked({ "play.rules": GAME["play.rules"] + text });
/** As a last step of `take_turn`. */
export const inTurn = (step) => marked({ "play.rules": GAME["play.rules"].replace("define", `  ${step}\ndefine`) });
export const inGame = (file, old, text) => marked({ [file]: GAME[file].replace(old, text) });

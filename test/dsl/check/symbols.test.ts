import { expect, it } from "vitest";
import { load } from "../../../dsl/load.ts";
import { positionOf } from "../../../dsl/source/spans.ts";
import { sourcesFrom } from "../../support/games.ts";

it("half-typed rules still give their symbols, and where each mention is declared", () => {
  const { game, index } = load(
    sourcesFrom({
      yaml: "variables:\n  coins: { per: player, start: 0 }",
      rules: "rule play:\n  if (:\n  for each player:\n    earn(player)\nrule earn(player):\n  player.coins += ",
    }),
  );
  const place = (span) => `${span.file.path}:${positionOf(span).line}`;
  expect(game).toBeUndefined();
  expect(index.symbols.map(({ what, id }) => `${what} ${id}`)).toEqual(["variable coins", "rule play", "rule earn"]);
  expect(index.mentions.map(({ span, symbol }) => [symbol.id, place(span), place(symbol.span)])).toContainEqual([
    "earn",
    "game.rules:4",
    "game.rules:5",
  ]);
});

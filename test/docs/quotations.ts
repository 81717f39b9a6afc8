import { existsSync } from "node:fs";
import { expect } from "vitest";
import { openGame, openKeepingTexts, sourcesOf } from "../../cli/files/locate.ts";
import { load } from "../../dsl/load.ts";
import { formatDiagnostic } from "../../dsl/source/diagnostic.ts";
import { letBotChoose, playOut } from "../../workshop/bots/seating.ts";
import { saveScenario } from "../../workshop/table/play/save-scenario.ts";
import { withheldFrom } from "../../workshop/table/why/why-not.ts";
import { fencesOf, isQuotationOf } from "./pages.ts";

const plain = (game) => ({ game, variants: [], set: [] });

function reasonLines(reasons, indent = "") {
  return reasons.flatMap(({ quote, says, because }) => [
    `${indent}${quote} ${says}\n`,
    ...reasonLines(because, `${indent}  `),
  ]);
}

/** By a fence's marks: a check that the product gives what the fence holds. */
export const QUOTATIONS = {
  "text misspelt-cell": (body) => {
    const sheet = fencesOf("docs/spreadsheets.md").find(({ marks }) => marks.join(" ") === "csv cards").body;
    const base = sourcesOf(plain("infection2"));
    const texts = {
      "v.yaml": "cards: { character: { from: characters.csv } }",
      "characters.csv": sheet.replace("check", "chek"),
    };
    const files = { read: (path) => texts[path] ?? base.files.read(path) };
    const error = load({ ...base, files, variants: ["v.yaml"] }).diagnostics.find(
      ({ severity }) => severity === "error",
    );
    expect(`${formatDiagnostic(error)}\n`).toBe(body);
  },

  "text schema-line": (body) => {
    expect(/\$schema=\.\.\/node_modules\/houserules\/(.+)/.exec(body)[1]).toSatisfy(existsSync);
  },

  "text why-not": (body) => {
    const game = openGame(plain("infection2"));
    const answers = Array.from({ length: 30 }, (_, seed) => {
      const match = game.start({ seed });
      while (match.pending[0].prompt !== "Which action?") letBotChoose(match, match.pending[0].seat);
      const kill = withheldFrom(match, match.pending[0].seat).find(({ label }) => label === "Kill");
      return reasonLines(kill?.reasons() ?? []).join("");
    });
    expect(answers).toContain(body.replace(/^.* cannot choose Kill, because:\n/, ""));
  },

  "text saved-scenario": (body) => {
    const { game, rules } = openKeepingTexts(plain("tic-tac-toe"));
    const match = game.start({ seed: 1 });
    match.choose(0, "square_2_2");
    expect(`${saveScenario(rules, game, match).text.trim()}\n`).toSatisfy((text) => isQuotationOf(body, text));
  },

  "json pile": (body) => {
    const shape = (value) => JSON.stringify(value).match(/"\w+":/g);
    const match = playOut(openGame(plain("infection2")).start({ seed: 1 }));
    const piles = Object.values(match.copy(3).view(0).zones.pile);
    expect(new Set(shape(JSON.parse(body)))).toEqual(new Set(piles.flatMap(shape)));
  },
};

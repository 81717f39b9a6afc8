import { expect, test } from "vitest";
import { loadGame } from "../../../library/index.ts";
import { folderWith } from "../../support/command.ts";

const FILES = {
  "la città/game.yml": `format: 1
name: Città d’oro
players: 2
include: [le regole.rules]
cards:
  unità: { from: le unità.csv }
zones:
  deck: { starts_with: every unità, seen_by: nobody }
outcomes:
  done:
metrics:
  total: sum(card.età for each card in deck)
`,
  "la città/le regole.rules": "rule play:\n\tannounce “È qui: {re}.”\n\tend with done\n",
  "la città/le unità.csv": "Id;Name;Count;Età\nre;Il re da 5 €;2;40\npapà;Papà;1;7\n",
  "la città/variants/più re.yml": "cards:\n  unità:\n    re: { count: 3 }\n",
};

const utf16 = (text) => Buffer.from(text, "utf16le");
const IN_1252 = { "’": "\x92", "“": "\x93", "”": "\x94", "€": "\x80" };

test.each([
  ["UTF-8", (text) => text],
  ["UTF-8 with a mark and Windows line ends", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => utf16(`\uFEFF${text}`)],
  ["UTF-16 without a mark", utf16],
  ["UTF-16 with the high byte first", (text) => utf16(`\uFEFF${text}`).swap16()],
  [
    "Windows-1252",
    (text) =>
      Buffer.from(
        text.replace(/[’“”€]/g, (mark) => IN_1252[mark]),
        "latin1",
      ),
  ],
])("files saved as %s, named .yml and with spaces and accents in their paths, give the same game", async (_, save) => {
  const { folder, write } = folderWith();
  for (const [path, text] of Object.entries(FILES)) write(path, save(text));
  const game = await loadGame(`${folder}/la città`, { variants: ["più re"] });
  const match = game.start();
  expect(game.name).toBe("Città d’oro");
  expect(match.result?.metrics.total).toBe(3 * 40 + 7);
  expect(match.view(0).log.map(({ text }) => text)).toContain("È qui: Il re da 5 €.");
});

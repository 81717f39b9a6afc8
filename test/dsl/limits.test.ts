import { expect, test } from "vitest";
import { load } from "../../dsl/load.ts";
import { filesFrom } from "../../dsl/source/files.ts";
import { LIMITS } from "../../dsl/source/limits.ts";
import { check, setting, tiny } from "./mistakes-support.ts";

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const playing = (steps) => `rule play:\n${steps}\n  end with done`;
const withPlayers = (players) => ({
  texts: { ...tiny("").texts, "game.yaml": tiny("").texts["game.yaml"].replace("players: 2", `players: ${players}`) },
});
const bomb = `params:\n  a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n${times(12, (n) => `  a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join(", ")}]`)}`;

const withTable = (table) => ({ texts: { ...tiny("cards: { card: { from: cards.csv } }").texts, "cards.csv": table } });

test.each([
  ["a billion copies in a table", () => withTable("id,count\nace,1000000000"), "too many cards"],
  [
    "too many different cards",
    () => withTable(`id\n${times(LIMITS.differentCards + 1, (n) => `c${n}`)}`),
    "8,192 rows",
  ],
  ["a table of too many rows", () => withTable(`id\n${"a\n".repeat(3 * LIMITS.rows)}`), "too large"],
  ["a table of too many columns", () => withTable(`id${",a".repeat(LIMITS.tableColumns)}`), "columns"],
  ["a cell that is too long", () => withTable(`id,a\nace,${"a".repeat(LIMITS.cellLength + 1)}`), "longer than"],
  ["a set of too many words", () => tiny(`sets:\n  word:\n${times(LIMITS.rows + 1, (n) => `    - w${n}`)}`), "rows"],
  [
    "a state that is too large",
    () => tiny(`sets: { x: 1..90000 }\nvariables:\n${times(400, (n) => `  v${n}: { per: x, start: 0 }`)}`),
    "2,000,000 numbers",
  ],
  [
    "an endless chain of `else if`",
    () => tiny("", playing(`  if true:\n    stop\n${times(5_000, () => "  else if true:\n    stop")}`)),
    "branches",
  ],
  [
    "an endless chain of includes",
    () => {
      const chain = Array.from({ length: 5_000 }, (_, n) => [`${n}.yaml`, `include: ${n + 1}.yaml`]);
      const { texts } = tiny("");
      const game = texts["game.yaml"].replace("game.rules", "game.rules, 0.yaml");
      return { texts: { ...texts, ...Object.fromEntries(chain), "game.yaml": game } };
    },
    "500 files",
  ],
  ["a file that is too long", () => tiny(`about: ${"x".repeat(LIMITS.fileLength)}`), "longer than"],
  ["aliases that multiply", () => tiny(bomb), "holds too much"],
  ["an alias inside itself", () => tiny("params: &all\n  again: *all"), "holds too much"],
  ["deep square brackets in YAML", () => tiny(`params:\n  a: ${"[".repeat(50_000)}${"]".repeat(50_000)}`), "deep"],
  ["deep braces in YAML", () => tiny(`params: ${"{ a: ".repeat(20_000)}1${" }".repeat(20_000)}`), "deep"],
  ["deep brackets with items between them", () => tiny(`params:\n  a: ${"[1, ".repeat(375_000)}`), "deep"],
  ["deep braces with quoted keys", () => tiny(`params: ${'{"a": '.repeat(250_000)}`), "deep"],
  ["entries inside entries on one line", () => tiny(`params:\n  ${"a: ".repeat(500_000)}`), "deep"],
  [
    "a long file in which no bracket closes",
    () => tiny(`params:\n${times(90_000, (n) => `  a${n}: [1, 2`)}`),
    "this `[` is never closed",
  ],
  ["a long run of closing brackets", () => tiny(`params:\n  a: ${"]".repeat(150_000)}`), "this `]` closes nothing"],
  ["deep indentation in YAML", () => tiny(`params:\n${times(1_500, (n) => `${" ".repeat(n + 1)}a:`)}`), "deep"],
  ["deep brackets in a rule", () => tiny("", playing(`  let x = ${"(".repeat(900)}1${")".repeat(900)}`)), "nested"],
  ["a long run of `not`", () => tiny("", playing(`  let x = ${"not ".repeat(1_500)}true`)), "nested"],
  ["a line of too many words", () => tiny("", playing(`  let x = 1${" + 1".repeat(LIMITS.wordsInLine)}`)), "too long"],
  [
    "deep blocks",
    () => tiny("", playing(times(500, (n) => `${" ".repeat(n + 2)}${n < 499 ? "if true:" : "stop"}`))),
    "nested",
  ],
  [
    "a long chain of parameters",
    () => tiny(`params:\n${times(2_000, (n) => `  p${n}: params.p${n + 1}`)}\n  p2000: 1`),
    "chain",
  ],
  ["too many players", () => withPlayers(LIMITS.players + 1), "too many"],
  [
    "too many copies",
    () =>
      tiny(
        "cards: { card: { ace: { count: 1000000 } } }\nzones: { deck: { starts_with: every card, seen_by: nobody } }",
      ),
    "cards",
  ],
  ["too many rows", () => tiny("sets: { x: 1..1000, y: 1..1000 }\ntables: { cell: { one_per: [x, y] } }"), "rows"],
  ["a number that is too large", () => setting("params.max_days=99999999999"), "large"],
])("%s is refused with a message", (_, written, words) => {
  const [first] = check(written()).filter(({ severity }) => severity === "error");
  expect(first?.message).toContain(words);
});

test("a file with a mistake on every line gives no more messages than the limit", () => {
  const diagnostics = check(tiny("", playing(times(3_000, (n) => `${" ".repeat(2 + (n % 3))}x${n} == 1`))));
  expect(diagnostics.length).toBeGreaterThan(10);
  expect(diagnostics.length).toBeLessThanOrEqual(LIMITS.diagnostics);
});

test("a slip in a table of a thousand cards is still found at its line", () => {
  const rows = times(1_000, (n) => `    c${n}:\n${n === 700 ? " " : ""}      about: A card.\n      count: 1`);
  const heading = tiny("cards:\n  card:").texts["game.yaml"].split("\n").length - 1;
  expect(check(tiny(`cards:\n  card:\n${rows}`))).toMatchObject([{ line: heading + 700 * 3 + 2, column: 8 }]);
});

test("does not try a huge file beside a broken game as a forgotten include", () => {
  const beside = (padding) => ({
    "game.yaml": "format: 1\nplayers: 2\noutcomes: { over: { when: true } }\n",
    "play.rules": `rule play:\n  do nothing\n${"# padding\n".repeat(padding)}`,
  });
  const firstMessage = (texts) => load({ files: filesFrom(texts), game: "game.yaml" }).diagnostics[0].message;
  expect(firstMessage(beside(10))).toContain("needs `play.rules`");
  expect(firstMessage(beside(20_000))).toContain("no rule called `play`");
});

import { describe, expect, test } from "vitest";
import { formatDiagnostic } from "../../dsl/source/diagnostic.ts";
import { CASES } from "./mistakes-cases.ts";
import { check, edit, edits, marksIn, placesOf, variant } from "./mistakes-support.ts";

const JARGON = /token|schema|scalar|mapping|implicit|additional|propert|undefined|null|\bNaN\b|\[object|EOF|\n\s+at /i;

const found = new Map();
const checked = (written) => found.get(written) ?? found.set(written, check(written)).get(written);
const shown = (diagnostics) => diagnostics.map((each) => formatDiagnostic(each)).join("\n");

describe.each(Object.entries(CASES))("a mistake in %s gets one message, at its place", (_, cases) => {
  test.each(cases)("%s", (_title, written, message, hint) => {
    const diagnostics = checked(written);
    expect(placesOf(diagnostics), shown(diagnostics)).toEqual(marksIn(written));
    expect(diagnostics).toHaveLength(1);
    expect(diagnostics[0].message, shown(diagnostics)).toContain(message);
    expect(diagnostics[0].hint, shown(diagnostics)).toContain(hint);
    expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).not.toMatch(JARGON);
  });
});

test("the messages read as they did when they were last reviewed", async () => {
  // Without line numbers, which change whenever the game does.
  const frame = (diagnostic) =>
    formatDiagnostic({ ...diagnostic, line: 1 })
      .replace(/^ +--> .*\n/m, "")
      .replace(/^. \|/gm, "  |")
      .replace(/(\.yaml|\.rules):\d+/g, "$1");
  const pages = Object.entries(CASES).flatMap(([group, cases]) =>
    cases.map(([title, written]) => `# ${group}: ${title}\n${checked(written).map(frame).join("\n")}\n`),
  );
  await expect(pages.join("\n")).toMatchFileSnapshot("mistakes.txt");
});

describe("a mistake inside a YAML string is found at its own line and column", () => {
  const styles = {
    plain: "player.hidden and player.‸alvie",
    "plain, over two lines": "player.hidden\n        and player.‸alvie",
    "single quotes": "'player.hidden and player.‸alvie'",
    "single quotes, over two lines": "'player.hidden\n\n          and player.‸alvie'",
    "double quotes": '"player.hidden and player.‸alvie"',
    "double quotes, with escapes": '"\\x70layer.hidden\\tand \\\n        \\u0070layer.‸alvie"',
    "a literal block": "|\n        player.hidden\n          and player.‸alvie",
    "a folded block": ">- # why not\n        player.hidden\n\n        and player.‸alvie",
    "curly quotes": "“player.hidden and player.‸alvie”",
  };
  test.each(Object.entries(styles))("%s", (_, value) => {
    const written = edit("transitions.yaml", "when: player.hidden", `when: ${value}`);
    expect(placesOf(check(written))).toEqual(marksIn(written));
  });

  test("after doubled apostrophes, in a hole of a text", () => {
    const written = edit("actions.yaml", "attack(player)", `'announce "It''s ''over'' for {‸palyer}"'`);
    expect(placesOf(check(written).filter(({ severity }) => severity === "error"))).toEqual(marksIn(written));
  });
});

describe("several mistakes are reported together", () => {
  const inOrder = (places) => places.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  test.each([
    [
      "in one YAML file, even on a line that had to be repaired",
      edits(
        ["actions.yaml", "effect: attack(player)", "‸effect ‸atack(player)"],
        ["actions.yaml", "      count: 4", "       ‸count: 4"],
        ["actions.yaml", "count: 3", "name: ‸{ en: Cure, it: Curare"],
        ["actions.yaml", "count: 6", "count: ‸true"],
        ["actions.yaml", "effect: player.hidden", "‸efect: player.hidden"],
      ),
    ],
    [
      "in one file of rules",
      edits(
        ["day.rules", "day += 1", "‸dya += 1"],
        ["day.rules", "rule placing:", "rule placing‸"],
        ["day.rules", "if card is none", "if card ‸== none"],
        ["day.rules", "  player.alive = false", "   ‸player.alive = false"],
      ),
    ],
    [
      "across files",
      edits(
        ["actions.yaml", "count: 8", "‸count:8"],
        ["table.yaml", "seen_by: nobody", "‸seen: nobody"],
        ["setup.rules", "shuffle human_deck", "shuffle ‸humans_deck"],
      ),
    ],
    [
      "in a variant",
      variant(`
        ‸nmae: Slow plague
        cards:
          action:
            ‸infcet: { count: 1 }
          character:
            occultist: { can: { add: [‸hied] } }
        rules: |
          after eliminate(player):
            announce "{player} was the {player.‸charcter}"
      `),
    ],
  ])("%s", (_, written) => {
    const diagnostics = check(written);
    expect(inOrder(placesOf(diagnostics)), shown(diagnostics)).toEqual(inOrder(marksIn(written)));
  });
});

import { describe, expect, test } from "vitest";
import { sourcesOf } from "../../../../cli/files/locate.ts";
import { load } from "../../../../dsl/load.ts";
import { filesFrom } from "../../../../dsl/source/files.ts";
import { changesBetween } from "../../../../workshop/authoring/changes/changes.ts";
import { commitMessage } from "../../../../workshop/authoring/changes/commit-message.ts";
import { dedent } from "../../../support/games.ts";

const GAME = dedent(`
  format: 1
  players: 2
  params: { goal: 3 }
  cards:
    hero:
      medic: { count: 2, can: [cure], brave: true }
      thief: { count: 2, can: [hide, cure] }
  tables:
    fate:
      given: [hero]
      lucky: { hero: medic, then: total += 1 }
      plain: { then: total += 2 }
  zones: { deck: { starts_with: every hero, seen_by: everyone } }
  variables: { total: { start: 0 } }
  outcomes: { high: { when: total > params.goal }, low: { when: true } }
  rules: |
    rule play:
      "Draw a hero."
      shuffle deck
      meet(top of deck)
    rule meet(hero):
      if hero.brave and cure in hero.can: follow fate(hero)
    after meet: total += 1
    after meet: total = total * 2
`);
const TO_DEFAULTS = { "medic: { count: 2,": "defaults: { count: 2 }\n    medic: {", "thief: { count: 2,": "thief: {" };

const loaded = (texts, variants: string[] = []) => load({ files: filesFrom(texts), game: "game.yaml", variants });
const plain = loaded({ "game.yaml": GAME });

function rewritten(edits: Record<string, string>) {
  return Object.entries(edits).reduce((text, [from, to]) => {
    expect(text).toContain(from);
    return text.replace(from, to);
  }, GAME);
}

const edited = (edits, more = {}) => changesBetween(plain, loaded({ "game.yaml": rewritten(edits), ...more }));
const under = (variant) => changesBetween(plain, loaded({ "game.yaml": GAME, "v.yaml": variant }, ["v.yaml"]));
const wordsOf = (changes) => changes.map(({ words }) => words);

describe("the changes between two games overlook", () => {
  test.each([
    ["comments and blank lines", { "    shuffle deck\n": "\n    shuffle deck # well\n" }],
    ["brackets and spacing", { "total > params.goal": "(total)>params.goal", "total * 2": "(total*2)" }],
    ["quotes, and yes for true", { "goal: 3": 'goal: "3"', "brave: true": "brave: yes" }],
    ["a list of one", { "can: [cure]": "can: cure" }],
    ["a block on a line of its own", { "hero.can: follow": "hero.can:\n      follow" }],
    ["the order of columns", { "count: 2, can: [cure]": "can: [cure], count: 2" }],
    [
      "a blank that is spelt out",
      { "cure] }": "cure], brave: false, name: Thief }", "plain: {": "plain: { when: true," },
    ],
    ["a range of one", { "players: 2": "players: { min: 2, max: 2, default: 2 }" }],
    [
      "what the language fills in",
      { "start: 0": "type: number, seen_by: everyone", "every hero,": "every hero, holds: hero," },
    ],
    ["a value moved to the defaults", TO_DEFAULTS],
  ])("%s", (_, edits) => expect(edited(edits)).toEqual([]));

  test("which file a thing lives in, a spreadsheet included", () => {
    const cards = /^cards:\n(?: .*\n)+/m.exec(GAME)?.[0] ?? "";
    const rule = /^ {2}rule meet.*\n.*\n/m.exec(GAME)?.[0] ?? "";
    const edits = { [cards]: "include: [meet.rules]\ncards: { hero: { from: heroes.csv } }\n", [rule]: "" };
    const heroes = 'id,count,can,brave\nmedic,2,cure,x\nthief,2,"hide, cure",\n';
    expect(edited(edits, { "meet.rules": dedent(rule), "heroes.csv": heroes })).toEqual([]);
  });
});

describe("the changes between two games", () => {
  const hero = (patch) => `cards: { hero: { ${patch} } }`;
  const fate = (patch) => `tables: { fate: { ${patch} } }`;

  test.each([
    [hero("medic: { can: { add: [hide] } }"), "Medic can now hide"],
    [hero("thief: { can: [cure] }"), "Thief can no longer hide"],
    [hero("thief: { brave: yes }"), "Thief: brave no → yes"],
    [hero("add: { spy: { count: 3 } }"), "New hero: Spy (count: 3)"],
    ["params: { goal: 5 }", "Goal: 3 → 5"],
    ["params: { add: { constructor: 1 } }", "New parameter: constructor (1)"],
    ["players: { max: 3 }", "Most players: 2 → 3"],
    ["outcomes: { low: { before: high } }", "Outcome order: low now comes before high"],
    [fate("plain: { before: lucky }"), "Fate order: plain now comes before lucky"],
    [fate("plain: { when: false }"), "Fate plain: when yes → no"],
    ["rules: 'before meet: total = 9'", "New step before meet"],
  ])("say what this does: %s", (variant, words) => {
    expect(under(variant)).toMatchObject([{ words, topic: "rules" }]);
  });

  test.each([
    [hero("medic: { count: 1 }"), "cards.hero.medic.count", 2, 1],
    [hero("medic: { can: { add: [hide] } }"), "cards.hero.medic.can", ["cure"], ["cure", "hide"]],
    [hero("add: { spy: { count: 3 } }"), "cards.hero.spy", null, { count: 3, name: "Spy" }],
    ["outcomes: { remove: high }", "outcomes.high", { when: "total > params.goal" }, null],
    [fate("plain: { before: lucky }"), "tables.fate", ["lucky", "plain"], ["plain", "lucky"]],
    ["rules: 'before meet: total = 9'", "rules.meet", null, "before meet: total = 9"],
  ])("give the path and both values: %s", (variant, path, before, after) => {
    expect(under(variant)).toMatchObject([{ path, before, after }]);
  });

  test("notice hooks that change places", () => {
    const [add, double] = ["  after meet: total += 1\n", "  after meet: total = total * 2\n"];
    expect(wordsOf(edited({ [add + double]: double + add }))).toEqual(["The steps after meet apply in another order"]);
  });

  test("show the lines of a rule that differ, and where it is", () => {
    expect(edited({ "top of deck": "bottom of deck" })).toMatchObject([
      {
        words: "Changed rule: play",
        place: { file: "game.yaml", line: GAME.split("\n").indexOf("  rule play:") + 1 },
        lines: ["  rule play:", "  …", "    shuffle deck", "-   meet(top of deck)", "+   meet(bottom of deck)"],
      },
    ]);
  });

  test("count a removed rule as gone, with its hooks", () => {
    const hook = "Removed step after meet";
    expect(wordsOf(under("rules: remove rule meet"))).toEqual(["Removed rule: meet", hook, hook]);
  });

  test("keep wording apart from rules, and after them", () => {
    const changes = edited({ "Draw a hero.": "Take one.", "medic: {": "medic: { name: Doctor,", "goal: 3": "goal: 4" });
    expect(changes.map(({ topic, words }) => `${topic}: ${words}`)).toEqual([
      "rules: Goal: 3 → 4",
      "wording: Medic, name: “Medic” → “Doctor”",
      "wording: New wording in the rule play",
    ]);
  });

  test("tell new words in an announcement from a new thing announced", () => {
    const [before, ...others] = ["Now {total}", "It is {total}", "Now {params.goal}"].map((text) =>
      loaded({ "game.yaml": `${GAME}  after play: announce "${text}"` }),
    );
    expect(others.map((after) => changesBetween(before, after).map(({ topic }) => topic))).toEqual([
      ["wording"],
      ["rules"],
    ]);
  });

  test("give one line for a default that many cards inherit", () => {
    const text = rewritten(TO_DEFAULTS);
    const [before, after] = [text, text.replace("count: 2", "count: 4")].map((each) => loaded({ "game.yaml": each }));
    expect(changesBetween(before, after)).toMatchObject([
      { path: "cards.hero.defaults.count", words: "Every hero by default: 2 → 4 copies" },
    ]);
  });

  test("of a bundled game read as its designer would say them", () => {
    const set = ["cards.action.infect.count=1", "cards.character.medic.can=[cure, check, hide]"];
    const [before, after] = [[], set].map((set) => load(sourcesOf({ game: "infection2", variants: [], set })));
    expect(wordsOf(changesBetween(before, after))).toEqual(["Medic can now hide", "Infect: 3 → 1 copies"]);
  });
});

describe("a suggested commit message", () => {
  test("is the changes themselves when they fit on a line", () => {
    const changes = under("params: { goal: 5 }\ncards: { hero: { medic: { count: 1 } } }");
    expect([commitMessage([]), commitMessage(changes)]).toEqual(["", "Goal: 3 → 5; Medic: 2 → 1 copies"]);
  });

  test("otherwise has a short subject, and lists them all", () => {
    const changes = under("params: { goal: 5 }\nplayers: { max: 3 }\nrules: remove rule meet");
    const [subject, gap, ...body] = commitMessage(changes).split("\n");
    expect(subject).toMatch(/^Most players: 2 → 3; .*more changes$/);
    expect(subject.length).toBeLessThanOrEqual(72);
    expect([gap, ...body]).toEqual(["", ...wordsOf(changes).map((words) => `- ${words}`)]);
  });
});

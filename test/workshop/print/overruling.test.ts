import { describe, expect, it } from "vitest";
import { overruledIn, pageOf, printed, printedFrom, smallGame, wordsOf } from "../../support/printing.ts";

const YAML = `
  about: Get to 6 before the ghost does.
  params: { goal: 6, hand: 2 }
  cards: { card: { ghost: , lamp: { about: Scares a ghost off for 3 turns., turns: 3 } } }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    hand: { per: player, seen_by: owner }
  variables: { place: { per: player, start: 0 } }
  layout: { faces: { card: [turns] } }
`;
const RULES = `
  rule setup:
    "Take two cards in secret. Start on place 0."
    shuffle deck
    move top params.hand of deck to players[1].hand
  rule play:
    "You are home at {params.goal}."
    day
    night
    end with done
  rule day:
    "Day: Pick any pace."
    walk(players[1])
    rest
  rule walk(player):
    "Walk that far."
    player chooses pace from 1..3
    if is_home(player): fall(player)
  rule fall(player):
    announce "Down."
  rule rest:
    "Resting: Sit down."
    do nothing
  define is_home(player):
    "Home is {params.goal}."
    return player.place is params.goal
  rule night:
    "Night: Sleep."
    do nothing
`;
const NAMES = ["Alpha", "Beta"];
const rules = (text) => `rules: |\n  ${text.replaceAll("\n", "\n    ")}`;
const game = (...variants: string[]) =>
  printedFrom({ yaml: YAML, rules: RULES, variants: variants.map((text, at) => `name: ${NAMES[at]}\n${text}`) });
const book = (printout) => wordsOf(pageOf(printout, "rulebook"));
const passages = (printout) => overruledIn(printout).map(([passage]) => passage);
const messages = ({ warnings }) => warnings.map(({ message }) => message);
const SHOUT = rules('after fall:\n"The fallen shout."\nannounce "Oh!"');

describe("a passage whose rule was changed", () => {
  it.each([
    ["a hook on its rule", rules('after night:\n"Snore."\nannounce "Zz."'), ["Sleep."]],
    ["a hook on a rule that it stands for", SHOUT, ["Walk that far."]],
    ["a `forbid` in its rule", rules('forbid walk.pace to be 3:\n"Never run."'), ["Walk that far."]],
    [
      "a hook that takes over a rule that it runs",
      rules('instead of walk:\n"Only 1."\noriginal'),
      ["Pick any pace.", "Walk that far."],
    ],
    ["the removal of a rule that it runs", rules("remove rule rest"), ["Pick any pace."]],
    [
      "a new definition, in place of one whose parameter it quotes",
      rules('replace define is_home(player):\n"Home is 7."\nreturn player.place is 7'),
      ["You are home at 6.", "Walk that far."],
    ],
    [
      "a new value for a number that it spells out",
      "params: { hand: 1, goal: 7 }",
      ["Get to 6 before the ghost does.", "Take two cards in secret. Start on place 0."],
    ],
    [
      "a new start for a variable that it names",
      "variables: { place: { start: 1 } }",
      ["Take two cards in secret. Start on place 0."],
    ],
    [
      "a new audience for its zone",
      "zones: { hand: { seen_by: everyone } }",
      ["Take two cards in secret. Start on place 0."],
    ],
    [
      "the loss of a card that it names",
      "cards: { card: { ghost: { count: 0 } } }",
      ["Get to 6 before the ghost does."],
    ],
  ])("is marked after %s", (_, variant, marked) => {
    expect(passages(game(variant))).toEqual(marked);
  });

  it("has the house rule beside it, unless that is under the same heading", () => {
    expect(overruledIn(game(rules('replace define is_home(player):\n"Home is 7."\nreturn player.place is 7')))).toEqual(
      [
        ["You are home at 6.", "Overruled by Alpha where they differ: Home is 7."],
        ["Walk that far.", "Overruled by Alpha where they differ."],
      ],
    );
  });

  it("has that house rule named, if it is under the same heading", () => {
    expect(book(game(SHOUT))).toContain("Alpha. The fallen shout.");
  });

  it("says so on a card whose `about` spells out a column, or names a card that is gone", () => {
    const longer = game("cards: { card: { lamp: { turns: 4 } } }");
    expect(wordsOf(pageOf(longer, "cards"))).toMatch(/for 3 turns\. Alpha: .*3 → 4/);
    expect(messages(longer)).toEqual(["this changes `cards.card.lamp.turns`, but `card.lamp.about` still says 3"]);
    expect(wordsOf(pageOf(game("cards: { card: { remove: [ghost] } }"), "cards"))).toContain(
      "Alpha: Ghost is not in this game.",
    );
  });

  it.each(["Walk, and shout.", "Walk that far."])("is not marked once the variant words it as %j", (words) => {
    expect(passages(game(`${SHOUT}\ntexts: { walk: "${words}" }`))).toEqual([]);
  });

  it("stays marked if it was reworded by a variant that knows nothing of the change", () => {
    const reworded = "texts: { walk: Stroll. }";
    expect([game(reworded, SHOUT), game(SHOUT, reworded)].map(passages)).toEqual([["Stroll."], ["Stroll."]]);
    expect(passages(game(SHOUT, `extends: variant1.yaml\n${reworded}`))).toEqual([]);
  });

  it("is marked after an edit since the version that it is compared with", () => {
    const printout = printedFrom(
      { yaml: YAML, rules: RULES.replace("1..3", "1..2") },
      { base: smallGame({ yaml: YAML, rules: RULES }) },
    );
    expect(passages(printout)).toEqual(["Pick any pace.", "Walk that far."]);
    expect(book(printout)).toContain("player chooses pace from 1..2");
  });

  it("stays marked when the variant is in the base too", () => {
    const parts = { yaml: YAML, rules: RULES, variants: [SHOUT] };
    expect(passages(printedFrom(parts, { base: smallGame(parts) }))).toEqual(["Walk that far."]);
  });

  it("is left alone by a hook that only counts for the statistics", () => {
    const counting = (audience) =>
      game(`variables: { add: { falls: { start: 0, seen_by: ${audience} } } }\n${rules("after fall: falls += 1")}`);
    expect([passages(counting("nobody")), messages(counting("nobody"))]).toEqual([[], []]);
    expect(passages(counting("everyone"))).toEqual(["Walk that far."]);
  });

  it("leaves no old goal on a board", () => {
    const rule = "rules=replace define in_equilibrium(player, guild) = influence(player, guild) is position(guild)";
    const boards = (set) => wordsOf(pageOf(printed("intrigue-city", { set, players: 2 }), "boards"));
    expect(boards([])).toContain("= 6");
    expect(boards([rule])).not.toContain("= 6");
  });
});

describe("a hook in the rulebook", () => {
  it("comes after all the steps that it follows, under its own rule's heading", () => {
    expect(book(game(rules('after day:\n"Eat."\nannounce "Yum."')))).toMatch(
      /Walk that far\..*Resting Sit down\. Day, continued Eat\. Night/,
    );
  });

  it("does not take its rule's words under a heading of its own", () => {
    expect(book(game(rules('before night:\n"Dusk: Light the lamp."\ndo nothing')))).toContain(
      "Night Dusk Light the lamp. Night, continued Sleep.",
    );
  });

  it("comes after the definition that it is an exception to", () => {
    expect(book(game(rules('instead of is_home when player.place is 0:\n"So is 0."\nreturn true')))).toMatch(
      /Home is 6\..*So is 0\./,
    );
  });

  it("leaves a game that has no descriptions printed as written", () => {
    const parts = { rules: "rule play:\n  players[1] chooses pace from 1..3\n  end with done" };
    const variants = [rules('after play:\n"Bow."\ndo nothing'), rules("forbid play.pace to be 2")];
    expect(book(printedFrom({ ...parts, variants }))).toMatch(
      /rule play: players\[1\] chooses.*forbid play\.pace to be 2.*Bow\./,
    );
  });
});

describe("an `allow` or `forbid`", () => {
  const TAKEOVER = rules('instead of walk:\n"Walk backwards."\noriginal');

  it("is told by its description, in any language, however many others there are", () => {
    const forbid = (pace, text) =>
      `${rules(`forbid walk.pace to be ${pace}:\n"Never ${pace}."`)}\ntexts: { forbid_walk_pace: { it: ${text} } }`;
    const variants = [forbid(2, "Mai due."), forbid(3, "Mai tre.")];
    expect(book(game(...variants))).toContain("Alpha. Never 2. Beta. Never 3.");
    expect(messages(game(...variants))).toEqual([]);
    expect(book(printedFrom({ yaml: YAML, rules: RULES, variants }, { language: "it" }))).toContain(
      "Variant1.yaml. Mai due. Variant2.yaml. Mai tre.",
    );
  });

  it.each([
    ["alone", [rules("forbid walk.pace to be 3")]],
    ["after another variant's described hook", [TAKEOVER, rules("forbid walk.pace to be 3")]],
    ["before one", [rules("forbid walk.pace to be 3"), TAKEOVER]],
    ["after another variant's rewording", ["texts: { walk: Stroll. }", rules("forbid walk.pace to be 3")]],
  ])("with no description is printed as written, with a warning: %s", (_, variants) => {
    const printout = game(...variants);
    for (const page of ["rulebook", "tonight"])
      expect(wordsOf(pageOf(printout, page))).toContain("forbid walk.pace to be 3");
    expect(messages(printout)).toEqual(["this changes `walk`, but not what the rulebook says of it"]);
  });
});

it("prints an undescribed hook with the new rules that it runs, and names the passage to reword", () => {
  const printout = game('rules: |\n  after fall: cry\n  rule cry:\n    announce "Boo."');
  expect(book(printout)).toContain('after fall: cry Alpha rule cry: announce "Boo."');
  expect(printout.warnings).toMatchObject([{ hint: expect.stringContaining("reword `walk` under `texts`") }]);
});

it.each(["en", "it"])("teaches no demons in Infection² with two factions, in %s", (language) => {
  const printout = printed("infection2", { variants: ["two-factions"], language });
  const words = ["rulebook", "cards"].map((page) => wordsOf(pageOf(printout, page))).join(" ");
  // The variant's own `about` says that there are none.
  expect(words.match(/\S+ (?:demon|abomin|nightmare|incubo)\w*/gi)).toEqual([
    language === "en" ? "no demons" : "né demoni",
  ]);
});

it("lists only the cards that differ when a whole pack gains one", () => {
  const sheet = wordsOf(pageOf(printed("crazy-eights", { set: ["cards.card.ace_hearts.count=2"] }), "tonight"));
  expect(sheet).toMatch(/Rules Ace of hearts\. Copies: 2\. Copies: 1\.$/);
});

import { describe, expect, it } from "vitest";
import { pageOf, printed, printedFrom, wordsOf } from "../../support/printing.ts";

const RULES = `
  rule play:
    "Race to {params.goal}."
    "Be quick."
    turn
    rest
    end with done
  rule rest:
    "Resting: Catch your breath."
    do nothing
  rule turn:
    "A turn: Walk {stride} paces."
    if is_tired: rest
    announce "Off you go."
  define is_tired:
    "You are never tired."
    return false
  rule spare:
    "This is not in the game."
    do nothing
`.replace("{stride}", "{params.stride}");
const RACE = {
  yaml: "params: { goal: 9, stride: if count(players) is 2 then 7 else 5, wind: 1 }",
  rules: RULES,
  players: "{ min: 2, max: 4 }",
};

const book = (printout) => wordsOf(pageOf(printout, "rulebook"));
const race = (...variants: string[]) => printedFrom({ ...RACE, variants });
const stale = ({ warnings }) => warnings.filter(({ message }) => message.startsWith("this changes"));
const marked = (printout) =>
  [...pageOf(printout, "rulebook").matchAll(/<(p|tr) class="changed">(.*?)<\/\1>/g)].map((match) => wordsOf(match[2]));

describe("a rulebook", () => {
  it("tells only what play reaches, in the order of play, with live values", () => {
    expect(book(race())).toContain(
      "Playing Race to 9. Be quick. A turn Walk 7 (2 players) or 5 (3–4 players) paces. You are never tired. Resting Catch your breath. The end",
    );
    expect(book(printedFrom(RACE, { players: 3 }))).toContain("Walk 5 paces.");
    expect(book(race())).not.toContain("not in the game");
  });

  it("shows the rules as written when none is described", () => {
    expect(book(printedFrom({}))).toContain("Playing rule play: end with done");
  });

  it("has Infection²'s chapters, its transitions and its cards", () => {
    expect(book(printed("infection2"))).toMatch(
      /Components.*32 Action cards.*Set-up.*30 days.*Preparation.*Placing.*Resolving.*Kill\. You will die.*Infect A variant human becomes a demon\..*Conclusion.*Stalemate Day 30.*Abomination 2 demon/,
    );
  });

  it("quotes a changed parameter in the scoring, and marks that line alone", () => {
    const printout = printed("intrigue-city", { set: ["params.exact_total=40"] });
    expect(marked(printout)).toEqual(["The exact total of cubes 5 if the cubes on your board total exactly 40."]);
  });

  it("tells a hook with its rule, and strikes out a rule that it always replaces", () => {
    const printout = race(`
      rules: |
        before turn:
          "Stretch."
          do nothing
        instead of turn:
          "Hop."
          do nothing
    `);
    expect(book(printout)).toContain(
      "A turn Walk 7 (2 players) or 5 (3–4 players) paces. You are never tired. Stretch. Hop. Resting",
    );
    expect(pageOf(printout, "rulebook").match(/<p class="gone">\w+/g)).toEqual([
      '<p class="gone">Walk',
      '<p class="gone">You',
    ]);
    expect(marked(printout)).toEqual(["Stretch.", "Hop."]);
  });
});

describe("what is different tonight", () => {
  it("names the variant, what leaves and joins the box, and the rules that come and go", () => {
    const printout = printed("infection2", {
      variants: ["hunter", "free-protection"],
      set: ["cards.action.infect.count=1"],
    });
    const sheet = wordsOf(pageOf(printout, "tonight"));
    expect(sheet).toMatch(/The hunter\. A new human.*Take out 2 × Infect Put in 1 × Hunter/);
    expect(sheet).toContain("Conclusion. A hunter who dies");
    expect(sheet).toContain("No longer: A guard who took a blow will die");
    expect(sheet).toContain("Infect. Copies: 1. Copies: 3.");
  });

  it("lists a parameter that no text quotes", () => {
    expect(wordsOf(pageOf(race("params: { wind: 3 }"), "tonight"))).toMatch(/wind: 1 → 3/i);
  });

  it("lists a change to who sees a zone", () => {
    const printout = printed("kuhn-poker", { set: ["zones.hand.seen_by=everyone"] });
    expect(wordsOf(pageOf(printout, "tonight"))).toMatch(/not in the rulebook's words.*owner → everyone/);
  });

  it("is left out for the plain game", () => {
    expect(race().documents.map(({ id }) => id)).toEqual(["rulebook"]);
  });
});

describe("a change that the rulebook does not tell", () => {
  it.each([
    [
      "a rule replaced under its old description",
      'replace rule rest:\n    "Resting: Catch your breath."\n    announce "Phew."',
    ],
    ["a hook with no description", 'after turn:\n    announce "Phew."'],
    ["a hook on a definition", "instead of is_tired: return true"],
    ["a rule replaced with no description", 'replace rule rest:\n    announce "Phew."'],
  ])("gets a warning, and stands on the sheet as written: %s", (_, rules) => {
    const printout = race(`rules: |\n  ${rules}`);
    expect(stale(printout)).toMatchObject([{ file: "variant1.yaml", line: 2 }]);
    expect(wordsOf(pageOf(printout, "tonight"))).toContain(rules.split(":")[0]);
  });

  it.each([
    ["a new description", 'rules: |\n  replace rule rest:\n    "Sit."\n    announce "Phew."'],
    ["a described hook", 'rules: |\n  after turn:\n    "Sigh."\n    announce "Phew."'],
    [
      "a hook that runs a described rule",
      'rules: |\n  after turn: sigh\n  rule sigh:\n    "Sigh."\n    announce "Phew."',
    ],
    ["a rewording under texts", 'rules: |\n  after turn: announce "Phew."\ntexts: { turn: Walk and sigh. }'],
    ["a described rule that is removed", "rules: |\n  remove rule rest"],
  ])("gets none after %s", (_, variant) => {
    expect(stale(race(variant))).toEqual([]);
  });
});

import { describe, expect, it } from "vitest";
import { dedent } from "../../support/games.ts";
import { announcements, optionIds, told } from "../../support/stories.ts";

const variant = (rules) => `rules: |\n${dedent(rules).replace(/^/gm, "  ")}`;
const under = (rules, ...variants) => told(rules, [], { variants: variants.map(variant) });

const BASE = `
  rule play:
    pay(ann, 2)
    announce "price {price(3)}"
  rule pay(player, amount):
    announce "{player} pays {amount}"
    if amount > 0: stop
    announce "nothing to pay"
  define price(n) = n * 10
`;

describe("hooks", () => {
  it("run as befores, the last `instead of`, then afters, each in stacking order", () => {
    const hooks = (n) => `
      after pay: announce "after ${n}"
      instead of pay:
        announce "instead ${n}"
        original
      before pay: announce "before ${n}"
    `;
    expect(announcements(under(BASE, hooks(1), hooks(2)))).toEqual([
      "before 1",
      "before 2",
      "instead 2",
      "instead 1",
      "Ann pays 2",
      "after 1",
      "after 2",
      "price 30",
    ]);
  });

  it("apply only when their condition holds, and may call the original with other values", () => {
    const hooks = `
      instead of pay(payer, sum) when sum is 2: original(bob, sum * 2)
      instead of pay when amount is 9: announce "never"
    `;
    expect(announcements(under(BASE, hooks))[0]).toBe("Bob pays 4");
  });

  it("change what a definition gives", () => {
    expect(
      announcements(
        under(BASE, "after price: return result + 1", "instead of price(n) when n > 1: return original(n - 1)"),
      ).at(-1),
    ).toBe("price 21");
  });

  it("do not run after the game has ended", () => {
    const match = under("rule play:\n  finish\nrule finish:\n  end with over", 'after finish: announce "too late"');
    expect([announcements(match), match.result.outcome]).toEqual([[], "over"]);
  });

  it("can set off the rule that they are hooked on", () => {
    expect(
      announcements(under(BASE, "after pay when player is not cat: pay(next(player), amount + 1)")).slice(0, 3),
    ).toEqual(["Ann pays 2", "Bob pays 3", "Cat pays 4"]);
  });

  it("stay when a rule is replaced, and go when it is removed", () => {
    const hook = 'after pay: announce "hook"';
    expect(announcements(under(BASE, hook, 'replace rule pay(player, amount): announce "free"'))).toEqual([
      "free",
      "hook",
      "price 30",
    ]);
    expect(announcements(under(BASE, hook, "remove rule pay"))).toEqual(["price 30"]);
  });
});

describe("a variant's say in a choice", () => {
  const values = "rule play:\n  let least = 2\n  ann chooses n from 1..4, or passes";
  const menu = 'rule play:\n  ann chooses move:\n    walk\n    run when total > 0: announce "ran"';

  it.each([
    ["forbid play.n when n < least", values, "2 3 4 pass"],
    ["forbid play.n to be [1, 3]", values, "2 4 pass"],
    ["forbid play.n when n > 1, if possible", values, "1 pass"],
    ["forbid play.n to be 1..4, if possible", values, "1 2 3 4 pass"],
    ["forbid play.n to be pass", values, "1 2 3 4"],
    ["allow play.n to be 7..9 when n mod least is 1", values, "1 2 3 4 7 9 pass"],
    ["allow play.move to be run", menu, "walk run"],
    ["allow play.move to be fly: total = 5\nforbid play.move to be walk", menu, "fly"],
  ])("%s", (line, rules, expected) => {
    expect(optionIds(under(rules, line), 0).join(" ")).toBe(expected);
  });

  it("is named when it leaves no option", () => {
    expect(() => under("rule play:\n  ann chooses n from 1..2", "forbid play.n when n > 0")).toThrow(
      "the `forbid` at variant1.yaml:2",
    );
  });

  it("can run before and after it, and answer it for the player", () => {
    const rules = 'rule play:\n  for each player:\n    player chooses n from 1..4 where n > 1\n    announce "took {n}"';
    const hooks = `
      instead of play.n: return max(options)
      instead of play.n when player is bob: return min(options)
      before play.n when player is cat: announce "before"
      after play.n when n is 2: announce "{player} was modest"
    `;
    expect(announcements(under(rules, hooks))).toEqual(["took 4", "Bob was modest", "took 2", "before", "took 4"]);
    const match = under(rules, "instead of play.n when player is ann: return 9");
    match.choose(1, "3");
    expect(announcements(match)).toEqual(["took 9", "took 3"]);
  });

  it("knows a menu's word, and runs after the choice even if that word leaves the rule", () => {
    const rules =
      'rule play:\n  for each player: ask(player)\nrule ask(player):\n  player chooses reply:\n    doubt:\n      announce "doubted"\n      stop\n    play\n';
    const match = under(rules, 'after ask.reply when reply is not play: announce "{player}: {reply}"');
    for (const [seat, option] of ["play", "doubt", "play"].entries()) match.choose(seat, option);
    expect(announcements(match)).toEqual(["Bob: doubt", "doubted"]);
  });

  it("runs the steps of a word that it adds", () => {
    const match = under(menu, 'allow play.move to be fly:\n  announce "flew"');
    match.choose(0, "fly");
    expect(announcements(match)).toEqual(["flew"]);
  });
});

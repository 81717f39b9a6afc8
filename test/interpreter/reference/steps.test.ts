import { describe, expect, it } from "vitest";
import { playOut } from "../../../workshop/bots/seating.ts";
import { announcements, optionIds, story, told } from "../../support/stories.ts";

describe("steps", () => {
  it("a loop goes through the list as it was, and tests `where` as each comes up", () => {
    const match = told(`
      rule play:
        queue = players
        for each player in queue where player.coins is 0:
          queue = []
          bob.coins = 1
          announce "{player}"
    `);
    expect(announcements(match)).toEqual(["Ann", "Cat"]);
  });

  it("a rule's own names do not clash with what a variant adds", () => {
    const rules =
      'rule play:\n  let limit = 2\n  for each spare in deck where spare is ace: announce "{limit} {spare}"';
    const variants = ["variables: { add: { limit: { start: 9 } } }\ncards: { card: { add: { spare: {} } } }"];
    expect(announcements(told(rules, [], { variants }))).toEqual(["2 Ace"]);
  });

  it("changing a parameter gets no warning if something may read it afterwards", () => {
    const rules = `
      rule play:
        count_down(3)
        halve(8)
      rule count_down(left):
        while left > 0: left -= 1
      rule halve(n):
        n = n / 2
        total = n
      instead of halve(n):
        n += 2
        original
      after ann:
        result = players[1]
    `;
    expect(story(rules).warnings.filter(({ code }) => code !== "unused")).toEqual([]);
  });

  it("`player.score` is the player's total on the score sheet", () => {
    const yaml = "scoring: { coins: { points: player.coins }, start: { points: 10 } }";
    const match = told('rule play:\n  ann.coins = 3\n  announce "{ann.score} {score(bob)}"', [], { yaml });
    expect(announcements(match)).toEqual(["13 10"]);
  });

  it("`stop repeating` leaves the innermost loop, and `stop` the rule", () => {
    const match = told(`
      rule play:
        for each n in 1..9:
          repeat:
            total += n
            stop repeating
          announce "{total}"
          if n is 3: stop
    `);
    expect(announcements(match)).toEqual(["1", "3", "6"]);
  });

  it("works values out from left to right, even across a choice", () => {
    const rules = `
      rule play:
        total = 1
        announce "{total}"
        let answer = total + raise + total
        announce "{answer}"
      rule raise:
        ann chooses amount from 1..5
        total += 100
        return amount
    `;
    expect(announcements(told(rules, [[0, "4"]]))).toEqual(["1", "106"]);
  });

  it("an index is worked out once", () => {
    const match = told(`
      rule play:
        turn.coins += 5
        announce "{total} {ann.coins}"
      rule turn:
        total += 1
        return players[total]
    `);
    expect(announcements(match)).toEqual(["1 5"]);
  });

  it("one place of a list can be changed", () => {
    expect(announcements(told('rule play:\n  queue = players\n  queue[2] = ann\n  announce "{queue}"'))).toEqual([
      "Ann, Ann and Cat",
    ]);
  });

  it("an invariant that depends only on the parameters is tested before set-up", () => {
    const game = story("rule play:\n  total = 1 / total", {
      yaml: "params: { teams: 4 }\ninvariants: { enough: params.teams <= count(players) }",
    });
    expect(() => game.start()).toThrow("the invariant `enough` does not hold with 3 players");
  });

  it("a list given to `let` or to a rule is a copy", () => {
    const match = told(`
      rule play:
        let mine = [1, 2]
        let yours = mine
        add 3 to mine
        grow(yours)
        announce "{mine}; {yours}"
      rule grow(list):
        list += [7, 8]
    `);
    expect(announcements(match)).toEqual(["1, 2 and 3; 1 and 2"]);
  });

  it("a rule that calls itself keeps each call's own values across choices", () => {
    const rules = `
      rule play:
        let result = chain(1, [])
        announce "{result}"
      rule chain(depth, earlier: list of number) gives list of number:
        ann chooses digit from 1..9, or stops
        if digit is none: return earlier
        let rest = chain(depth + 1, earlier + [digit])
        return rest + [depth * 10 + digit]
    `;
    expect(
      announcements(
        told(rules, [
          [0, "7"],
          [0, "4"],
          [0, "stop"],
        ]),
      ),
    ).toEqual(["7, 4, 24 and 17"]);
  });

  it("definitions can use themselves and each other", () => {
    const match = told(`
      rule play:
        announce "{fib(total + 12)} {even(total + 7)}"
      define fib(n):
        if n < 2: return n
        return fib(n - 1) + fib(n - 2)
      define even(n) = n is 0 or odd(n - 1)
      define odd(n) gives truth = n is not 0 and even(n - 1)
    `);
    expect(announcements(match)).toEqual(["144 no"]);
  });

  it("words of the language can be names where no keyword could stand", () => {
    const match = told(
      `
      rule play:
        let move = draw
        let top = 2
        shuffle
        if move is draw: announce "{top} {check}"
      rule shuffle:
        do nothing
    `,
      [],
      { yaml: "tables: { deed: { draw: {}, check: {} } }" },
    );
    expect(announcements(match)).toEqual(["2 check"]);
  });
});

describe("cards", () => {
  it("go to the top, the bottom or a depth", () => {
    const match = told(`
      rule play:
        move ace from deck to discards
        move jack from deck to bottom of discards
        move two from deck to discards at depth 1
        announce "{discards}"
        move top of discards to discards at depth 9
        announce "{discards}"
    `);
    expect(announcements(match)).toEqual(["Jack, Two and Ace", "Ace, Jack and Two"]);
  });

  it("stay where they were seen or put back, in a shuffled pile", () => {
    const game = story(`
      rule play:
        shuffle deck
        let seen = top 2 of deck
        move seen[1] to bottom of deck
        move seen[2] to deck at depth 1
        announce "{deck[1] is seen[1] and deck[3] is seen[2]}"
    `);
    for (let seed = 0; seed < 30; seed++) expect(announcements(game.start({ seed }))).toEqual(["yes"]);
  });

  it("call on chance only when a position is read", () => {
    const match = told(`
      rule play:
        shuffle deck
        announce "{count(deck)} {ace in deck} {sum(card.points for each card in deck)}"
        ann chooses card from deck
        deal from deck to ann.hand
    `);
    expect(match.record.steps).toEqual([]);
    match.choose(0, "ace");
    expect(match.record.steps[1]).toMatchObject({ chance: "deck" });
  });

  it("keep their order and marks when two piles are swapped", () => {
    const match = told(`
      rule play:
        deal 2 from deck to ann.hand
        deal 2 from deck to bob.hand
        bob.hand[2].played_by = cat
        swap ann.hand with bob.hand
        swap bob.hand with bob.hand
        ann.coins = 5
        swap ann.coins with bob.coins
        announce "{ann.hand}; {bob.hand}; {ann.hand[2].played_by}; {ann.coins} {bob.coins}"
    `);
    expect(announcements(match)).toEqual(["Two and Jack; Ace and Two; Cat; 0 5"]);
    expect(match.view(0).zones.hand["seat-0"].cards).toEqual([
      { card: "two" },
      { card: "jack", marks: { played_by: 2 } },
    ]);
    expect(match.view(0).zones.hand["seat-1"].cards).toEqual([{ card: "ace" }, { card: "two" }]);
  });

  it("keep the name that they were moved by, when it first meant another copy or none", () => {
    const match = told(`
      rule play:
        let card = two
        for each player in [ann, bob]:
          move card from deck to discards
          card.played_by = player
        move card to cat.hand
        announce "{discards[1].played_by}; {count(discards)}; {cat.hand}"
    `);
    expect(announcements(match)).toEqual(["Ann; 1; Two"]);
  });

  it("leave a list by the very copy that is taken away, if it is there", () => {
    const match = told(`
      rule play:
        move [two, two] from deck to discards
        let upper = top of discards
        upper.played_by = ann
        announce "{first(discards - upper).played_by}; {count(discards - two)}"
    `);
    expect(announcements(match)).toEqual(["nobody; 1"]);
  });

  it("are all taken by `every`, and not one of each", () => {
    const match = told(`
      rule play:
        move every card where card.points < 11 from deck to ann.hand
        announce "{sorted(ann.hand)}"
        remove card where card is two from ann.hand
        move every card from ann.hand to discards
        announce "{discards}; {deck}"
    `);
    expect(announcements(match)).toEqual(["Two, Two and Jack", "Jack; Ace"]);
  });

  it("are shown from a zone only if one is there", () => {
    const rules = (card) => `rule play:\n  move jack from deck to ann.hand\n  show ${card} from ann.hand to bob`;
    const match = told(rules("jack"));
    expect(match.view(1).zones.hand["seat-0"].cards).toEqual([{ card: "jack" }]);
    expect(match.view(2).zones.hand["seat-0"].cards).toEqual([{ card: null }]);
    expect(() => told(rules("ace"))).toThrow("`ace` is not in `ann.hand` to show");
  });

  it("lose their marks when they go to another zone", () => {
    const match = told(`
      rule play:
        let card = top of deck
        card.played_by = bob
        announce "{card.played_by}"
        move card to discards
        announce "{card.played_by}"
    `);
    expect(announcements(match)).toEqual(["Bob", "nobody"]);
  });
});

describe("choices", () => {
  it("offer identical cards once, and cards with different marks apart", () => {
    const rules = `
      rule play:
        move deck to discards
        ann chooses card from discards
        discards[2].played_by = ann
        ann chooses other from discards
        announce "{other.played_by}"
    `;
    expect(optionIds(told(rules), 0)).toEqual(["ace", "two", "jack"]);
    expect(optionIds(told(rules, [[0, "ace"]]), 0)).toEqual(["ace", "two", "two#2", "jack"]);
    expect(
      ["two", "two#2"].flatMap((id) =>
        announcements(
          told(rules, [
            [0, "ace"],
            [0, id],
          ]),
        ),
      ),
    ).toEqual(["Ann", "nobody"]);
  });

  it("come in listed order whatever the order of the list, with words last", () => {
    expect(optionIds(told("rule play:\n  ann chooses n from [3, -1, 3, 0], or goes_on"), 0)).toEqual([
      "-1",
      "0",
      "3",
      "go_on",
    ]);
  });

  it("show each value by its label, and each word by its name", () => {
    const rules =
      'rule play:\n  bob.coins = 7\n  ann chooses rival from [cat, bob], or passes, labelled "{rival} ({rival.coins})"';
    const game = story(rules, { yaml: "texts: { play.rival.pass: { it: passo } }" });
    expect(game.start({ language: "it" }).pending[0].options.map(({ label }) => label)).toEqual([
      "Giocatore 2 (7)",
      "Giocatore 3 (0)",
      "Passo",
    ]);
  });

  it("tell 0 from passing", () => {
    const rules = 'rule play:\n  ann chooses n from 0..1, or passes\n  announce "{n}"';
    expect(["0", "pass"].flatMap((id) => announcements(told(rules, [[0, id]])))).toEqual(["0", "none"]);
  });

  it("run a menu's steps, and offer a word only when its condition holds", () => {
    const rules = `
      rule play:
        repeat:
          ann chooses move:
            earn: total += 1
            retire when total > 0:
              stop repeating
        announce "{total}"
    `;
    expect(optionIds(told(rules), 0)).toEqual(["earn"]);
    expect(
      announcements(
        told(rules, [
          [0, "earn"],
          [0, "earn"],
          [0, "retire"],
        ]),
      ),
    ).toEqual(["2"]);
  });

  it("made at once from one zone give each player a copy, while copies last", () => {
    const rules = `
      rule play:
        at once for each player:
          player chooses card from deck
          if card is not none: move card to player.hand
        announce "{count(player.hand) for each player}"
    `;
    expect(
      announcements(
        told(rules, [
          [0, "two"],
          [1, "two"],
          [2, "two"],
        ]),
      ),
    ).toEqual(["1, 1 and 0"]);
  });

  it("made at once can be answered in any order, and may be followed by more choices", () => {
    const rules = `
      rule play:
        at once for each player where player is not bob:
          player chooses bid from 1..position(player)
          cat chooses bonus from [10, 20]
          announce "{player} {bid + bonus}"
    `;
    expect(told(rules).pending.map(({ seat, options }) => [seat, options.length])).toEqual([
      [0, 1],
      [2, 3],
    ]);
    expect(
      announcements(
        told(rules, [
          [2, "3"],
          [0, "1"],
          [2, "10"],
          [2, "20"],
        ]),
      ),
    ).toEqual(["Ann 11", "Cat 23"]);
  });
});

describe("nothing hangs", () => {
  const faultOf = (rules, yaml = "limits: { steps: 20000, decisions: 300 }") => {
    const game = story(rules, { yaml });
    try {
      playOut(game.start());
    } catch (error) {
      const { message, line } = error.diagnostics[0];
      expect(game.resume(error.record).failure.diagnostics).toEqual(error.diagnostics);
      return `${line}: ${message}`;
    }
    return "no fault";
  };

  it("a loop that never ends is named, not the loops round it or inside it", () => {
    const rules = `
      rule play:
        repeat:
          ann chooses suit
          while total is 0:
            for each player:
              let n = 0
              while n < 3: n += roll(2)
    `;
    expect(faultOf(rules)).toMatch(/^4: this loop never ends/);
  });

  it("a game that never ends is stopped at its main loop", () => {
    expect(faultOf("rule play:\n  repeat:\n    ann chooses suit")).toBe(
      "2: this loop never ends: the game is not over after 300 decisions",
    );
  });

  it("a huge finite loop is stopped too", () => {
    expect(faultOf("rule play:\n  for each n in 1..2000000000:\n    total = n")).toMatch(/^2: this goes on too long/);
  });

  it("a rule that always calls itself is stopped at the call", () => {
    expect(faultOf("rule play:\n  again\nrule again:\n  ann chooses suit\n  again")).toMatch(
      /^5: `again` never finishes/,
    );
  });

  it("a choice with no option is an error at the choice", () => {
    expect(faultOf("rule play:\n  bob chooses card from bob.hand")).toBe(
      "2: player 2 has to choose `card`, and has no option",
    );
  });

  it("dealing more cards than there are is an error at the deal", () => {
    expect(faultOf("rule play:\n  for each player:\n    deal 2 from deck to player.hand")).toBe(
      "3: with 3 players, `deck` has no card left to deal",
    );
  });

  it("a list that outgrows its room says how to give it more", () => {
    expect(faultOf("rule play:\n  repeat 4 times: add ann to queue")).toBe(
      "2: `queue` has room for 3, and this would make it 4 long",
    );
  });
});

import { describe, expect, test } from "vitest";
import { gameFrom } from "../../../support/games.ts";
import { playing } from "./support.ts";

const YAML = `
  sets: { role: [villager, wolf] }
  cards:
    card: { ace: { power: 3, suit: red }, king: { power: 2, suit: red }, queen: { power: 1, suit: black, count: 4 } }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    hand: { per: player, seen_by: owner }
    table: { seen_by: everyone }
  variables:
    own: { per: player, start: 0 }
    shared: { start: 0 }
    role: { per: player, start: villager }
    kept: { per: player, type: card }
    turned: { type: card }
    someone: { type: player }
    plan: { per: player, start: 0, seen_by: owner }
    open: { per: player, start: 0, seen_by: everyone }
    bet: { per: card, start: 0 }
  labels: { suit: ace.suit, power: ace.power }
  outcomes: { done: {} }
`;
const MORE = `
  define ann = players[1]
  define bob = players[2]
  rule store(player, amount):
    player.own = amount
  define side(player):
    if player.plan > 0: return 2
    return 1
  rule sealed(player):
    player secretly chooses size:
      low: return 1
      high: return 5
  rule everything:
    store(ann, count(bob.hand))
    let unused = side(ann) + (if true then 0 else sealed(bob))
`;

function gameWith(steps) {
  const start = "everything\nshuffle deck\nfor each player: deal from deck to player.hand";
  return gameFrom({ yaml: YAML, players: "3", rules: playing(`${start}\n${steps}\nend with done`, MORE) });
}

/** Who sees each variable that the game has hidden. */
function hiddenBy(steps) {
  const { rules, warnings } = gameWith(steps);
  const hidden = rules.variables.filter(({ isAudienceImplied, seenBy }) => isAudienceImplied && seenBy !== "everyone");
  expect(warnings.map(({ message }) => message.split("`")[1]).sort()).toEqual(hidden.map(({ id }) => id).sort());
  return Object.fromEntries(hidden.map(({ id, seenBy }) => [id, seenBy]));
}

const BID = "ann secretly chooses n from 1..3";

describe("a variable with no `seen_by` is hidden, with a warning, if it would give away", () => {
  test.each([
    ["a sealed bid", `${BID}\nann.own = n`, { own: "owner" }],
    ["a sum with a sealed bid", `${BID}\nlet twice = 2 * n\nshared += twice`, { shared: "nobody" }],
    ["a bid handed to a rule", `${BID}\nstore(ann, n)`, { own: "owner" }],
    ["another player's bid", `${BID}\nstore(bob, n)`, { own: "nobody" }],
    ["a test of a bid", `${BID}\nif n > 1: ann.own = 1`, { own: "owner" }],
    [
      "a bid made at once",
      "at once for each player:\n  player secretly chooses n from 1..3\n  player.own = n",
      { own: "owner" },
    ],
    [
      "a bid that is announced only after the next decision",
      `${BID}\nann.own = n\nbob chooses role2 from 1..2\nannounce "{n}"`,
      { own: "owner" },
    ],
    [
      "a bid that is announced only sometimes",
      `${BID}\nann.own = n\nif roll(2) is 1: announce "{n}"`,
      { own: "owner" },
    ],
    [
      "a bid laid on a card in plain sight",
      `deal from deck to table\n${BID}\n(top of table).bet = n`,
      { bet: "nobody" },
    ],
    ["who was chosen in secret", "ann secretly chooses victim from players\nvictim.own += 1", { own: "nobody" }],
    ["a secret menu's word", "ann secretly chooses move:\n  hide: ann.own = 1\n  wait", { own: "owner" }],
    ["a card in a hand", "ann.kept = top of ann.hand", { kept: "owner" }],
    ["a card in another's hand", "ann.kept = top of bob.hand", { kept: "nobody" }],
    ["a total of a hand", "ann.own = sum(card.power for each card in ann.hand)", { own: "owner" }],
    ["what a hand holds", "if ace in ann.hand: ann.own = 1", { own: "owner" }],
    ["a drawn card", "ann.kept = draw from deck", { kept: "owner" }],
    ["a card drawn and set aside", "turned = draw from deck", { turned: "nobody" }],
    ["the top of the deck", "shared = (top of deck).power", { shared: "nobody" }],
    [
      "a card that was then taken in hand",
      "let c = top of deck\nmove c to ann.hand\nann.own = c.power",
      { own: "owner" },
    ],
    ["a card chosen and kept", "ann chooses card from ann.hand\nann.own = card.power", { own: "owner" }],
    [
      "the rank of a card whose suit is announced",
      'let c = top of deck\nannounce "{c.suit}"\nshared = c.power',
      { shared: "nobody" },
    ],
    [
      "a hand that was shown, and has had a card since",
      "show ann.hand\ndeal from deck to ann.hand\nann.kept = top of ann.hand",
      { kept: "owner" },
    ],
    [
      "the bids of all, when only the winner's is announced",
      'at once for each player:\n  player secretly chooses n from 1..3\n  player.own = n\nfor each player in highest(player by player.own): announce "{player.own}"',
      { own: "owner" },
    ],
    [
      "the hands of all, when only one is shown",
      "for each player in highest(player by top of player.hand): show player.hand\nbob.kept = top of bob.hand",
      { kept: "owner" },
    ],
    ["who has a secret", "for each player where player.plan > 0: someone = player", { someone: "nobody" }],
    ["an answer about a secret", "if bob.plan > 0: shared = 1", { shared: "nobody" }],
    [
      "how many of a card a hand holds",
      "for each card in ann.hand where card is ace: shared += 1",
      { shared: "nobody" },
    ],
    ["what a rule answers by a secret menu", "ann.own = sealed(ann)", { own: "owner" }],
    ["what a definition answers by a secret", "ann.own = side(ann)", { own: "owner" }],
    ["how often something was repeated", `${BID}\nrepeat n times: ann.own += 1`, { own: "owner" }],
    [
      "when someone stopped",
      "repeat 3 times:\n  ann.own += 1\n  ann secretly chooses move:\n    more\n    done: stop repeating",
      { own: "owner" },
    ],
    ["that someone did not pass", `${BID}, or passes\nif n is none: stop\nann.own = 1`, { own: "owner" }],
    [
      "a die that only its player's question quotes",
      'ann.own = roll(6)\nann chooses n from 1..2, asking "You have {ann.own}."',
      { own: "owner" },
    ],
    [
      "a role, told to its player and to a seer",
      'random(players).role = wolf\nfor each player: tell player "{player.role}"\nann chooses p from players\ntell ann "{p.role}"',
      { role: "owner" },
    ],
    ["a score by a secret look", "ann secretly chooses p from players\nif p.plan > 0: ann.own += 1", { own: "owner" }],
    ["a score that is told in private", 'if bob.plan > 0:\n  ann.own += 1\n  tell ann "Found."', { own: "nobody" }],
    ["a score by what was told in private", 'tell ann "{bob.plan}"\nif bob.plan > 0: ann.own += 1', { own: "owner" }],
    ["a secret variable", "ann.own = ann.plan", { own: "owner" }],
    ["a variable that was itself hidden", `shared = ann.own\n${BID}\nann.own = n`, { own: "owner", shared: "nobody" }],
    [
      "a role, told to whoever has it",
      'let p = random(players)\np.role = wolf\ntell p "You are the wolf."',
      { role: "owner" },
    ],
    [
      "a role, told to each",
      'random(players).role = wolf\nfor each player: tell player "You are a {player.role}."',
      { role: "owner" },
    ],
    [
      "a role, told after a test",
      'random(players).role = wolf\nfor each player where player.role is wolf: tell player "Howl."',
      { role: "owner" },
    ],
    [
      "a role that is announced at the end",
      'let p = random(players)\np.role = wolf\ntell p "Howl."\nann chooses n from 1..2\nannounce "{p}"',
      { role: "owner" },
    ],
    ["who has a role", 'someone = random(players)\ntell someone "You are the spy."', { someone: "nobody" }],
    ["a die told to its player", 'ann.own = roll(6)\ntell ann "You have {ann.own}."', { own: "owner" }],
    ["a die told only to another", 'ann.own = roll(6)\ntell bob "Ann has {ann.own}."', { own: "nobody" }],
  ])("%s", (_, steps, hidden) => {
    expect(hiddenBy(steps)).toEqual(hidden);
  });
});

describe("a variable with no `seen_by` stays in plain sight if it holds", () => {
  test.each([
    ["an open choice", "ann chooses n from 1..3\nann.own = n"],
    ["an open die", "ann.own += roll(6)"],
    ["a bid that is announced at once", `${BID}\nann.own = n\nannounce "{ann.own}"`],
    ["a bid that was announced", `${BID}\nannounce "{n}"\nbob chooses m from 1..2\nstore(ann, n)`],
    ["that someone passed openly", `${BID}, or openly passes\nif n is none: ann.own = 1`],
    ["the size of a hand", "ann.own = count(ann.hand)\nif deck is empty: shared = 1"],
    ["a hand that was shown", "for each player: show player.hand\nfor each player: player.kept = top of player.hand"],
    [
      "a card that is played after it is paid for",
      "ann chooses card from ann.hand\nann.own -= card.power\nann chooses n from 1..2\nmove card to table",
    ],
    [
      "a card that is played if there is one",
      "ann chooses card from ann.hand, or passes\nif card is not none:\n  move card to table\n  shared = card.power",
    ],
    ["a card that is turned up", 'turned = draw from deck\nannounce "{turned} is trumps."'],
    [
      "a card that a question quotes",
      'turned = draw from deck\nann chooses n from 1..2, asking "How many for {turned}?"',
    ],
    ["who won a comparison of hands", "first(highest(player by top of player.hand)).own += 1"],
    ["what an announcement tells of", 'if ann.plan > 0:\n  announce "Ann was planning."\n  ann.own = 1'],
    ["a starting player", 'someone = random(players)\ntell someone "You start."\nsomeone chooses n from 1..2'],
    ["who won by a sealed choice", "for each player:\n  if player.plan > next(player).plan: player.own += 1"],
    ["who scored by a challenge", "if ace not in bob.hand: ann.own += 1"],
    [
      "who leads for holding a card",
      "someone = first(player where ace in player.hand) otherwise ann\nfor each player in players starting with someone:\n  player chooses n from 1..2",
    ],
    ["a place in a race that is also told", 'ann.own += roll(6)\ntell ann "You are on {ann.own}."'],
    ["something that is also told", 'ann.own += 2\ntell ann "You have {ann.own}."'],
    ["a secret, and says that it shows", `${BID}\nann.open = n`],
  ])("%s", (_, steps) => {
    expect(hiddenBy(steps)).toEqual({});
  });
});

test("what the box holds is no secret", () => {
  const steps =
    "shared = sum(card.power for each card in deck)\nfor each card in deck: shared += card.power\neverything\nend with done";
  expect(gameFrom({ yaml: YAML, rules: playing(steps, MORE) }).warnings).toEqual([]);
});

test("a role that is told in private is in no other seat's view", () => {
  const match = gameWith('let p = random(players)\np.role = wolf\ntell p "Howl."\nann chooses n from 1..2').start();
  const roles = match.view("all-seeing").variables.role;
  for (const seat of [0, 1, 2])
    expect(match.view(seat).variables.role).toEqual({ [`seat-${seat}`]: roles[`seat-${seat}`] });
  expect(JSON.stringify(match.view("onlooker"))).not.toContain("wolf");
});

test("definitions that each use the next twice are followed quickly, and to the end", () => {
  const chain = Array.from({ length: 100 }, (_, n) => `define d${n}(x: number) = d${n + 1}(x) + d${n + 1}(x + 1)`);
  const rules = playing(
    `players[1] secretly chooses n from 1..3\nshared = d0(n)\nend with done`,
    `${chain.join("\n")}\ndefine d100(x: number) = x`,
  );
  expect(gameFrom({ yaml: YAML, rules }).rules.variables.find(({ id }) => id === "shared")?.seenBy).toBe("nobody");
});

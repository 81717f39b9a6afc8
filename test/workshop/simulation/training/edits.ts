import { DOORS } from "../../../support/doors.ts";

function edited(part: "yaml" | "rules", from: string, to: string) {
  return { ...DOORS, [part]: DOORS[part].replace(from, to) };
}

function varied(text: string) {
  return { ...DOORS, variants: [text] };
}

/** Edits to Doors after which it plays as before. */
export const HARMLESS = {
  "a comment": edited("rules", "shuffle ring", "# Nobody knows.\n\n      shuffle   ring"),
  "a name": edited("yaml", "name: Doors", "name: Gates"),
  "a card's text": edited("yaml", "Opens the red door.", '"Worth {params.prize}."'),
  "a rule's description": edited("rules", "The first player tries a door.", "A guest may win {params.prize}."),
  "an announcement's words": edited("rules", "tries the", "rattles the"),
  "a prompt with no values in it": edited("rules", "from every key", 'from every key asking "Which door?"'),
  "a translation": varied('texts: { play.door: { it: "Quale porta?" }, key.red: { it: Rossa } }'),
  "a look": varied("layout: { colours: { red: red } }"),
  "a scenario": varied("rules: |\n  scenario dealing(ann, bo):\n    play\n    expect ann is asked"),
  "a written bot": varied("rules: |\n  bot rude:\n    at play.knock:\n      pick loudly"),
  "a balance expectation": varied("balance: { fair: opened happens at least 1% }"),
  "a value spelled out": { ...DOORS, set: ["cards.key.blue.count=1"] },
};

/** Edits that change what can happen, what a seat knows, or what it wants. */
export const TELLING = {
  "a parameter": { ...DOORS, set: ["params.prize=2"] },
  "a count": { ...DOORS, set: ["cards.key.blue.count=2"] },
  "who sees a zone": { ...DOORS, set: ["zones.hand.seen_by=everyone"] },
  "a function": edited("rules", "guest = first(", "guest = last("),
  "what is announced": edited("rules", "the {door} door", "the {top of guest.hand} door"),
  "who wins": edited("yaml", "winners: last(players)", "winners: players"),
  "an aim": varied("aim: 0 - player.points"),
  "a limit": varied("limits: { decisions: 1 }"),
};

import { DOORS } from "../../../support/doors.ts";

const replacing = (part, from, to) => (parts) => ({ ...parts, [part]: parts[part].replace(from, to) });
const adding = (text) => (parts) => ({ ...parts, variants: [...(parts.variants ?? []), text] });
const setting = (text) => (parts) => ({ ...parts, set: [text] });

/** Edits to Doors after which it plays as before. */
export const HARMLESS = {
  "a comment": replacing("rules", "shuffle ring", "# Nobody knows.\n\n      shuffle   ring"),
  "a name": replacing("yaml", "name: Doors", "name: Gates"),
  "a card's text": replacing("yaml", "Opens the red door.", '"Worth {params.prize}."'),
  "a rule's description": replacing("rules", "The first player tries a door.", "A guest may win {params.prize}."),
  "an announcement's wording": replacing("rules", "tries the", "rattles the"),
  "a prompt with no values in it": replacing("rules", "from every key", 'from every key, asking "Which door?"'),
  "a translation": adding('texts: { play.knock: { it: "Come?" }, key.red: { it: Rossa } }'),
  "a look": adding("layout: { colours: { red: red } }"),
  "a scenario": adding(
    'rules: |\n  scenario dealing(ann, bo):\n    announce "{ann} begins."\n    play\n    expect ann is asked',
  ),
  "a written bot": adding("rules: |\n  bot rude:\n    at play.knock:\n      pick loudly"),
  "a balance expectation": adding("balance: { add: { fair: opened happens at least 1% } }"),
  "a value spelled out": setting("cards.key.blue.count=1"),
};

export const REWORDED = Object.values(HARMLESS).reduce((parts, edit) => edit(parts), DOORS);

/** Edits that change what can happen, what a seat knows, or what it wants. */
export const TELLING = {
  "a parameter": setting("params.prize=2"),
  "a count": setting("cards.key.blue.count=2"),
  "who sees a zone": setting("zones.hand.seen_by=everyone"),
  "a function": replacing("rules", "guest = first(", "guest = last("),
  "what is announced": replacing("rules", "the {door} door", "the {top of guest.hand} door"),
  "who wins": replacing("yaml", "winners: last(players)", "winners: players"),
  "an aim": adding("aim: 0 - player.points"),
  "a limit": adding("limits: { decisions: 1 }"),
};

import { stringify } from "yaml";
import { usableId } from "../../../dsl/data.ts";
import { spaced } from "../../../dsl/source.ts";
import type { HeadingRole } from "./sheet-import.ts";
import { KIND, type SheetPlan } from "./sheet-plan.ts";
import { titleAsYaml } from "./starter-game.ts";

const PLACES: [place: string, role: HeadingRole][] = [
  ["cost", "cost"],
  ["type", "type"],
  ["stats", "stat"],
  ["text", "text"],
  ["flavour", "flavour"],
];
/** The columns that a first game may be won by, the likeliest first. */
const WORTH = [
  /^(?:vp|victory_?points|points|pts|score|punkte|punti|puntos)$/,
  /^(?:value|power|strength|attack|atk|rank)$/,
];
const MOST_PLAYERS = 4;
const FULL_HAND = 5;
/** With fewer, nobody would ever have a choice to make. */
const LEAST_HAND = 2;

/** A designer's words, as they may stand anywhere in a line of YAML. */
function quoted(text: string): string {
  const isPlain = /^[\p{L}\p{N}][\p{L}\p{N} _./()-]*$/u.test(text) && stringify(text, { lineWidth: 0 }) === `${text}\n`;
  return isPlain ? text : JSON.stringify(text);
}

function listed(words: readonly string[]): string {
  return `[${words.map(quoted).join(", ")}]`;
}

function sourceLines({ sheet: { file }, hasHeadings, named, leaveOut, notCards, nameOnly }: SheetPlan): string[] {
  return [
    `file: ${quoted(file.path)}`,
    ...(file.sheet === undefined ? [] : [`sheet: ${quoted(file.sheet)}`]),
    ...(hasHeadings ? [] : ["headings: none"]),
    `columns: { ${[...named].map(([column, heading]) => `${column}: ${quoted(heading)}`).join(", ")} }`,
    ...(leaveOut.length > 0 ? [`leave_out: ${listed(leaveOut)}`] : []),
    ...(notCards.length > 0 ? [`not_cards: ${listed(notCards)}`] : []),
    ...(nameOnly.length > 0 ? [`name_only: ${listed(nameOnly)}`] : []),
  ];
}

function fromYaml(plans: readonly SheetPlan[]): string {
  const lines = plans.flatMap((plan) =>
    sourceLines(plan).map((line, at) => (plans.length > 1 ? `${at === 0 ? "-" : " "} ${line}` : line)),
  );
  return lines.map((line) => `      ${line}`).join("\n");
}

/** A column that several sheets share has one place, which the first of them decides. */
function layoutYaml(plans: readonly SheetPlan[]): string {
  const columns = plans.flatMap((plan) => plan.columns).filter(({ id, cells }) => id !== undefined && cells.length > 0);
  const roles = new Map(columns.toReversed().map(({ id = "", role }) => [id, role]));
  const places = PLACES.flatMap(([place, role]) => {
    const ids = [...new Set(columns.map(({ id = "" }) => id))].filter((id) => roles.get(id) === role && id !== "name");
    return ids.length > 0 ? `      ${place}: ${listed(ids)}\n` : [];
  });
  const art = roles.get("art") === "art" ? "art" : "name";
  return `layout:
  art: { ${KIND}: ${art} }${art === "name" ? " # A card takes the picture that is called as it is, if there is one." : ""}
${places.length > 0 ? `  cards:\n    ${KIND}:\n${places.join("")}` : ""}`;
}

/** A column of nothing but whole numbers, which the rules can add up. */
function worthColumn(plans: readonly SheetPlan[]): string | undefined {
  const columns = plans.flatMap((plan) => plan.columns);
  const isWhole = (id: string): boolean =>
    columns.every((each) => each.id !== id || each.cells.every((cell) => /^(?:0|-?[1-9]\d{0,5})$/.test(cell)));
  const ids = columns.flatMap(({ id, role, cells }) =>
    id && role === "stat" && cells.length > 0 && isWhole(id) && usableId(id, KIND) === id ? id : [],
  );
  return WORTH.flatMap((words) => ids.filter((id) => words.test(id)))[0];
}

/** A game that deals and plays the cards of some sheets, however few they are. */
export function importedYaml(title: string, plans: readonly SheetPlan[], total: number): string {
  const worth = worthColumn(plans);
  const most = worth ? `the most ${spaced(worth)}` : "the most cards";
  const handSize = Math.max(LEAST_HAND, Math.min(FULL_HAND, Math.floor(total / (MOST_PLAYERS + 1))));
  return `# Your cards, with starter rules for you to turn into your own. Anything after a # is a comment.
# After each change, \`houserules check\` finds the mistakes.
format: 1
name: ${titleAsYaml(title)}
players: { min: 2, max: ${MOST_PLAYERS}, default: 2 }

# The cards stay in the sheet. \`columns\` says which heading holds what, and \`none\` that no heading does.
# Any other column is printed as it was typed, and a rule can read it: \`Hit Points\` is card.hit_points.
cards:
  ${KIND}:
    from:
${fromYaml(plans)}

# Where things go on a card. A column with no place is printed with its heading.
${layoutYaml(plans)}
# Values to tweak. The rules read them as params.hand_size and params.rounds.
params:
  hand_size: ${handSize}
  rounds: 5

# The places where cards lie, and who sees their faces.
zones:
  deck: { starts_with: every card, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  played: { per: player, seen_by: everyone }

# The ways the game can end.
outcomes:
  ahead:
    about: Whoever has played ${most} wins.
    winners: highest(player by ${worth ? `sum(card.${worth} for each card in player.played)` : "count(player.played)"})

# What happens: \`setup\` runs first, and then \`play\`.
rules: |
  rule setup:
    "Shuffle, and deal {params.hand_size} cards to each player."
    shuffle deck
    for each player:
      repeat params.hand_size times:
        draw(player)

  rule play:
    "Take turns for {params.rounds} rounds. Whoever has played ${most} wins."
    repeat params.rounds times:
      for each player:
        take_turn(player)
    end with ahead

  rule take_turn(player):
    "Play a card from your hand, and then draw one."
    if count(player.hand) > 0:
      player chooses card from player.hand, asking "Which card do you play?"
      move card to player.played
      # What a card does goes here.
    draw(player)

  rule draw(player):
    "Draw the top card of the deck, if there is one."
    if count(deck) > 0:
      deal from deck to player.hand
`;
}

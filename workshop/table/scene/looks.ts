import { type CheckedGame, COLOURS, type Colour, type Kind, type Look, type Member } from "../../../dsl/model.ts";

const SEAT_COLOURS = "blue orange green purple red teal gold pink brown sky lime grey".split(" ");
const BACK_COLOURS = "navy crimson teal purple brown".split(" ");
const CARD_COLOURS = "crimson blue green purple orange teal brown navy pink grey".split(" ");
const NUMBER_WORDS = "one two three four five six seven eight nine ten".split(" ");

/** Words that everybody draws the same way need no hint. */
const FAMILIAR: ReadonlyMap<string, Look> = new Map<string, Look>([
  ...[...COLOURS].map(([id, colour]): [string, Look] => [id, { colour }]),
  ...NUMBER_WORDS.map((id, at): [string, Look] => [id, { symbol: String(at + 1) }]),
  ...["jack", "queen", "king", "ace"].map((id): [string, Look] => [id, { symbol: id.charAt(0).toUpperCase() }]),
  ["clubs", { colour: COLOURS.get("black"), symbol: "♣" }],
  ["diamonds", { colour: COLOURS.get("red"), symbol: "♦" }],
  ["hearts", { colour: COLOURS.get("red"), symbol: "♥" }],
  ["spades", { colour: COLOURS.get("black"), symbol: "♠" }],
]);

/** The first of each part among some looks, leaving out what none has. An icon gives way to an earlier look's symbol. */
export function firstOf(...looks: (Look | undefined)[]): Look {
  const colour = looks.find((look) => look?.colour)?.colour;
  const symbol = looks.find((look) => look?.symbol)?.symbol;
  const icon = looks.find((look) => look?.icon ?? look?.symbol)?.icon;
  const picture = looks.find((look) => look?.picture)?.picture;
  return { ...(colour && { colour }), ...(symbol && { symbol }), ...(icon && { icon }), ...(picture && { picture }) };
}

function inTurn(names: readonly string[], place: number): Colour {
  return COLOURS.get(names[place % names.length] ?? "") ?? "#69727c";
}

/** A member's own look, without what its columns would lend it. */
export function ownLook(game: CheckedGame, member: Member): Look {
  return firstOf(game.hints.looks.get(member), FAMILIAR.get(member.id));
}

export function familiarRank({ id }: Member): string | undefined {
  const { colour, symbol } = FAMILIAR.get(id) ?? {};
  return colour ? undefined : symbol;
}

/** Every seat has a symbol too, its number unless a hint gives another, so that no seat is known by colour alone. */
export function seatLook({ hints }: CheckedGame, seat: number): Look & { colour: Colour; symbol: string } {
  const taken = new Set(hints.players.map((look) => look.colour));
  const free = SEAT_COLOURS.filter((name) => !taken.has(COLOURS.get(name)));
  const { colour, symbol, picture } = hints.players[seat] ?? {};
  const place = seat - hints.players.slice(0, seat).filter((look) => look.colour).length;
  return { colour: colour ?? inTurn(free, place), symbol: symbol ?? String(seat + 1), ...(picture && { picture }) };
}

/** For cards that have been given no colour, so that a hand of them can still be told apart at a glance. */
export function spareColour(place: number): Colour {
  return inTurn(CARD_COLOURS, place);
}

export function backOf(game: CheckedGame, kind: Kind): Look & { colour: Colour } {
  const place = game.kinds.filter(({ is }) => is === "cards").indexOf(kind);
  return { colour: inTurn(BACK_COLOURS, Math.max(0, place)), ...firstOf(game.hints.looks.get(kind)) };
}

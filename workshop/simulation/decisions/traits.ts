import { type Choice, clockOf, isMark, NUMBER, PLAYER, TRUTH, type Type, type Zone } from "../../../dsl/model.ts";
import {
  FACE,
  HEADING,
  headingAt,
  type JournalLayout,
  keptHoles,
  maskOf,
  PILE,
  type Program,
  type VariableLayout,
} from "../../../interpreter/runtime.ts";
import { Catalogue, type ColumnValues } from "../../bots/learned/features/catalogue.ts";

/** One thing that a seat knows when it decides, and that a written bot can read too. */
export interface Trait {
  /** As a bot's line has it, such as `me.character.faction`. */
  code: string;
  type: Type;
  /** For a sentence, such as "their `banked`". A truth has a whole clause for when it is false, and one for when it is true. */
  words: string | [string, string];
  /** For a column: the code of its row, which may be none. */
  row?: string;
  /** What it is a step of, such as "day", if it is the game's clock. */
  unit?: string;
  read(state: Int32Array, seat: number): number;
}

const MOST_TRAITS = 48;
/** With more faces than this, holding one of them says little. */
const MOST_FACES_HELD = 12;

export const SEAT_TRAIT: Trait = { code: "me", type: PLAYER, words: "their seat", read: (_, seat) => seat + 1 };

export function columnsOf(program: Program, type: Type): ColumnValues[] {
  return type.is === "item" ? new Catalogue(program, false).columnsOf(type.kind) : [];
}

function isPlain({ type }: { type: Type }): boolean {
  return type.is === "truth" || type.is === "item" || (type.is === "number" && !type.optional);
}

function isPerPlayer({ per }: Pick<Zone, "per">): boolean {
  return per.length === 1 && per[0]?.is === "players";
}

/** The variables in which each player has one number, truth or item. */
export function playerVariables({ layout }: Program): VariableLayout[] {
  return [...layout.variables.values()].filter(({ variable }) => isPerPlayer(variable) && isPlain(variable));
}

/** The zones of which each player has one, with where each seat's pile lies. */
export function playerZones({ game, layout, players }: Program): { zone: Zone; piles: number[] }[] {
  return game.zones.filter(isPerPlayer).map((zone) => ({
    zone,
    piles: Array.from({ length: players }, (_, seat) => layout.place(layout.zones.get(zone)!.firstPlace + seat).at),
  }));
}

export function holdsFace(state: Int32Array, pile: number, face: number): boolean {
  for (let card = 0; card < state[pile + PILE.size]!; card++)
    if ((state[pile + PILE.cards + card]! & FACE) === face) return true;
  return false;
}

function traitOf(code: string, type: Type, name: string, read: Trait["read"]): Trait {
  return { code, type, read, words: type.is === "truth" ? [`${name} is false`, `${name} is true`] : name };
}

function withColumns(program: Program, item: Trait): Trait[] {
  const name = String(item.words);
  const columns = columnsOf(program, item.type)
    .filter(isPlain)
    .map(
      ({ id, type, cells }): Trait => ({
        code: `${item.code}.${id}`,
        type,
        words: type.is === "truth" ? [`${name} is not \`${id}\``, `${name} is \`${id}\``] : `the \`${id}\` of ${name}`,
        row: item.code,
        read: (state, seat) => cells[item.read(state, seat)]!,
      }),
    );
  return [item, ...columns];
}

/** What a seat is and has, whatever it is asked. */
export function ownTraits(program: Program): Trait[] {
  const variables = playerVariables(program)
    .filter(({ variable }) => variable.seenBy !== "nobody")
    .flatMap(({ variable: { id, type }, slot, mask }) =>
      withColumns(
        program,
        traitOf(`me.${id}`, type, `their \`${id}\``, (state, seat) => state[slot.at + seat]! & mask),
      ),
    );
  const titles = [...program.layout.variables.values()]
    .filter(({ variable: { per, type, seenBy } }) => per.length === 0 && type.is === "player" && seenBy === "everyone")
    .map(
      ({ variable: { id }, slot }): Trait => ({
        code: `(me is ${id})`,
        type: TRUTH,
        words: [`they are not the \`${id}\``, `they are the \`${id}\``],
        read: (state, seat) => Number(state[slot.at] === seat + 1),
      }),
    );
  return [...variables, ...titles];
}

function cardTraits(program: Program): Trait[] {
  return playerZones(program).flatMap(({ zone: { id, holds, seenBy, countedBy }, piles }) => {
    const size = traitOf(`count(me.${id})`, NUMBER, `the size of their \`${id}\``, (state, seat) => {
      return state[piles[seat]! + PILE.size]!;
    });
    const faces = seenBy !== "nobody" && holds.members.length <= MOST_FACES_HELD ? holds.members : [];
    return [
      ...faces.map(
        (face): Trait => ({
          code: `(${face.id} in me.${id})`,
          type: TRUTH,
          words: [`their \`${id}\` has no \`${face.id}\``, `\`${face.id}\` is in their \`${id}\``],
          read: (state, seat) => Number(holdsFace(state, piles[seat]!, face.value)),
        }),
      ),
      ...(countedBy === "nobody" ? [] : [size]),
    ];
  });
}

/** The values that the prompt names. The program must keep a journal. */
function toldTraits(program: Program, choice: Choice): Trait[] {
  const journal = program.layout.journal as JournalLayout;
  return keptHoles(choice).flatMap((hole, place) => {
    const [id, type] = [choice.told[hole], choice.prompt?.holes[hole]];
    if (id === undefined || !type || !isPlain({ type })) return [];
    const mask = maskOf(type);
    const read: Trait["read"] = (state, seat) => state[headingAt(journal, seat) + HEADING.holes + place]! & mask;
    return withColumns(program, traitOf(id, type, `the \`${id}\``, read));
  });
}

function sharedTraits(program: Program): Trait[] {
  const { game, layout } = program;
  const clock = clockOf(game);
  const variables = [...layout.variables.values()]
    .filter(({ variable }) => variable.per.length === 0 && variable.seenBy === "everyone")
    .filter(({ variable }) => !isMark(variable) && isPlain(variable))
    .flatMap(({ variable, slot, mask }) =>
      withColumns(program, {
        ...traitOf(variable.id, variable.type, `\`${variable.id}\``, (state) => state[slot.at]! & mask),
        ...(clock?.variable === variable && { unit: clock.unit }),
      }),
    );
  return variables.toSorted((a, b) => Number(b.unit !== undefined) - Number(a.unit !== undefined));
}

function tableTraits(program: Program): Trait[] {
  const { game, layout, players } = program;
  const open = playerVariables(program).filter(({ variable }) => variable.seenBy === "everyone");
  const rivals = (players === 2 ? open : []).map(({ variable: { id, type }, slot, mask }) =>
    traitOf(`next(me).${id}`, type, `the other player's \`${id}\``, (state, seat) => state[slot.at + 1 - seat]! & mask),
  );
  const heads = (players > 2 ? open : [])
    .filter(({ variable }) => variable.type.is === "truth")
    .map(({ variable: { id }, slot }) =>
      traitOf(`count(every player where player.${id})`, NUMBER, `the number of players with \`${id}\``, (state) =>
        state.subarray(slot.at, slot.at + players).reduce((total, value) => total + value, 0),
      ),
    );
  const sizes = game.zones
    .filter(({ per, countedBy }) => per.length === 0 && countedBy === "everyone")
    .map((zone) => {
      const { at } = layout.place(layout.zones.get(zone)!.firstPlace);
      return traitOf(`count(${zone.id})`, NUMBER, `the size of \`${zone.id}\``, (state) => state[at + PILE.size]!);
    });
  return [...rivals, ...heads, ...sizes];
}

/** The plainest first, since of two that say the same, the earlier is used. */
export function traitsOf(program: Program, choice: Choice): Trait[] {
  const shadowed = new Set([choice.noun, ...choice.told]);
  const shared = sharedTraits(program);
  const told = toldTraits(program, choice).map((trait) => shared.find(({ code }) => code === trait.code) ?? trait);
  return [
    ...told,
    ...shared.filter(({ code, row = code }) => !shadowed.has(row)),
    ...ownTraits(program),
    ...cardTraits(program),
    SEAT_TRAIT,
    ...tableTraits(program),
  ].slice(0, MOST_TRAITS);
}

import { blankOf, type Column, elementOf, itemOf, itemsAt, type Stored, type Type } from "../../../dsl/model.ts";
import { cardsOf, type Execution, FACE, type Program, type VariableLayout } from "../../../interpreter/runtime.ts";
import { indexValues, type Speaker } from "../../../interpreter/view.ts";

/** Something that each player has, and the others cannot see. */
export interface Secret {
  id: string;
  name(speaker: Speaker): string;
  /** Of one value, if it is a list or a hand. */
  type: Type;
  /** What a seat has: one value, or any number of them in a list or a hand. */
  read(table: Execution, seat: number): number[];
}

/** A variable with more values than this for each player, such as a private board, is no role. */
const MOST_PER_PLAYER = 8;

function isSecret({ per, seenBy }: Stored): boolean {
  return per[0]?.is === "players" && seenBy !== "everyone";
}

function inVariable({ variable, slot, stride, mask, extents }: VariableLayout, players: number): Secret[] {
  const each = slot.size / stride / players;
  if (!isSecret(variable) || each > MOST_PER_PLAYER) return [];
  const isMany = variable.type.is === "list";
  return Array.from({ length: each }, (_, index): Secret => {
    const indexes = indexValues(variable.per, extents, index).slice(1);
    return {
      id: each > 1 ? `${variable.id}[${index}]` : variable.id,
      name: (speaker) =>
        [speaker.localised(variable.name), ...indexes.map(({ type, value }) => speaker.label(type, value))].join(": "),
      type: elementOf(variable.type),
      read: ({ state }, seat) => {
        const at = slot.at + (seat * each + index) * stride;
        return Array.from(isMany ? itemsAt(state, at) : [state[at]!], (value) => value & mask);
      },
    };
  });
}

/** Columns that sort every card or row of a secret into a set's words, as `faction` does characters. */
function groupings({ game, layout }: Program, secret: Secret): Secret[] {
  const { type } = secret;
  const wordOf = (column: Column, value: number): number => Number(layout.components.constants.cell(column, value));
  const sortsAll = (column: Column): boolean =>
    column.type.is === "item" &&
    column.type.kind.is === "set" &&
    column.kind.members.every(({ value }) => wordOf(column, value) !== blankOf(column.type));
  return game.columns
    .filter((column) => type.is === "item" && column.kind === type.kind && sortsAll(column))
    .map((column) => ({
      id: `${secret.id}.${column.id}`,
      name: (speaker) => `${secret.name(speaker)}: ${speaker.noun(game, `${column.kind.id}.${column.id}`)}`,
      type: column.type,
      read: (table, seat) => secret.read(table, seat).map((value) => wordOf(column, value)),
    }));
}

/** Variables, then zones, each in the order declared, with those that hold cards, rows or words before the rest. */
export function secretsOf(program: Program): Secret[] {
  const { layout, players } = program;
  const variables = [...layout.variables.values()].flatMap((variable) => inVariable(variable, players));
  const hands = [...layout.zones]
    .filter(([zone]) => isSecret(zone) && zone.per.length === 1)
    .map(
      ([zone, { firstPlace }]): Secret => ({
        id: zone.id,
        name: (speaker) => speaker.localised(zone.name),
        type: itemOf(zone.holds),
        read: (table, seat) => Array.from(cardsOf(table, layout.place(firstPlace + seat)), (card) => card & FACE),
      }),
    );
  return [...variables, ...hands]
    .sort((a, b) => Number(b.type.is === "item") - Number(a.type.is === "item"))
    .flatMap((secret) => [...groupings(program, secret), secret]);
}

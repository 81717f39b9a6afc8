import { type Choice, type Measure, sidesOf } from "../../../dsl/model.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { learningProgram } from "../../bots/learned/adviser.ts";
import { isSameType } from "../../bots/learned/features/catalogue.ts";
import { type Move, movesOf } from "./moves.ts";
import { ownTraits, SEAT_TRAIT, type Trait, traitsOf } from "./traits.ts";

export interface ChoiceVocabulary {
  choice: Choice;
  traits: Trait[];
  moves: Move[];
}

/** All that can be said of a game's decisions, in its own names. It follows from the rules alone. */
export interface Vocabulary {
  /** The one that its traits and moves read. */
  program: Program;
  /** In the order of the game's choices. */
  choices: ChoiceVocabulary[];
  /** What tells one sort of player from another, if anything does. */
  role?: Trait;
  /** A label such as `patient_zero` is a name for whoever starts with the card that it gives, if only one player does. */
  titles: { label: Measure; trait: Trait }[];
}

const ROLE_NAMES = /^me\.(?:role|character|faction|team|side|class|hero|identity|allegiance)$/;

/** How a side's key spells the reading of a trait: `me.character.faction` is `column faction(variable character(`. */
function spellingOf({ code }: Trait): string {
  const [, variable, column] = /^\(?me(?:\.| is )(\w+)(?:\.(\w+))?/.exec(code) ?? [];
  return `${column ? `column ${column}(` : ""}variable ${variable}(`;
}

/** What the winners are told by, or else a variable that is named like a role, or else the seat, if the game has sides. */
function roleOf({ game }: Program, own: readonly Trait[]): Trait | undefined {
  const sides = sidesOf(game);
  const kinds = own.filter(({ type }) => type.is !== "number");
  return (
    (sides.length > 1 ? kinds : []).findLast((trait) => sides.some(({ key }) => key.includes(spellingOf(trait)))) ??
    kinds.find(({ code }) => ROLE_NAMES.test(code)) ??
    (sides.length > 1 ? SEAT_TRAIT : undefined)
  );
}

const vocabularies = new WeakMap<Program, Vocabulary>();

export function vocabularyOf(game: Game, players: number): Vocabulary {
  const program = learningProgram(game, players);
  const known = vocabularies.get(program);
  if (known) return known;
  const own = ownTraits(program);
  const role = roleOf(program, own);
  const vocabulary = {
    program,
    role,
    choices: program.game.choices.map((choice) => {
      const traits = traitsOf(program, choice);
      return { choice, traits, moves: movesOf(program, choice, traits) };
    }),
    titles: program.game.labels.flatMap((label) => {
      const { result } = label.routine;
      const trait = own.find(({ row, type }) => !row && type.is === "item" && isSameType(type, result));
      return trait ? [{ label, trait }] : [];
    }),
  };
  vocabularies.set(program, vocabulary);
  return vocabulary;
}

/** Each seat's role as the game stands. All have 0 in a game without roles. */
export function rolesIn({ role, program }: Vocabulary, state: Int32Array): number[] {
  return Array.from({ length: program.players }, (_, seat) => role?.read(state, seat) ?? 0);
}

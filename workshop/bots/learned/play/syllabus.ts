import { type Choice, isMark, type Kind, type ScriptedBot } from "../../../../dsl/model.ts";
import type { Game } from "../../../../interpreter/game.ts";
import { lower, type Program } from "../../../../interpreter/runtime.ts";
import type { Catalogue } from "../features/catalogue.ts";
import { catalogueOfChoice, catalogueOfPart, type Part } from "../features/catalogues.ts";

/** The id of the part of a position that is the seat itself. */
export const OWN_PART = "me";

const MOST_KINDS = 3;
const MOST_MEMBERS = 24;

const syllabuses = new WeakMap<Program, Map<string, Syllabus>>();

/** The kinds of which each player has something for each member. */
function kindsHeld({ game }: Program): Kind[] {
  const indexing = game.variables
    .filter((variable) => !isMark(variable) && variable.per.length > 1 && variable.per[0]?.is === "players")
    .flatMap(({ per: [, second] }) => (second?.is === "kind" ? [second.kind] : []));
  const held = game.zones
    .filter(({ per, seenBy }) => per[0]?.is === "players" && seenBy !== "nobody")
    .map(({ holds }) => holds);
  return [...new Set([...indexing, ...held])]
    .filter(({ members }) => members.length <= MOST_MEMBERS)
    .slice(0, MOST_KINDS);
}

/** What there is to learn from in one program: the facts at each choice, and about each part of a position. */
export class Syllabus {
  readonly parts: Part[];
  private readonly catalogues = new Map<Choice | Part, Catalogue>();

  /** The program must keep knowledge and a journal. */
  constructor(readonly program: Program) {
    this.parts = [undefined, ...kindsHeld(program)].flatMap((kind) =>
      (program.players > 1 && kind?.is !== "cards" ? [false, true] : [false]).map((isOfOthers) => ({
        id: `${isOfOthers ? "each other player" : OWN_PART}${kind ? `, with each ${kind.id}` : ""}`,
        isOfOthers,
        kind,
      })),
    );
  }

  /** With `scripts`, its program has those written bots in its seats. */
  static of(game: Game, players: number, scripts?: readonly (ScriptedBot | undefined)[]): Syllabus {
    const [plain, key] = [game.program(players), scripts?.map((script) => script?.id).join() ?? ""];
    const made = syllabuses.get(plain) ?? new Map<string, Syllabus>();
    syllabuses.set(plain, made);
    const bots = scripts && { seats: scripts, notesPicks: true, areDirected: true };
    if (!made.has(key))
      made.set(key, new Syllabus(lower(game.rules, players, [], { knowledge: true, journal: true, bots })));
    return made.get(key)!;
  }

  ofChoice(choice: Choice): Catalogue {
    if (!this.catalogues.has(choice)) this.catalogues.set(choice, catalogueOfChoice(this.program, choice));
    return this.catalogues.get(choice)!;
  }

  ofPart(part: Part): Catalogue {
    if (!this.catalogues.has(part)) this.catalogues.set(part, catalogueOfPart(this.program, part));
    return this.catalogues.get(part)!;
  }
}

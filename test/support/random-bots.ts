import { load } from "../../dsl/load.ts";
import { type CheckedGame, type Choice, callsIn, isCard, isMark, type Member, reachedFrom } from "../../dsl/model.ts";
import { World } from "./random-games/world.ts";

const LINES_A_CHOICE = 4;

const isSameType = (a, b): boolean => a.is === b.is && a.kind === b.kind;

/** Formulas over whatever a game declares, for a bot at one choice. Some are faults, and some the checker refuses. */
class BotFormulas {
  constructor(
    private readonly world: World,
    private readonly game: CheckedGame,
    private readonly choice: Choice,
    /** Whether the option can be named. */
    private readonly isParticular: boolean,
    private readonly isPlain: boolean,
  ) {}

  private named(type): string[] {
    const { choice } = this;
    const told = choice.told.filter((id, index) => id && isSameType(choice.prompt.holes[index], type));
    const option = this.isParticular && isSameType(choice.type, type) ? choice.noun : [];
    return [told, option, option, option].flat();
  }

  private one(type): string {
    const { world } = this;
    if (type.is === "player") return world.pick(["me", "me", "next(me)", ...this.named(type)]);
    if (type.is === "item") return world.pick([world.pick<Member>(type.kind.members).id, ...this.named(type)]);
    return type.is === "truth" ? "true" : world.pick([String(world.between(0, 4)), ...this.named(type)]);
  }

  private stored({ id, per, seenBy }, owner = seenBy === "owner" ? "me" : undefined): string {
    const index = per.map((domain, axis) => {
      if (domain.is === "players") return (axis === 0 && owner) || this.one({ is: "player" });
      return domain.is === "kind" ? this.one({ is: "item", kind: domain.kind }) : `first(${domain.range.id})`;
    });
    return index.length > 0 ? `${id}[${index.join(", ")}]` : id;
  }

  /** A number that follows from a value of any type. */
  private measureOf(text: string, type): string {
    const { world, game } = this;
    if (type.is === "list") {
      const each = this.measureOf("thing", type.of);
      return world.pick([`count(${text})`, `sum(${each} for each thing in ${text})`]);
    }
    if (type.is === "number") return type.optional ? `(${text} otherwise 2)` : text;
    if (type.is === "truth") return `(if ${text} then 2 else 0)`;
    const marks = game.variables.filter(
      (each) => isMark(each) && each.seenBy !== "nobody" && each.per[0].kind === type.kind,
    );
    const isOnlyAName = type.kind?.byId.has(text);
    if (marks.length > 0 && !isOnlyAName && world.chance(40)) {
      const mark = world.pick(marks);
      return this.measureOf(`${text}.${mark.id}`, mark.type);
    }
    const all = type.is === "player" ? "players" : `(every ${type.kind.id})`;
    return world.chance(50)
      ? `(if ${text} is ${this.one(type)} then 3 else 0)`
      : `count(each_one in ${all} where ${text} is not none and each_one <= ${text})`;
  }

  private ofPile(): string {
    const { world, game } = this;
    const open = game.zones.filter((zone) => zone.seenBy !== "nobody" && !game.shuffled.has(zone));
    const counted = game.zones.filter((zone) => zone.seenBy !== "nobody" || zone.countedBy !== "nobody");
    const zone = world.pick([this.isPlain ? open : [], counted, game.zones].find((zones) => zones.length > 0));
    const isOthers = !this.isPlain && zone.countedBy === "everyone" && world.chance(50);
    const pile = this.stored(zone, isOthers ? "next(me)" : zone.countedBy === "owner" ? "me" : undefined);
    const card = { is: "item", kind: zone.holds };
    return world.pick([
      `count(${pile})`,
      `(if ${this.one(card)} in ${pile} then 2 else 0)`,
      `sum(${this.measureOf("held", card)} for each held in ${pile})`,
      `(if ${pile} is empty then 0 else ${this.measureOf(`(${world.pick(["top", "bottom"])} of ${pile})`, card)})`,
      `(if count(${pile}) < 2 then 0 else ${this.measureOf(`last(top 2 of ${pile})`, card)})`,
      this.measureOf(`(top 3 of ${pile} - [${this.one(card)}])`, { is: "list", of: card }),
      this.measureOf(`(top 2 of ${pile})`, { is: "list", of: card }),
    ]);
  }

  private atom(): string {
    const { world, game, choice } = this;
    const variables = game.variables.filter((each) => !isMark(each) && each.seenBy !== "nobody");
    const definitions = reachedFrom(callsIn(game.main)).filter(({ is, id }) => is === "definition" && /^\w+$/.test(id));
    const roll = world.between(1, 10);
    if (roll <= 3 && this.isParticular) return this.measureOf(choice.noun, choice.type);
    if (roll <= 6 && game.zones.length > 0) return this.ofPile();
    if (roll <= 7 && definitions.length > 0) {
      const { id, parameters, result } = world.pick(definitions);
      const args = parameters.map(({ type }) => (type.is === "list" ? `[${this.one(type.of)}]` : this.one(type)));
      return this.measureOf(args.length > 0 ? `${id}(${args.join(", ")})` : id, result);
    }
    const variable = world.pick(variables);
    return variable ? this.measureOf(this.stored(variable), variable.type) : "position(me)";
  }

  number(): string {
    const { world } = this;
    const sum = `(${this.atom()} ${world.pick(["+", "+", "-", "*"])} ${this.atom()})`;
    return world.chance(50) ? sum : `(${sum} mod ${world.between(2, 5)})`;
  }

  truth(): string {
    return `${this.number()} ${this.world.pick([">", "<=", "is not"])} ${this.world.between(0, 3)}`;
  }

  values(): string {
    const { type } = this.choice;
    return this.world.chance(50) ? this.one(type) : `[${this.one(type)}, ${this.one(type)}]`;
  }
}

function lineFor(world: World, game: CheckedGame, choice: Choice, isPlain: boolean): string {
  const [general, particular] = [false, true].map((each) => new BotFormulas(world, game, choice, each, isPlain));
  const weight = (formulas: BotFormulas): string =>
    world.chance(3) ? formulas.number() : `abs(${formulas.number()})${world.chance(10) ? " * 40000" : ""}`;
  if (choice.type.is === "nothing" || (choice.words.length > 0 && world.chance(25))) {
    const word = world.pick(choice.words).id;
    return world.chance(50) ? `pick ${word} when ${general.truth()}` : `weigh ${word} by ${weight(general)}`;
  }
  const { noun, type } = choice;
  return world.pick([
    `pick ${general.values()} when ${particular.truth()}`,
    `pick ${noun} when ${particular.truth()}`,
    `prefer ${particular.truth()}`,
    `prefer ${isCard(type) && world.chance(20) ? noun : particular.number()}`,
    `weigh ${noun} by ${weight(particular)}`,
    `weigh ${general.values()} by ${weight(particular)}`,
  ]);
}

/**
 * The sources with a variant that adds two bots, the same for a seed: `plain`, which keeps to variables and to piles
 * that it sees, and `prying`, which reads any pile that it can count. Lines that the checker refuses are left out.
 */
export function withRandomBots(sources, seed: number) {
  const world = new World(seed);
  const { game } = load(sources);
  const choices = [...new Map(game.choices.map((choice) => [choice.id, choice])).values()];
  let lines = ["plain", "prying"].flatMap((bot) => [
    `bot ${bot}:`,
    '  "Made at random."',
    ...choices.flatMap((choice) =>
      Array.from({ length: world.between(1, LINES_A_CHOICE) }, () => [
        `  at ${choice.id}:`,
        `    ${lineFor(world, game, choice, bot === "plain")}`,
      ]).flat(),
    ),
  ]);
  for (;;) {
    const text = `rules: |\n${lines.map((line) => `  ${line}\n`).join("")}`;
    const read = (path: string) => (path === "random-bots.yaml" ? text : sources.files.read(path));
    const made = { ...sources, files: { ...sources.files, read }, variants: [...sources.variants, "random-bots.yaml"] };
    const errors = load(made).diagnostics.filter(({ severity }) => severity === "error");
    if (errors.length === 0) return made;
    const refused = new Set(errors.map(({ file, line }) => file === "random-bots.yaml" && line - 2));
    const left = lines.filter((line, at) => !refused.has(at) && !refused.has(at + (line.startsWith("    ") ? -1 : 1)));
    if (left.length === lines.length) throw new Error(`seed ${seed}: ${errors[0].message}`);
    lines = left;
  }
}

import { KINDS, type Name, type Place, type Routine, type Shape, TYPES, times, type World } from "./world.ts";

const MOST_TURNS = 150;
const MOST_COST = 1_500;
const ORDERED = ["number", "number", "number", "player", "hue", "item"];
const COLUMNS: (Name & { of: string })[] = [
  { of: "item", id: "worth", type: "number" },
  { of: "item", id: "shiny", type: "truth" },
  { of: "item", id: "tint", type: "hue" },
  { of: "item", id: "link", type: "item", optional: true },
  { of: "item", id: "palette", type: "hue", list: true },
  { of: "item", id: "digits", type: "number", list: true },
  { of: "card", id: "cost", type: "number" },
  { of: "card", id: "colour", type: "hue" },
  { of: "card", id: "needs", type: "item", list: true },
  { of: "cell", id: "column", type: "number" },
  { of: "cell", id: "lane", type: "number" },
];

const fits = (has: Shape, wanted: Shape): boolean =>
  has.type === wanted.type && !has.list === !wanted.list && (!has.optional || !!wanted.optional);

/** Writes formulas for one place. Each is a name, a call or in brackets, so it can stand anywhere. */
export class Formulas {
  constructor(
    private readonly world: World,
    private readonly place: Place,
    private readonly depth: number,
  ) {}

  private get inner(): Formulas {
    this.world.spent += this.place.weight;
    return new Formulas(this.world, this.place, this.depth - 1);
  }

  /** For what is worked out for each item of a list. */
  with(name: Name): Formulas {
    const { names, weight } = this.place;
    const place = { names: [...names, name, name, name], weight: weight * this.turns(name.type), acts: false };
    return new Formulas(this.world, place, Math.max(1, this.depth - 1));
  }

  turns(type: string): number {
    return Math.max(3, this.world.sizes[type] ?? 6);
  }

  canLoop(type: string): boolean {
    return this.place.weight * this.turns(type) <= MOST_TURNS;
  }

  canCall({ isRule, cost }: Routine): boolean {
    return (this.place.acts || !isRule) && this.place.weight * cost <= MOST_COST;
  }

  of(shape: Shape): string {
    if (shape.list) return this.list(shape.type);
    return shape.optional ? this.maybe(shape.type) : this.one(shape.type);
  }

  call({ id, takes, cost }: Routine): string {
    this.world.spent += this.place.weight * cost;
    return takes.length === 0 ? id : `${id}(${takes.map((name) => this.inner.of(name)).join(", ")})`;
  }

  /** A variable or zone, with whatever it is `per`. */
  at({ id, per }: { id: string; per: string[] }): string {
    const { world, inner } = this;
    const [low, high] = world.levels;
    const level = () =>
      world.dares("range") ? inner.tally() : `(${low} + ${inner.one("number")} mod ${high - low + 1})`;
    const [owner, ...rest] = per.map((kind) => (kind === "level" ? level() : inner.one(kind)));
    if (per.length === 0) return id;
    if (per[0] === "level") return `${id}[${[owner, ...rest].join(", ")}]`;
    return rest.length === 0 ? `${owner}.${id}` : `${owner}.${id}[${rest.join(", ")}]`;
  }

  zone(): string {
    return this.at(this.world.pick(this.world.zones));
  }

  /** A small number that is not known before play. */
  tally(): string {
    return `((turns + ${this.one("number")}) mod ${this.world.between(2, 7)})`;
  }

  /** The ways to get a shape by looking it up. */
  private lookUps(wanted: Shape): (() => string)[] {
    const { world, place, depth } = this;
    const some = <Item>(items: Item[], write: (item: Item) => string) =>
      items.length === 0 ? [] : [() => write(world.pick(items))];
    const names = some(
      place.names.filter((name) => fits(name, wanted)),
      ({ id }) => id,
    );
    const variables = some(
      world.variables.filter((each) => fits(each, wanted) && each.per[0] !== "card" && (depth >= 0 || !each.per[0])),
      (variable) => this.at(variable),
    );
    if (depth < 0) return [...names, ...names, ...variables];
    const lying = place.names.filter((name) => name.lies && !name.optional);
    const marks = world.variables.filter((each) => fits(each, wanted) && each.per[0] === "card");
    const routines = world.routines.filter((each) => each.gives && fits(each.gives, wanted) && this.canCall(each));
    return [
      ...names,
      ...names,
      ...variables,
      ...variables,
      ...some(lying.length > 0 ? marks : [], ({ id }) => `${world.pick(lying).id}.${id}`),
      ...some(world.dares("bare name") ? marks : [], ({ id }) => `${this.inner.one("card")}.${id}`),
      ...some(
        COLUMNS.filter((column) => fits(column, wanted)),
        ({ of, id }) => `${this.inner.one(of)}.${id}`,
      ),
      ...times(2, () => some(depth > 0 ? routines : [], (routine) => this.call(routine))).flat(),
    ];
  }

  private constant(type: string): string {
    const { world } = this;
    if (type === "truth")
      return world.pick(["true", "false", "(turns mod 2 is 0)", "(turns > 2)", "(trail mod 3 > 0)"]);
    if (type !== "number") return world.member(type);
    return world.pick([
      "0",
      "1",
      "1",
      "2",
      "3",
      "7",
      "31",
      "32",
      "(-1)",
      "(-5)",
      "turns",
      "turns",
      "(trail mod 11 - 3)",
      "params.knob",
    ]);
  }

  /** A value that is not none, unless the game dares. */
  one(type: string): string {
    const { world, depth, inner } = this;
    const plain = [() => this.constant(type), ...this.lookUps({ type })];
    if (depth <= 0 || world.chance(20)) return world.oneOf(...plain);
    if (type !== "truth" && world.dares("none")) return inner.maybe(type);
    const own = type === "number" ? this.numbers() : type === "truth" ? this.truths() : this.members(type);
    return world.oneOf(
      ...plain.slice(1),
      ...own,
      () => `(if ${inner.one("truth")} then ${inner.one(type)} else ${inner.one(type)})`,
      type !== "truth" && (() => `(${inner.surelyMaybe(type)} otherwise ${inner.one(type)})`),
      type !== "truth" && (() => `${inner.filled(type)}[${world.dares("place") ? inner.tally() : 1}]`),
      ["number", "hue"].includes(type) &&
        (() => `${world.pick(["min", "max"])}(${world.dares("extreme") ? this.filtered(type) : inner.filled(type)})`),
    );
  }

  private members(type: string) {
    const { world, inner } = this;
    const step = () => world.pick(["next", "previous"]);
    return [
      type !== "card" && (() => `${step()}(${inner.one(type)})`),
      type !== "card" && (() => `(${step()}(${inner.one(type)}, ${inner.list(type)}) otherwise ${inner.one(type)})`),
      type === "hue" && (() => `${world.pick(["min", "max"])}(${inner.one(type)}, ${inner.one(type)})`),
    ];
  }

  private numbers() {
    const { world, inner, place } = this;
    const n = () => inner.one("number");
    const divisor = () =>
      world.dares("zero")
        ? inner.tally()
        : world.pick(["2", "3", "8", "(-1)", "(-4)", `(abs(${n()}) + 1)`, `(-1 - abs(${n()}))`]);
    const huge = () =>
      world.dares("overflow")
        ? world.pick([
            `(2147483644 + ${inner.tally()})`,
            `(-2147483644 - ${inner.tally()})`,
            `(${inner.tally()} * 715827883)`,
            `sum(2147483640, 4, ${inner.tally()})`,
          ])
        : world.pick([
            `(2147483641 + ${inner.tally()})`,
            `(-2147483641 - ${inner.tally()})`,
            `(${inner.tally()} * -357913941)`,
          ]);
    const type = world.pick([...KINDS, "number"]);
    return [
      () => `(${n()} + ${n()})`,
      () => `(${n()} - ${n()})`,
      () => `(${n()} * (${n()} mod 5 - 2))`,
      () => `(${n()} / ${divisor()})`,
      () => `(${n()} mod ${divisor()})`,
      () =>
        world.pick([
          `(${huge()} mod ${world.pick(["10", "(-7)", "16"])})`,
          `(${huge()} / ${world.pick(["268435456", "(-999999999)"])})`,
        ]),
      () => `${world.pick(["abs", "-"])}(${n()})`.replace(/^-.*/, "($&)"),
      () => `${world.pick(["min", "max", "sum"])}(${times(world.between(2, 3), n).join(", ")})`,
      () => `sum(${inner.list("number")})`,
      () => `count(${inner.list(type)}${type === "truth" ? " + []" : ""})`,
      () => `count(${inner.list(type)}${type === "truth" ? " + []" : ""})`,
      () => `position(${inner.one(type)}, ${inner.list(type)})`,
      () => `position(${inner.one(world.pick(["player", "hue", "item"]))})`,
      place.acts &&
        (() => `roll(${world.dares("die") ? inner.tally() : world.pick(["6", "1", `1 + ${inner.tally()}`])})`),
      world.ready.has("bonus") && (() => `${inner.one("item")}.bonus(${inner.one("player")})`),
      world.ready.has("score") && place.weight < 10 && (() => `score(${inner.one("player")})`),
    ];
  }

  private truths() {
    const { world, inner } = this;
    const type = world.pick([...KINDS, "number"]);
    const ordered = world.pick(ORDERED);
    const not = () => world.pick(["", "not "]);
    const compare = () =>
      `(${inner.one(ordered)} ${world.pick(["<", "<=", ">", ">=", "is", "is not"])} ${inner.one(ordered)})`;
    return [
      compare,
      compare,
      compare,
      () => `(${inner.one("truth")} ${world.pick(["and", "or", "is"])} ${inner.one("truth")})`,
      () => `(${inner.one("truth")} ${world.pick(["and", "or"])} not ${inner.one("truth")})`,
      () => `(${inner.surelyMaybe(type)} is ${not()}none)`,
      () => `(${inner.maybe(type)} is ${not()}${inner.one(type)})`,
      () => `(${inner.one(type)} ${not()}in ${inner.list(type)})`,
      () => `(${inner.one(type)} ${not()}in ${inner.list(type)})`,
      () => `(${inner.list(type)} is ${not()}empty)`,
      () => `(${inner.list(type)} is ${not()}${inner.list(type)})`,
      () => `any(${inner.list(type)} + [])`,
      this.canLoop(type) && (() => `${world.pick(["any", "all"])}${this.mapped(type, (each) => each.one("truth"))}`),
    ];
  }

  maybe(type: string): string {
    return this.world.oneOf(
      () => this.surelyMaybe(type),
      () => this.one(type),
      ...this.lookUps({ type, optional: true }),
    );
  }

  /** A value whose type allows none, even if it is a number. */
  private surelyMaybe(type: string): string {
    const { world, inner, place } = this;
    const variables = world.variables.filter((each) => each.type === type && each.optional && each.per[0] !== "card");
    return world.oneOf(
      () => `${world.pick(["first", "last"])}(${inner.list(type)}${type === "card" ? " + []" : ""})`,
      variables.length > 0 && (() => this.at(world.pick(variables))),
      place.acts && (() => `random(${inner.list(type)})`),
      type !== "number" && (() => `(if ${inner.one("truth")} then ${inner.one(type)} else none)`),
      type === "card" && (() => `(${world.pick(["top", "bottom"])} of ${this.zone()})`),
      type === "cell" && (() => `cell(${inner.one("number")}, ${inner.tally()})`),
      type === "cell" &&
        (() => `cell(${inner.one(type)}.column + ${world.between(-1, 1)}, ${inner.one(type)}.lane - 1)`),
    );
  }

  /** A list with something in it. */
  filled(type: string): string {
    return this.world.oneOf(
      () => `(${this.list(type)} + [${this.one(type)}])`,
      () => `([${this.one(type)}] + ${this.list(type)})`,
      () => this.whole(type),
    );
  }

  private whole(type: string): string {
    if (type === "number")
      return this.world.pick(["(1..3)", "(every level)", "(every column)", "(-2..2)", "params.row"]);
    return type === "player" ? "players" : `(every ${type})`;
  }

  /** A name for each item of a list, with the words that say so. */
  each(type: string): [Name, string] {
    const { world } = this;
    const lies = type === "card" && world.chance(60);
    const name = { id: world.fresh("x"), type, lies };
    return [name, `${name.id} in ${lies ? this.zone() : world.chance(40) ? this.whole(type) : this.inner.list(type)}`];
  }

  private filtered(type: string): string {
    const [name, each] = this.each(type);
    return `(${each} where ${this.with(name).one("truth")})`;
  }

  private mapped(type: string, value: (each: Formulas) => string): string {
    const { world } = this;
    const [name, each] = this.each(type);
    let inside = this.with(name);
    let loops = `for each ${each}${world.chance(30) ? ` where ${inside.one("truth")}` : ""}`;
    if (world.chance(15) && inside.canLoop("player")) {
      const second = { id: world.fresh("x"), type: "player" };
      inside = inside.with(second);
      loops += ` for each ${second.id} in players`;
    }
    return `(${value(inside)} ${loops})`;
  }

  private ranked(type: string): string {
    const { world } = this;
    const [name, each] = this.each(type);
    const key = () =>
      world.chance(10) ? this.with(name).list("hue") : this.with(name).one(world.pick([...ORDERED, "truth"]));
    return `${world.pick(["sorted", "highest", "lowest"])}(${each} by ${times(world.between(1, 2), key).join(" then ")})`;
  }

  list(type: string): string {
    const { world, inner, depth, place } = this;
    const plain = [
      () => this.whole(type),
      () => `[${times(world.between(1, 3), () => inner.one(type)).join(", ")}]`,
      type === "card" && depth >= 0 && (() => this.zone()),
      type === "card" && depth >= 0 && (() => this.zone()),
      ...this.lookUps({ type, list: true }),
    ];
    if (depth <= 0) return world.oneOf(...plain);
    const other = world.pick(TYPES.filter((each) => each !== "truth"));
    return world.oneOf(
      ...plain,
      () => `(${inner.list(type)} ${world.pick(["+", "-"])} ${inner.list(type)})`,
      () => `${world.pick(["reversed", "distinct"])}(${inner.list(type)})`,
      () => `(if ${inner.one("truth")} then ${inner.list(type)} else ${world.chance(30) ? "[]" : inner.list(type)})`,
      !["card", "number"].includes(type) &&
        (() => `(${inner.list(type)} starting ${world.pick(["with", "after"])} ${inner.one(type)})`),
      place.acts && (() => `shuffled(${inner.list(type)})`),
      type === "number" && (() => `(${world.between(-1, 2)}..${inner.tally()})`),
      type === "card" && (() => `(top ${world.chance(50) ? world.between(1, 4) : inner.tally()} of ${this.zone()})`),
      ...times(3, () => this.canLoop(type) && (() => this.filtered(type))),
      this.canLoop(type) && (() => this.ranked(type)),
      this.canLoop(other) && (() => this.mapped(other, (each) => each.one(type))),
      this.canLoop("player") && (() => this.mapped("player", (each) => `[${each.one(type)}, ${each.one(type)}]`)),
    );
  }
}

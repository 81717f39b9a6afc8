import { Formulas } from "./formulas.ts";
import { KINDS, type Name, type Place, type Shape, times, typeText, type World } from "./world.ts";

export const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** Writes the steps of one block. Where it may not act, they are those that a definition can have. */
export class Steps {
  private readonly place: Place;

  constructor(
    private readonly world: World,
    place: Place,
    private readonly depth: number,
  ) {
    this.place = { ...place, names: [...place.names] };
  }

  get any(): Formulas {
    return new Formulas(this.world, this.place, this.world.pick([0, 1, 1, 1, 2, 2, 3]));
  }

  /** Formulas that give the same value twice running. */
  private get still(): Formulas {
    return new Formulas(this.world, { ...this.place, acts: false }, this.world.between(0, 1));
  }

  block(count = this.world.between(1, 3)): string[] {
    return times(count, () => this.step()).flat();
  }

  private within(more: Partial<Place> = {}, ...names: Name[]): Steps {
    const place = { ...this.place, ...more, names: [...this.place.names, ...names, ...names] };
    return new Steps(this.world, place, this.depth - 1);
  }

  private under(heading: string, steps = this.within()): string[] {
    return [`${heading}:`, ...indented(steps.block())];
  }

  /** Kept small, so that numbers and lists do not grow from turn to turn. */
  value(shape: Shape, isFinal = false): string {
    const text = this.any.of(shape);
    if (shape.list && isFinal) return text;
    if (shape.list) return shape.type === "number" ? `distinct(n mod 9 for each n in ${text})` : `distinct(${text})`;
    return shape.type === "number" && !shape.optional && text.length > 12
      ? `${text} mod ${this.world.pick([5, 40, "(-9)"])}`
      : text;
  }

  private step(): string[] {
    const { world, place, depth } = this;
    const rules = world.routines.filter((routine) => routine.isRule && this.any.canCall(routine));
    const acting = [
      ...times(4, () => () => this.change(true)),
      ...times(world.lovesCards ? 16 : 3, () => () => this.cards()),
      ...times(place.weight < 12 ? 2 : 0, () => () => this.choice()),
      ...times(rules.length > 0 ? 3 : 0, () => () => [this.any.call(world.pick(rules))]),
      () => this.saying(),
      place.names.length > 0 && (() => [this.noting(world.pick(place.names))]),
      place.weight < 12 && depth > 0 && (() => (world.chance(60) ? this.menu() : this.atOnce())),
      world.ready.has("effect") && place.weight < 12 && (() => this.fromTables()),
    ];
    return world.oneOf(
      () => this.naming(),
      () => this.naming(),
      place.weight <= 12 && (() => this.gathering()),
      place.names.some((name) => name.changes) && (() => this.change(false)),
      ...times(2, () => depth > 0 && (() => this.branch())),
      ...times(2, () => depth > 0 && place.weight <= 30 && (() => this.loop())),
      (place.inLoop || !!place.inside) && (() => this.leaving()),
      ...(place.acts ? acting : []),
    );
  }

  private naming(): string[] {
    const name = { id: this.world.fresh("v"), ...this.world.shape(), changes: true };
    const typed =
      name.type === "number" || (name.list && name.type === "card") || this.world.chance(20)
        ? `: ${typeText(name)}`
        : "";
    const line = `let ${name.id}${typed} = ${this.any.of(name)}`;
    this.place.names.push(name, name);
    return [line, ...(this.place.acts && this.world.chance(70) ? [this.noting(name)] : [])];
  }

  /** Mixes a value into the variable `trail`, where a wrong one shows even if nothing else reads it. */
  noting({ id, type, list, optional }: Name): string {
    const place = (value: string) => (type === "number" ? `${value} mod 97` : `position(${value}, every ${type})`);
    const single = optional ? `(if ${id} is none then 99 else ${place(id)})` : place(id);
    const items = `count(${id}) + sum(${place("n")} * position(n, ${id}) for each n in ${id})`;
    const ends = `count(${id}) + (if ${id} is empty then 0 else ${place(`${id}[count(${id})]`)})`;
    const digest = type === "truth" ? `(if ${id} then 1 else 2)` : list ? this.world.pick([items, ends]) : single;
    return `trail = (trail * 7 + ${digest}) mod 9973`;
  }

  /** A list built item by item: often, but not always, in rising order with nothing twice. */
  private gathering(): string[] {
    const { world, place, still } = this;
    const type = world.pick([...KINDS, "number"]);
    const list = { id: world.fresh("v"), type, list: true, changes: true };
    const [name, each] = still.each(type);
    const inside = still.with(name);
    const sometimes = (line: string, formulas: Formulas) =>
      world.chance(50) ? line : `if ${formulas.one("truth")}: ${line}`;
    const item = { id: world.fresh("v"), type };
    const other = () => (place.acts && world.chance(40) ? this.any : inside).one(type);
    const body = [
      `let ${item.id}: ${type} = ${world.chance(80) ? name.id : inside.one(type)}`,
      ...(world.chance(25) ? [sometimes(`${item.id} = ${other()}`, inside)] : []),
      sometimes(`add ${world.pick([name, item]).id} to ${list.id}`, inside),
      ...(world.chance(25)
        ? [sometimes(world.pick(["stop repeating", `remove ${inside.one(type)} from ${list.id}`]), inside)]
        : []),
    ];
    const start = () => (world.chance(60) ? "[]" : still.list(type));
    const lines = [
      `let ${list.id}: ${typeText(list)} = ${start()}`,
      ...(world.chance(30) ? [sometimes(`${list.id} = ${start()}`, still)] : []),
      ...times(world.pick([1, 1, 1, 2]), () => [`for each ${each}:`, ...indented(body)]).flat(),
    ];
    world.spent += place.weight * still.turns(type);
    place.names.push(list, list, list);
    return place.acts ? [...lines, this.noting(list)] : lines;
  }

  private change(ofVariable: boolean): string[] {
    const { world, place } = this;
    const lying = place.names.filter((name) => name.lies && !name.optional);
    const variable = world.pick(world.variables.filter(({ per }) => per[0] !== "card" || lying.length > 0));
    const shape: Name = ofVariable ? variable : world.pick(place.names.filter((name) => name.changes));
    const written = (): string =>
      !ofVariable
        ? shape.id
        : variable.per[0] === "card"
          ? `${world.pick(lying).id}.${shape.id}`
          : this.still.at(variable);
    const target = written();
    const one = () => this.any.one(shape.type);
    const room = ofVariable ? variable.size : 8;
    const isCount = shape.type === "number" && !shape.list && !shape.optional;
    if (!shape.list)
      return world.oneOf(
        () => [`${target} = ${this.value(shape)}`],
        isCount && (() => [`${target} ${world.pick(["+=", "-="])} ${world.chance(50) ? 1 : this.any.tally()}`]),
        isCount && world.dares("overflow") && (() => [`${target} += 1073741824`]),
        shape.optional && world.chance(40) && (() => [`${target} = none`]),
        ofVariable && variable.per.length > 0 && (() => [`swap ${target} with ${written()}`]),
      );
    if (world.dares("room")) return [`${target} += ${target} + [${one()}]`];
    const item = () => this.still.one(shape.type);
    return world.oneOf(
      () => [`${target} = ${world.chance(20) ? "[]" : this.value(shape)}`],
      () => [`if count(${target}) < ${room}:`, `  add ${item()} to ${target}`],
      () =>
        ((added) => [`if ${added} not in ${target} and count(${target}) < ${room}:`, `  ${target} += [${added}]`])(
          item(),
        ),
      () => [world.chance(50) ? `remove ${one()} from ${target}` : `${target} -= ${this.any.list(shape.type)}`],
      () => [
        `if ${target} is not empty:`,
        `  ${target}[${world.dares("place") ? this.still.tally() : `count(${target})`}] = ${item()}`,
      ],
    );
  }

  private branch(): string[] {
    const { world } = this;
    return [
      ...this.under(`if ${this.any.one("truth")}`),
      ...(world.chance(25) ? this.under(`else if ${this.any.one("truth")}`) : []),
      ...(world.chance(45) ? this.under("else") : []),
    ];
  }

  private loop(): string[] {
    const { world, place } = this;
    const body = (turns: number, ...names: Name[]) =>
      this.within({ weight: place.weight * turns, inLoop: true }, ...names);
    const type = world.pick([...KINDS, "number"]);
    const counter = { id: world.fresh("i"), type: "number" };
    const counted = (heading: string, ...first: string[]) => [
      `let ${counter.id} = 0`,
      `${heading}:`,
      ...indented([`${counter.id} += 1`, ...first, ...body(3, counter).block()]),
    ];
    const forEach = () => {
      const [name, each] = this.any.each(type);
      const where = world.chance(35) ? ` where ${this.still.with(name).one("truth")}` : "";
      return this.under(`for each ${each}${where}`, body(this.any.turns(type), name));
    };
    return world.oneOf(
      ...times(4, () => this.any.canLoop(type) && forEach),
      world.dares("steps") && (() => counted(`while ${counter.id} < ${this.still.tally()} * 1500`)),
      () => this.under(`repeat ${world.chance(50) ? world.between(1, 4) : this.any.tally()} times`, body(3)),
      () => counted(`while ${counter.id} < ${world.between(1, 4)} and ${this.any.one("truth")}`),
      () => counted("repeat", `if ${counter.id} > ${this.still.tally()}: stop repeating`),
    );
  }

  private leaving(): string[] {
    const { world, place } = this;
    const { inside } = place;
    const leave = world.oneOf(
      ...times(2, () => place.inLoop && (() => "stop repeating")),
      inside &&
        (() => (inside.gives ? `return ${this.value(inside.gives, true)}` : place.inAtOnce ? "do nothing" : "stop")),
    );
    const ending =
      place.acts &&
      world.chance(20) &&
      world.pick(["check outcomes", `end with sudden won by ${this.still.one("player")}`]);
    return ending
      ? [`if turns > 2 and ${this.any.one("truth")}: ${ending}`]
      : [`if ${this.any.one("truth")}: ${leave}`];
  }

  private text(): string {
    return `"${times(this.world.between(0, 2), () => `{${this.still.of(this.world.shape())}}`).join(" and ")} so."`;
  }

  private audience(): string {
    return this.world.chance(50) ? this.still.one("player") : this.still.list("player");
  }

  private saying(): string[] {
    return [this.world.chance(50) ? `announce ${this.text()}` : `tell ${this.audience()} ${this.text()}`];
  }

  private fromTables(): string[] {
    const { world, any } = this;
    world.spent += 50 * this.place.weight;
    const player = any.one("player");
    return [
      world.chance(50) ? `${any.one("card")}.effect(${player})` : `follow reaction(${player}, ${any.one("hue")})`,
    ];
  }

  private destination(): string {
    const zone = this.still.zone();
    return this.world.pick([zone, zone, zone, `bottom of ${zone}`, `${zone} at depth ${this.still.tally()}`]);
  }

  private cards(): string[] {
    const { world, still, place } = this;
    const zone = still.zone();
    const end = `${world.pick(["top", "bottom"])} of ${zone}`;
    const guarded = (hazard: string, guard: string, ...lines: string[]) =>
      world.dares(hazard) ? lines : [`if ${guard}:`, ...indented(lines)];
    const filled = (...lines: string[]) => guarded("empty zone", `${zone} is not empty`, ...lines);
    const [face, amount] = [still.one("card"), world.chance(50) ? world.between(1, 3) : still.tally()];
    const viewers = () => (world.chance(60) ? ` to ${this.audience()}` : "");
    const lying = place.names.filter((name) => name.lies && !name.optional);
    const name = { id: world.fresh("c"), type: "card" };
    const marks = world.variables.filter(({ per }) => per[0] === "card");
    const marking = (card: string, mark = world.pick(marks)) => `${card}.${mark.id} = ${this.value(mark)}`;
    const drawn = () => [`let ${name.id} = draw from ${zone}`, ...this.within({}, name).block(1)];
    return world.oneOf(
      ...times(2, () => () => [`shuffle ${zone}`]),
      marks.length > 0 && (() => [`for each ${name.id} in ${zone}:`, `  ${marking(name.id)}`]),
      marks.length > 0 && (() => filled(`let ${name.id} = ${end}`, marking(name.id))),
      ...times(3, () => marks.length > 0 && lying.length > 0 && (() => [marking(world.pick(lying).id)])),
      () => filled(...drawn(), `move ${name.id} to ${this.destination()}`),
      world.dares("bare name") && (() => [`move first([${face}] + ${zone}) to ${this.destination()}`]),
      () => this.tokens(),
      () => guarded("empty zone", `count(${zone}) >= ${amount}`, `deal ${amount} from ${zone} to ${still.zone()}`),
      () => filled(`deal from ${zone} to ${still.zone()}`),
      () => filled(`move ${end} to ${this.destination()}`),
      () => filled(`let ${name.id} = ${end}`, ...this.within({}, { ...name, lies: true }).block()),
      () => [`move ${world.pick([zone, `top ${amount} of ${zone}`, `reversed(${zone})`])} to ${this.destination()}`],
      () => [
        `move (${name.id} in ${zone} where ${still.with({ ...name, lies: true }).one("truth")}) to ${this.destination()}`,
      ],
      () => guarded("missing card", `${face} in ${zone}`, `move ${face} from ${zone} to ${this.destination()}`),
      () =>
        guarded(
          "missing card",
          `${face} in ${zone}`,
          `let ${name.id} = ${face}`,
          `show ${name.id} from ${zone}${viewers()}`,
          `move ${name.id} from ${zone} to ${this.destination()}`,
          ...(marks.length > 0 ? [marking(name.id)] : []),
        ),
      () => [`swap ${zone} with ${still.zone()}`],
      () => [`show ${world.pick([zone, `top ${amount} of ${zone}`])}${viewers()}`],
      world.chance(30) && (() => guarded("missing card", `${face} in ${zone}`, `remove ${face} from ${zone}`)),
      world.chance(30) && (() => filled(...drawn())),
      ...times(4, () => lying.length > 0 && (() => [`move ${world.pick(lying).id} to ${this.destination()}`])),
      lying.length > 0 && (() => [`show ${world.pick(lying).id}${viewers()}`]),
    );
  }

  /** A second kind of card, with a mark of its own, passes between a bag and the players' trays. */
  private tokens(): string[] {
    const { world, still } = this;
    const [token, tray] = [world.fresh("t"), `${still.one("player")}.tray`];
    const [from, to] = world.chance(60) ? ["bag", tray] : [tray, world.pick(["bag", `${still.one("player")}.tray`])];
    return [
      `if ${from} is not empty:`,
      `  let ${token} = ${world.pick([`top of ${from}`, `random(${from})`])}`,
      `  trail = (trail * 7 + ${token}.column + ${token}.wear) mod 9973`,
      `  ${token}.wear += 1`,
      `  move ${token} to ${to}`,
      ...(world.chance(40) ? [`  shuffle ${to}`] : []),
    ];
  }

  private chooser(): [string[], string] {
    const name = { id: this.world.fresh("p"), type: "player" };
    const line = `let ${name.id} = ${this.any.one("player")}`;
    this.place.names.push(name);
    return [[line], name.id];
  }

  private manner(): string {
    return this.world.chance(30) ? "secretly chooses" : "chooses";
  }

  private extras(manner: string): string {
    const seen = manner.startsWith("secretly") && this.world.chance(30) ? `, seen by ${this.audience()}` : "";
    return seen + (this.world.chance(25) ? `, asking ${this.text()}` : "");
  }

  /** A choice among values, and what is done with the chosen one. */
  choice([before, who] = this.chooser(), isAtOnce = false): string[] {
    const { world, still } = this;
    const lies = world.chance(world.lovesCards ? 70 : 25);
    const type = lies ? "card" : world.pick([...KINDS, "number"]);
    const name = { id: world.fresh("o"), type, lies };
    const isBlind = lies && world.chance(25);
    const manner = isBlind ? "blindly chooses" : this.manner();
    const isSure = !lies && world.chance(50);
    const passes = !isSure && !world.dares("no option");
    const from = lies ? still.zone() : isSure ? still.filled(type) : still.list(type);
    const test = !isSure && !isBlind && world.chance(60) ? ` where ${still.with(name).one("truth")}` : "";
    const label = !isBlind && world.chance(15) ? `, labelled "{${still.with(name).one("number")}}"` : "";
    const contrary = world.chance(30) ? (manner.startsWith("secretly") ? "openly " : "secretly ") : "";
    const line = `${who} ${manner} ${name.id} from ${from}${test}${passes ? `, or ${contrary}passes` : ""}${label}${this.extras(manner)}`;
    if (passes || (lies && isAtOnce))
      return [...before, line, ...this.under(`if ${name.id} is not none`, this.within({}, name))];
    this.place.names.push(name, name);
    return [...before, line];
  }

  private menu([before, who] = this.chooser()): string[] {
    const { world } = this;
    const manner = this.manner();
    const words = times(world.between(1, 4), (index) => {
      const isFree = (index === 0 && !world.dares("no option")) || world.chance(40);
      const word = `${world.fresh("w")}${isFree ? "" : ` when ${this.still.one("truth")}`}`;
      return world.chance(75) ? this.under(word) : [word];
    });
    return [...before, `${who} ${manner} ${world.fresh("m")}${this.extras(manner)}:`, ...indented(words.flat())];
  }

  private atOnce(): string[] {
    const { world, still, place } = this;
    const name = { id: world.fresh("p"), type: "player" };
    const where = world.chance(30) ? ` where ${still.with(name).one("truth")}` : "";
    const heading = `at once for each ${name.id} in ${world.chance(60) ? "players" : `distinct(${still.list("player")})`}${where}:`;
    const body = this.within({ weight: place.weight * 3, inLoop: false, inAtOnce: true }, name);
    const first = world.chance(25) ? body.menu([[], name.id]) : body.choice([[], name.id], true);
    return [heading, ...indented([...first, ...body.block(1)])];
  }
}

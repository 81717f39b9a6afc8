import { stringify } from "yaml";
import { quickFixes, withFix } from "../../dsl/editor/quick-fixes.ts";
import { load } from "../../dsl/load.ts";
import { sourcesFrom } from "./games.ts";
import { Formulas } from "./random-games/formulas.ts";
import { indented, Steps } from "./random-games/steps.ts";
import { type Name, type Place, type Routine, TYPES, times, typeText, World } from "./random-games/world.ts";

const PLAYER: Name = { id: "player", type: "player" };
const OWNERS = [
  [],
  [],
  [],
  ["player"],
  ["player"],
  ["hue"],
  ["item"],
  ["cell"],
  ["level"],
  ["player", "hue"],
  ["level", "player"],
];

const placeWith = (acts: boolean, ...names: Name[]): Place => ({ names: [...names, ...names], weight: 1, acts });
const still = (world: World, ...names: Name[]): Formulas => new Formulas(world, placeWith(false, ...names), 2);
const rows = (world: World, kind: string, row: (index: number) => object) =>
  Object.fromEntries(times(world.sizes[kind], (index) => [world.member(kind, index), row(index)]));

function secrecy(world: World, per: string[]): string {
  return world.pick(["everyone", "nobody", ...(per[0] === "player" ? ["owner", "owner"] : [])]);
}

function zones(world: World) {
  world.zones.push({ id: "deck", per: [] }, { id: "hand", per: ["player"] });
  const pers = [[], [], ["player"], ...(world.sizes.hue < 6 ? [["hue"], ["player", "hue"]] : [])];
  world.zones.push(...times(world.between(0, 2), () => ({ id: world.fresh("zone"), per: world.pick(pers) })));
  const entries = world.zones.map(({ id, per }) => {
    const seen_by = secrecy(world, per);
    const counted_by = seen_by === "everyone" ? seen_by : world.pick([seen_by, "everyone"]);
    return [
      id,
      {
        holds: "card",
        seen_by,
        counted_by,
        ...(per.length > 0 && { per }),
        ...(id === "deck" && { starts_with: "every card" }),
      },
    ];
  });
  const bag = { holds: "token", starts_with: "every token", seen_by: secrecy(world, []) };
  const tray = { holds: "token", per: "player", seen_by: secrecy(world, ["player"]) };
  return { bag, ...Object.fromEntries(entries), tray };
}

function variables(world: World) {
  const entries = times(world.between(5, 12), (index) => {
    const isMark = world.chance(world.lovesCards ? 25 : 10);
    const { type, list } = isMark
      ? { type: world.pick(["number", "truth", "player", "hue"]), list: false }
      : world.shape();
    const per = isMark ? ["card"] : world.pick(OWNERS);
    const optional =
      !list && type !== "truth" && (type === "number" ? !isMark && world.chance(15) : isMark || world.chance(40));
    const size = type === "number" ? 9 : world.sizes[type];
    const variable = { id: world.fresh("held"), type, list, optional, per, size };
    world.variables.push(variable);
    const start = type === "number" ? world.between(-2, 5) : type === "truth" ? world.chance(50) : world.member(type);
    const hasStart = !isMark && !optional && (!list || world.chance(50));
    const seen_by = secrecy(world, per);
    const declared = {
      type: typeText(variable),
      ...((seen_by !== "everyone" || index % 2 === 0) && { seen_by }),
      ...(per.length > 0 && { per }),
      ...(hasStart && { start: list ? `[${start}]` : start }),
      ...(list && (["number", "card"].includes(type) || world.chance(30)) && { size }),
    };
    return [variable.id, declared];
  });
  return {
    turns: { start: 0 },
    trail: { start: 0, seen_by: "nobody" },
    wear: { per: "token", type: "number", seen_by: secrecy(world, []) },
    ...Object.fromEntries(entries),
  };
}

function items(world: World) {
  const some = (make: () => unknown, least: number) => times(world.between(least, 3), make);
  const bonus = () => new Formulas(world, placeWith(false, PLAYER), 1).one("number");
  const table = rows(world, "item", (index) => ({
    worth: world.between(-3, 9),
    shiny: world.chance(50),
    tint: world.member("hue"),
    ...((index === 0 || world.chance(60)) && { link: world.member("item") }),
    palette: some(() => world.member("hue"), +(index === 0)),
    digits: some(() => world.pick([0, 1, 2, 3, 5, 31, 32, -1]), +(index === 0)),
    bonus: index < 3 ? `position(player) + ${bonus()}` : index,
  }));
  world.ready.add("bonus");
  return { given: ["player"], ...table };
}

function effect(world: World, ...names: Name[]): string {
  return `${new Steps(world, { ...placeWith(true, ...names), weight: 8 }, 1).block(world.between(1, 2)).join("\n")}\ndo nothing\n`;
}

function cards(world: World) {
  const table = rows(world, "card", (index) => ({
    count: world.between(index === 0 ? 1 : world.pick([0, 1, 1, 1]), world.copies),
    cost: world.between(0, 6),
    colour: world.member("hue"),
    needs: times(world.between(+(index === 0), 2), () => world.member("item")),
    ...(index < 2 && { effect: effect(world, PLAYER) }),
  }));
  return { given: ["player"], defaults: { effect: "do nothing" }, ...table };
}

function reactions(world: World) {
  const names = [PLAYER, { id: "hue", type: "hue" }];
  const row = () => ({
    ...(world.chance(60) && { hue: times(world.between(1, 2), () => world.member("hue")) }),
    when: `turns >= 0 and ${still(world, ...names).one("truth")}`,
    then: effect(world, ...names),
  });
  return { given: ["player", "hue"], ...Object.fromEntries(times(2, (index) => [`case_${index}`, row()])) };
}

function hook(world: World, { id, isRule, takes, gives }: Routine): string[] {
  const kind = world.pick(isRule ? ["before", "after", "instead of"] : ["after", "instead of"]);
  const names = kind === "after" && gives ? [...takes, { id: "result", ...gives }] : takes;
  const when = world.chance(60) ? ` when ${still(world, ...takes).one("truth")}` : "";
  const steps = new Steps(world, placeWith(isRule, ...names), 1);
  const body = steps.block(1);
  if (gives && kind !== "before")
    body.push(`return ${kind === "instead of" && world.chance(40) ? "original" : steps.value(gives)}`);
  else if (kind === "instead of" && world.chance(60)) body.push("original");
  return [`${kind} ${id}${when}:`, ...indented(body)];
}

/** A rule or definition, which may use those before it, and may call itself. */
function routine(world: World, isRule: boolean): string[] {
  const id = world.fresh(isRule ? "act" : "find");
  const recurs = world.chance(world.hazard === "nesting" ? 80 : 20);
  const takes: Name[] = times(world.between(0, 3), () => ({
    id: world.fresh("a"),
    ...world.shape(),
    changes: world.chance(30),
  }));
  if (recurs) takes.unshift({ id: "left", type: "number" });
  const gives = !isRule || world.chance(40) ? world.shape() : undefined;
  const made: Routine = { id, isRule, takes, gives, cost: 0 };
  const place = { ...placeWith(isRule, ...takes), inside: made, weight: recurs ? 3 : 1 };
  const opening = new Steps(world, place, 0);
  const body: string[] = [];
  world.spent = 1;
  if (recurs) {
    const isDone = world.hazard === "nesting" ? "left mod 20 is 0" : "left mod 4 is 0";
    const call = `${id}(${["left - 1", ...takes.slice(1).map((name) => opening.value(name))].join(", ")})`;
    body.push(`if ${isDone}: ${gives ? `return ${opening.value(gives)}` : "stop"}`, ...opening.block(1));
    body.push(gives ? `let again = ${call}` : call);
    if (gives) place.names.push(...times(3, () => ({ id: "again", ...gives })));
  }
  const steps = new Steps(world, place, 2);
  body.push(...steps.block(world.between(isRule ? 1 : 0, 3)));
  if (gives) body.push(`return ${steps.value(gives, !recurs)}`);
  const brackets = takes.length > 0 ? `(${takes.map((name) => `${name.id}: ${typeText(name)}`).join(", ")})` : "";
  const heading = `${isRule ? "rule" : "define"} ${id}${brackets}${gives ? ` gives ${typeText(gives)}` : ""}:`;
  const hooks = world.chance(15) ? hook(world, made) : [];
  world.routines.push({ ...made, cost: world.spent });
  return [heading, ...indented(body), ...hooks];
}

function setupAndPlay(world: World): string[] {
  const setup = [
    ...(world.chance(75) ? ["shuffle deck"] : []),
    "for each player:",
    `  move top ${world.between(1, 3)} of deck to player.hand`,
    ...new Steps(world, placeWith(true), 1).block(1),
  ];
  const turn = new Steps(world, placeWith(true, PLAYER), 2);
  const calls = world.routines.flatMap((each) => {
    if (world.chance(30)) return [];
    const [id, call] = [world.fresh("v"), turn.any.call(each)];
    return each.gives ? [`let ${id} = ${call}`, turn.noting({ id, ...each.gives })] : [call];
  });
  const turnSteps = [
    "turns += 1",
    ...turn.choice([[], "player"]),
    ...turn.block(world.between(2, 4)),
    ...calls,
    "check outcomes",
  ];
  const rounds = Math.ceil(world.between(4, 10) / world.sizes.player);
  const play = [`repeat ${rounds} times:`, "  for each player:", ...indented(indented(turnSteps))];
  if (world.hazard !== "no outcome") play.push("end with finished");
  return ["rule setup:", ...indented(setup), "rule play:", ...indented(play)];
}

function limits(world: World) {
  const tight = (hazard: string): boolean => world.hazard === hazard || world.chance(2);
  return {
    ...(tight("steps") && { steps: world.pick([25, 400, 3_000, 5_000, 8_000]) }),
    ...(tight("decisions") && { decisions: world.between(3, 20) }),
    ...(tight("nesting") && { nesting: world.between(2, 6) }),
    list: tight("room") ? world.between(8, 45) : 400,
  };
}

/** A well-typed game for `gameFrom`, the same for a seed. Nothing in it makes sense, but most such games end. */
export function randomGame(seed: number) {
  const world = new World(seed);
  const some = (count: number, isRule: boolean) => times(count, () => routine(world, isRule)).flat();
  const table = { zones: zones(world), variables: variables(world) };
  const item = items(world);
  const rules = some(world.between(1, 3), false);
  const scoring = Object.fromEntries(
    times(world.between(0, 2), (line) => [`line_${line}`, { points: still(world, PLAYER).one("number") }]),
  );
  if (scoring.line_0) world.ready.add("score");
  const [card, reaction] = [cards(world), reactions(world)];
  world.ready.add("effect");
  rules.push(...some(world.between(1, 3), true), ...setupAndPlay(world));
  const token = { one_per: ["column"], defaults: { count: world.between(1, 2) } };
  const game = {
    params: { knob: world.between(-3, 40), row: times(3, () => world.between(0, 9)) },
    sets: {
      hue: times(world.sizes.hue, (index) => world.member("hue", index)),
      level: world.levels.join(".."),
      column: `1..${world.columns}`,
      lane: `1..${world.lanes}`,
    },
    tables: { item, cell: { one_per: ["column", "lane"] }, reaction },
    cards: world.chance(50) ? { card, token } : { token, card },
    ...table,
    outcomes: {
      early: {
        when: `turns > ${world.between(3, 9)} and ${still(world).one("truth")}`,
        winners: still(world).maybe("player"),
      },
      sudden: { name: "A sudden end" },
      finished: { winners: still(world).list("player") },
    },
    ...(scoring.line_0 && { scoring }),
    metrics: { size: still(world).one("number"), was_early: `outcome is early or ${still(world).one("truth")}` },
    labels: { sample: still(world).one(world.pick(TYPES)) },
    limits: limits(world),
  };
  return {
    players: String(world.sizes.player),
    yaml: stringify(game, { lineWidth: 0, aliasDuplicateObjects: false }),
    rules: `${rules.join("\n")}\n`,
  };
}

/** Takes one quick fix or the other wherever a comparison of cards could mean two things. */
export function withCopiesSettled(parts, seed) {
  const sources = sourcesFrom(parts);
  const unclear = load(sources).diagnostics.filter(({ replacements }) => replacements?.[0]?.startsWith("this_copy"));
  // One a line, since a fix moves the rest of its line.
  const firsts = [...new Map(unclear.map((found) => [`${found.file}:${found.line}`, found])).values()];
  const fixed = (file) =>
    firsts
      .filter((found) => found.file === file)
      .reduce(
        (text, found) => withFix(text, quickFixes(found, text)[(seed + found.line) % 2]),
        sources.files.read(file),
      );
  const yaml = fixed("game.yaml").split("\n").slice(3).join("\n");
  return firsts.length === 0 ? parts : withCopiesSettled({ ...parts, yaml, rules: fixed("game.rules") }, seed);
}

import { World } from "./random-games/world.ts";

const YAML = `
  cards:
    card:
      ace: { points: 1, count: 3 }
      two: { points: 2, count: 2 }
      three: { points: 3, count: 2 }
      four: { points: 4, count: 1 }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    box: { seen_by: nobody, counted_by: nobody }
    table: { seen_by: everyone }
    hand: { per: player, seen_by: owner }
    stack: { per: player, seen_by: nobody }
    sleeve: { per: player, seen_by: owner, counted_by: owner }
  variables:
    tag: { per: card, type: number, seen_by: everyone }
    wear: { per: card, type: number }
    curse: { per: card, type: number, seen_by: nobody }
  outcomes:
    over: { winners: players }
`;
const ZONES = [
  "deck",
  "deck",
  "box",
  "table",
  "player.hand",
  "other.hand",
  "player.stack",
  "other.stack",
  "other.sleeve",
];

function handling(world: World, name: string, from: string, to: string): string[] {
  const finding = world.pick([
    `let ${name} = ${world.pick(["top", "top", "bottom"])} of ${from}`,
    `let ${name} = random(${from})`,
    `player ${world.pick(["", "secretly ", "blindly ", "blindly "])}chooses ${name} from ${from}`,
  ]);
  const deed = (): string[] =>
    world.pick([
      [`move ${name} to ${to}`],
      [`move ${name} to ${to}`],
      [`move ${name} to bottom of ${to}`],
      [`player secretly chooses ${name}_depth from 0..2`, `move ${name} to ${to} at depth ${name}_depth`],
    ]);
  const showing = [`show ${name}${world.pick(["", " to player", " to other"])}`];
  const marking = [`${name}.${world.pick(["tag", "tag", "wear", "curse"])} = ${world.between(0, 2)}`];
  const lines = world.pick([deed(), [...showing, ...deed()], [...deed(), ...marking], showing, marking]);
  return [`if ${from} is not empty:`, ...[finding, ...lines].map((line) => `  ${line}`)];
}

/** A game that does nothing but hide, show, mark and shuffle a few cards, many of them alike. */
export function randomCardGame(seed: number) {
  const world = new World(seed);
  const zones = [...Array.from({ length: 3 }, () => world.pick(ZONES)), "player.hand", "other.hand"];
  const steps = Array.from({ length: 14 }, (_, index) => {
    const [from, to, face] = [world.pick(zones), world.pick(zones), world.pick(["ace", "two"])];
    if (world.chance(65)) return handling(world, `card${index}`, from, to);
    return world.pick([
      [`shuffle ${from}`],
      [`shuffle ${from}`, `if ${face} in ${from}:`, `  show ${face} from ${from}`],
      [`move ${from} to ${to}`],
      [`show ${world.pick([from, `top 2 of ${from}`])}${world.pick(["", " to player"])}`],
      [`if ${face} in ${from}:`, `  move ${face} from ${from} to ${to}`],
    ]);
  });
  const turn = [
    "let other = next(player)",
    ...steps.flatMap((lines, index) => [...lines, `player chooses pace${index} from 1..2`]),
  ];
  const rules = [
    "rule play:",
    "  for each player:",
    "    deal 2 from deck to player.hand",
    "  repeat 3 times:",
    "    for each player:",
    ...turn.map((line) => `      ${line}`),
    "  end with over",
  ];
  return { yaml: YAML, rules: rules.join("\n"), players: "3" };
}

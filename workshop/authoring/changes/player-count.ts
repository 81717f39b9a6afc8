import {
  type CheckedGame,
  callsIn,
  type Expression,
  type Node,
  nodesIn,
  reachedFrom,
  type Statement,
  type StatementOf,
} from "../../../dsl/model.ts";

/** Every step and formula in these, and in all that they call. */
function nodesReachedFrom(starts: readonly Node[]): Node[] {
  return nodesIn([...starts, ...reachedFrom(callsIn(starts)).flatMap(({ body }) => body)]);
}

/** An invariant that can be tested before set-up stands among the game's first steps. */
function isEarlyInvariant(step: Statement): boolean {
  return step.is === "if" && step.body[0]?.is === "fail";
}

/** All that can decide how a game goes. Metrics, invariants, scenarios and the kit only look on. */
function nodesInPlay(game: CheckedGame): Node[] {
  const tactics = game.bots.flatMap((bot) => [...bot.tactics.values()].flat());
  const formulas = [
    ...game.params.map(({ value }) => value),
    ...game.columns.flatMap(({ cells }) => cells),
    ...game.ranges.flatMap(({ low, high }) => [low, high]),
    ...game.variables.flatMap(({ start, size }) => [start, size]),
    ...game.zones.map(({ start }) => start),
  ];
  return nodesReachedFrom([
    ...formulas.filter((formula) => formula !== undefined),
    ...game.main.filter((step) => !isEarlyInvariant(step)),
    ...game.scoring.flatMap(({ routine }) => routine.body),
    ...(game.aim?.routine.body ?? []),
    ...tactics.flatMap(({ rating }) => rating.body),
  ]);
}

function isListOfPlayers(node: Node): boolean {
  return "type" in node && node.type.is === "list" && node.type.of.is === "player";
}

/** `for each player: pot += 1` counts the players too, where `player.coins += 1` does not. */
function keepsTally({ local, source, body }: StatementOf<"for">): boolean {
  const holderOf = (node: Node): unknown =>
    node.is === "variable" ? node.variable : node.is === "local" ? node.local : undefined;
  const reads = (formula: Expression, holder: unknown): boolean =>
    nodesIn([formula]).some((node) => holderOf(node) === holder);
  const isTally = (step: Node): boolean =>
    step.is === "set" && reads(step.value, holderOf(step.target)) && !reads(step.target, local);
  return isListOfPlayers(source) && nodesIn(body).some(isTally);
}

function isHeadcount(node: Node, fewestPlayers: number): boolean {
  if (node.is === "for") return keepsTally(node);
  if (node.is !== "builtin") return false;
  const [list, place] = node.args;
  const isAlwaysSeated = place?.is === "constant" && place.value <= fewestPlayers;
  const measures = ["count", "sum", "position"].includes(node.name) || (node.name === "at" && !isAlwaysSeated);
  return measures && list !== undefined && nodesReachedFrom([list]).some(isListOfPlayers);
}

/** A figure that is only announced decides nothing, and `is empty` asks the same at a table of any size. */
function idlePartsOf(node: Node): Node[] {
  if (node.is === "say") return nodesIn(node.text.args);
  if (node.is !== "compare") return [];
  const { left, right } = node;
  return left.is === "builtin" && left.name === "count" && right.is === "constant" && right.value === 0 ? [left] : [];
}

function countsPlayers(game: CheckedGame): boolean {
  const nodes = nodesInPlay(game);
  const idle = new Set(nodes.flatMap(idlePartsOf));
  return nodes.some((node) => !idle.has(node) && isHeadcount(node, game.players.min));
}

/**
 * Whether a change between two games has to be tried at every number of players: their ranges differ, or either one counts
 * its players, as `count(players)`, `count(living)` and `position(player)` do. The count need not be in what was changed,
 * since a plain number may be what it is compared with, and a plain rule what it switches on.
 */
export function playerCountMatters(before: CheckedGame, after: CheckedGame): boolean {
  const isSameRange = before.players.min === after.players.min && before.players.max === after.players.max;
  return !isSameRange || countsPlayers(before) || countsPlayers(after);
}

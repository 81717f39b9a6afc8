import { blank } from "../../model/builders.ts";
import { Constants, unknownBeforePlay } from "../../model/constants.ts";
import { alwaysLeaves } from "../../model/exits.ts";
import type { CheckedGame, Described, Stored } from "../../model/game.ts";
import { type Expression, type Local, type Routine, type Statement, zonesMeantBy } from "../../model/program.ts";
import { blocksOf, callsIn, formulasOf, leadsTo, type Node, nodesIn, partsOf, reachedFrom } from "../../model/walk.ts";
import { type Insertion, unlessAtFault } from "../../source/diagnostic.ts";
import { placeOf, type Span } from "../../source/spans.ts";
import type { Checker } from "../context/checker.ts";

interface Ending {
  outcome: Described;
  condition: Expression;
}

function withCalls(formulas: readonly Node[]): Node[] {
  return nodesIn([...formulas, ...reachedFrom(callsIn(formulas)).flatMap(({ body }) => body)]);
}

function readBy(formulas: readonly Node[]): Set<Stored> {
  return new Set(
    withCalls(formulas).flatMap((node): Stored[] =>
      node.is === "variable" ? [node.variable] : node.is === "zone" ? [node.zone] : [],
    ),
  );
}

function changes(node: Node, things: ReadonlySet<Stored>, game: CheckedGame): boolean {
  if (node.is === "set") return node.target.is === "variable" && things.has(node.target.variable);
  if (node.is !== "move") return false;
  const isOfKind = game.zones.some(
    (zone) => things.has(zone) && node.to && zonesMeantBy(node.to, game)[0]?.holds === zone.holds,
  );
  return isOfKind;
}

/** A formula as it stands before set-up, with each variable's start and each one-line definition written in. */
function atStart(formula: Expression, given: ReadonlyMap<Local, Expression>, depth: number): Expression {
  const inside = (part: Expression): Expression => atStart(part, given, depth + 1);
  if (depth > 12) return formula;
  if (formula.is === "local") return given.get(formula.local) ?? formula;
  if (formula.is === "variable") return formula.variable.start ?? blank(formula.type, formula.span);
  if (formula.is === "call") {
    const [only, more] = formula.routine.body;
    const args = new Map(
      formula.routine.parameters.map((local, at) => [local, inside(formula.args[at] as Expression)]),
    );
    return only?.is === "return" && only.value && !more ? atStart(only.value, args, depth + 1) : formula;
  }
  const parts = new Set<unknown>(partsOf(formula));
  const rewritten = (field: unknown): unknown =>
    Array.isArray(field) ? field.map(rewritten) : parts.has(field) ? inside(field as Expression) : field;
  return Object.fromEntries(Object.entries(formula).map(([key, field]) => [key, rewritten(field)])) as Expression;
}

function holdsAtStart({ condition }: Ending, game: CheckedGame): boolean | undefined {
  const formula = atStart(condition, new Map(), 0);
  if (unknownBeforePlay(formula)) return undefined;
  return unlessAtFault(() => new Constants(game.players.default).number(formula) === 1);
}

/** Whether it waits for something to reach a fixed mark, as against comparing players with each other. */
function isGoal({ condition }: Ending): boolean {
  return withCalls([condition]).some(
    (node) => node.is === "compare" && !unknownBeforePlay(node.left) !== !unknownBeforePlay(node.right),
  );
}

/** A loop of turns or rounds, as against one that goes through the players or some cards once. */
function isRepetition(step: Node): step is Statement & { is: "for" | "while" } {
  return step.is === "while" || (step.is === "for" && step.local.type.is === "number");
}

/** The conditions under which a loop, or the game, stops. */
function exitsOf(loop: Statement): Expression[] {
  const leaves = (steps: readonly Statement[]): boolean =>
    steps.some(({ is }) => ["break", "return", "end"].includes(is));
  const tests = nodesIn([loop]).flatMap((node) =>
    node.is === "if" && "body" in node && blocksOf(node).some(leaves) ? [node.condition] : [],
  );
  return loop.is === "while" ? [loop.condition, ...tests] : tests;
}

/** `check outcomes` on a line of its own, under a step and whatever is indented below that. */
function checkAfter(title: string, { file, start }: Span): Insertion {
  const { text } = file;
  const [line = "", ...below] = text.slice(text.lastIndexOf("\n", start) + 1).split("\n");
  const indent = /^[ \t]*/.exec(line)?.[0] ?? "";
  const outside = below.findIndex(
    (each) =>
      (each.trim() !== "" && !/^(?:\s|else\b)/.test(each.slice(indent.length))) ||
      (each.trim() !== "" && !each.startsWith(indent)),
  );
  const lines = [line, ...below.slice(0, outside < 0 ? undefined : outside)].join("\n").trimEnd();
  const end = text.lastIndexOf("\n", start) + 1 + lines.length;
  return { title, at: { file, start: end, end }, text: `\n${indent}check outcomes` };
}

/** The innermost step of a loop that changes what an outcome reads. */
function changerIn(steps: readonly Statement[], isChange: (nodes: readonly Node[]) => boolean): Statement | undefined {
  const last = steps.findLast((step) => isChange([step]));
  const isLoop = last?.is === "for" || last?.is === "while";
  return isLoop && !isChange(formulasOf(last)) ? changerIn(last.body, isChange) : last;
}

/**
 * An outcome's `when` is tested by `check outcomes` and at the end of `play`. In a game with no `check outcomes`, this
 * reports one that is never tested, and one that a fixed number of rounds could pass on the way to the end.
 */
export function reportUntestedOutcomes(checker: Checker, routines: readonly Routine[]): void {
  const { game, checkOutcomes } = checker;
  const play = checker.routines.get("play")?.routine;
  const [, ...called] = routines;
  const nodes = nodesIn(called.filter((routine) => routine !== checkOutcomes).flatMap(({ body }) => body));
  if (!play || nodes.some((node) => node.is === "call" && node.routine === checkOutcomes)) return;
  const endings = checkOutcomes.body.flatMap((step): Ending[] =>
    step.is === "if" && step.body[0]?.is === "end"
      ? [{ outcome: step.body[0].outcome, condition: step.condition }]
      : [],
  );
  const starts = endings.map((ending) => holdsAtStart(ending, game));
  const isNeverTested = !nodesIn(play.body).some(({ is }) => is === "return") && alwaysLeaves(play.body);
  // An outcome that holds from the start shows that they were written for the end.
  if (!isNeverTested && starts.includes(true)) return;
  for (const ending of endings) {
    const { outcome, condition } = ending;
    if (!unknownBeforePlay(condition) || nodes.some((node) => node.is === "end" && node.outcome === outcome)) continue;
    const read = readBy([condition]);
    const isChange = leadsTo(routines, (node) => changes(node, read, game));
    const loops = nodes.filter(isRepetition).filter((each) => isChange(each.body));
    const isWatched = loops.some((each) => [...readBy(exitsOf(each))].some((thing) => read.has(thing)));
    const [loop] = loops;
    if (!isNeverTested && (!loop || isWatched || !isGoal(ending))) continue;
    const changer = loop && changerIn(loop.body, isChange);
    const insertions = loop &&
      changer && [checkAfter("End the game at once", changer.span), checkAfter("Finish the rounds first", loop.span)];
    const fact = isNeverTested ? "is never tested" : "is tested only when `play` has come to its end";
    const isSure = isNeverTested || !starts.includes(undefined);
    checker.problems[isSure ? "error" : "warning"](
      loop?.span ?? outcome.span,
      `nothing says \`check outcomes\`, so the \`when\` of \`${outcome.id}\` ${fact}`,
      {
        text: changer
          ? `to end the game at once, write \`check outcomes\` after ${placeOf(changer.span)}; to finish the rounds first, write it after this loop`
          : "write `check outcomes` at each point where the game may end this way",
        insertions,
      },
    );
    return;
  }
}

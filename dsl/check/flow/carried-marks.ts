import { held, truth, valueOf, when } from "../../model/builders.ts";
import type { Variable } from "../../model/game.ts";
import type { Expression, Local, Routine, Statement } from "../../model/program.ts";
import { TRUTH } from "../../model/types.ts";
import { blocksOf, formulasOf, leadsTo, type Node, nodesIn } from "../../model/walk.ts";
import { textOf } from "../../source/spans.ts";
import { type MarkSetting, setsMark } from "./marks.ts";

/** A step, by the block that it stands in. */
type Site = [block: Statement[], step: Statement];

/** What becomes of a fresh mark in some steps: its card is moved on every way through, it is left alone, or neither. */
type Fate = "moved" | "untouched" | "unsure";

const DEEPEST_CALL = 8;

/** Looks ahead from a step that sets a mark, for the moves that would wipe it before anything has read it. */
class MoveFinder {
  readonly sites: Site[] = [];

  constructor(
    private readonly isCard: (cards: Expression) => boolean,
    private readonly usesMark: (nodes: readonly Node[]) => boolean,
    private readonly depth = 0,
  ) {}

  fateIn(block: Statement[], from = 0): Fate {
    for (const step of block.slice(from)) {
      const fate = this.fateAt(block, step);
      if (fate !== "untouched") return fate;
    }
    return "untouched";
  }

  private isMovedBy(step: Statement): boolean {
    if (step.is === "move") return this.isCard(step.cards);
    if (step.is !== "do" || step.value.is !== "call" || this.depth === DEEPEST_CALL || this.usesMark([step]))
      return false;
    const { routine, args } = step.value;
    const parameter = routine.parameters[args.findIndex(this.isCard)];
    const isCard = (cards: Expression): boolean => cards.is === "local" && cards.local === parameter;
    return (
      parameter !== undefined && new MoveFinder(isCard, this.usesMark, this.depth + 1).fateIn(routine.body) === "moved"
    );
  }

  private fateAt(block: Statement[], step: Statement): Fate {
    if (this.usesMark(formulasOf(step)) || (step.is === "set" && this.isCard(step.target))) return "unsure";
    if (this.isMovedBy(step)) {
      this.sites.push([block, step]);
      return "moved";
    }
    if (["return", "break", "end"].includes(step.is)) return "unsure";
    const fates = blocksOf(step).map((body) => this.fateIn(body));
    const isEither = step.is === "if" || (step.is === "choose" && !step.values && !step.together);
    if (fates.every((fate) => fate === "untouched")) return "untouched";
    return isEither && fates.every((fate) => fate === "moved") ? "moved" : "unsure";
  }
}

/** The card of `card.placer = …`, or of `(top of deck).placer = …`, which has been put by in the step before. */
function recogniser({ target }: MarkSetting): (cards: Expression) => boolean {
  const card = target.index[0] as Expression;
  const written = (expression: Expression): string => textOf(expression.span).replace(/^\((.*)\)$/, "$1");
  if (card.is !== "local") return () => false;
  const isTop = (cards: Expression): boolean =>
    cards.is === "builtin" &&
    cards.name === "dealt" &&
    written(card) === `top of ${written(cards.args[0] as Expression)}`;
  return (cards) =>
    cards.is === "local"
      ? cards.local === card.local
      : card.local.id === "index" && (written(cards) === written(card) || isTop(cards));
}

/** Writes out: put the mark by, move the card, and put the mark back. `outer` are the branches round it, innermost first. */
function carry(
  setting: MarkSetting,
  [own, ...outer]: [Site, ...Site[]],
  usesMark: (nodes: readonly Node[]) => boolean,
): void {
  const { target, span } = setting;
  const finder = new MoveFinder(recogniser(setting), usesMark);
  const names = new Set(nodesIn(target.index).flatMap((node) => (node.is === "local" ? [node.local] : [])));
  let [last, fate] = [own, finder.fateIn(own[0], own[0].indexOf(setting) + 1)];
  for (const site of outer) {
    const isDeclaredInside = last[0].some((step) => declared(step).some((local) => names.has(local)));
    if (fate !== "untouched" || isDeclaredInside) break;
    [last, fate] = [site, finder.fateIn(site[0], site[0].indexOf(site[1]) + 1)];
  }
  if (fate !== "moved") return;
  const insert = ([block, step]: Site, before: Statement[], after: Statement[]): void =>
    void block.splice(block.indexOf(step), 1, ...before, step, ...after);
  const isFresh: Local = { id: "fresh", span, type: TRUTH, changes: true };
  if (last !== own) {
    insert(last, [{ is: "let", local: isFresh, value: truth(false, span), span }], []);
    insert(own, [], [{ is: "set", target: valueOf(isFresh), value: truth(true, span), span }]);
  }
  const onCard = (): MarkSetting["target"] => ({ ...target, index: target.index.map((card) => ({ ...card })) });
  for (const site of finder.sites) {
    const [hold, value] = held(onCard());
    const restore: Statement = { is: "set", target: onCard(), value, span };
    insert(site, [hold], when(last === own ? undefined : valueOf(isFresh), [restore]));
  }
}

function declared(step: Statement): Local[] {
  return step.is === "let" ? [step.local] : step.is === "choose" && step.values ? [step.values.local] : [];
}

/** A mark that is set just before its card is moved goes with the card, since nothing else could have been meant. */
export function carryFreshMarks(routines: readonly Routine[]): void {
  const found: [MarkSetting, [Site, ...Site[]]][] = [];
  const search = (block: Statement[], outer: Site[]): void => {
    for (const step of block) {
      if (setsMark(step)) found.push([step, [[block, step], ...outer]]);
      const isBranch = step.is === "if" || (step.is === "choose" && !step.together);
      for (const body of blocksOf(step)) search(body, isBranch ? [[block, step], ...outer] : []);
    }
  };
  for (const { body } of routines) search(body, []);
  const users = new Map<Variable, (nodes: readonly Node[]) => boolean>();
  for (const [setting, sites] of found) {
    const { variable } = setting.target;
    const uses =
      users.get(variable) ?? leadsTo(routines, (node) => node.is === "variable" && node.variable === variable);
    users.set(variable, uses);
    carry(setting, sites, uses);
  }
}

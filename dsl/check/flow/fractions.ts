import type { Expression, ExpressionOf } from "../../model/program.ts";
import { type Node, nodesIn } from "../../model/walk.ts";
import { textOf } from "../../source/spans.ts";
import type { Checker } from "../context/checker.ts";

type Division = ExpressionOf<"arithmetic"> & { operator: "/" };

const DEEPEST = 20;

function isDivision(node: Node): node is Division {
  return node.is === "arithmetic" && node.operator === "/" && !node.isRoundedDown;
}

/** `100 * wins / games` has made room for its fraction. */
function isScaled(formula: Expression): boolean {
  if (formula.is === "constant") return formula.value >= 100;
  return formula.is === "arithmetic" && formula.operator === "*" && [formula.left, formula.right].some(isScaled);
}

/** The divisions whose result a figure is, or is a sum or multiple of. */
function divisionsIn(formula: Expression, depth = 0): Division[] {
  const within = (...parts: Expression[]): Division[] =>
    depth > DEEPEST ? [] : parts.flatMap((part) => divisionsIn(part, depth + 1));
  if (isDivision(formula)) return isScaled(formula.left) ? [] : [formula];
  if (formula.is === "arithmetic")
    return ["/", "mod"].includes(formula.operator) ? [] : within(formula.left, formula.right);
  if (formula.is === "if") return within(formula.yes, formula.no);
  const [only, more] = formula.is === "call" && depth === 0 ? formula.routine.body : [];
  return only?.is === "return" && only.value && !more ? within(only.value) : [];
}

/** Warns where a division was surely meant to give a fraction: in a metric or the aim, and where it is written as one, like `1 / 3`. */
export function reportLostFractions({ game, problems }: Checker, nodes: readonly Node[]): void {
  const fixed = [...game.params.map(({ value }) => value), ...game.columns.flatMap(({ cells }) => cells)];
  const written = [...nodes, ...nodesIn(fixed)].filter(isDivision).filter(({ left, right }) => {
    return left.is === "constant" && right.is === "constant" && left.value > 0 && left.value < right.value;
  });
  const measured = game.metrics
    .concat(game.aim ?? [])
    .flatMap((measure) =>
      measure.routine.body
        .flatMap((step) => (step.is === "return" && step.value ? divisionsIn(step.value) : []))
        .map((division) => ({ ...division, what: measure === game.aim ? "the aim" : "this metric" })),
    );
  for (const { span } of written)
    problems.warning(
      span,
      `numbers are whole, so \`${textOf(span)}\` is 0`,
      "multiply before you divide, as in `coins * 2 / 3`",
    );
  for (const { span, left, right, what } of measured) {
    const [top, bottom] = [textOf(left.span), textOf(right.span)];
    const replacements = [`100 * ${top} / ${bottom}`, `rounded_down(${top} / ${bottom})`];
    problems.warning(span, `numbers are whole, so ${what} loses its fraction in every game, and 1 / 3 counts as 0`, {
      text: "for a percentage, put `100 *` before it; if rounding is meant, put `rounded_down(…)` round it",
      replacements,
    });
  }
}

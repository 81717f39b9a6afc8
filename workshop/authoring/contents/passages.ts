import { canonicalTree, type MergedRules } from "../../../dsl/data.ts";
import type { Span } from "../../../dsl/source.ts";
import {
  type HookDeclaration,
  type OptionDeclaration,
  type RoutineDeclaration,
  splitDescription,
} from "../../../dsl/syntax.ts";

type Declared = RoutineDeclaration | HookDeclaration | OptionDeclaration;

/** One declaration of the merged rules, as it was written. */
export interface Passage {
  /** Such as `rules.census`. A hook has the path of what it is hooked on. */
  path: string;
  is: Declared["is"];
  name: string;
  span: Span;
  /** Where its heading gives that name, which is also the span of the routine that is made of it. */
  nameSpan: Span;
  text: string;
  /** The same however its steps are laid out, and however its texts are worded. */
  meaning: string;
  /** Differs too if only a description or the words of a text do. */
  wording: string;
  isRemoved: boolean;
  /** Its place among the others on the same path makes no difference. */
  isUnordered: boolean;
}

export function isHook({ is }: Passage): boolean {
  return !["rule", "define", "scenario", "bot"].includes(is);
}

function endOfTree(tree: unknown): number {
  if (typeof tree !== "object" || tree === null) return 0;
  if ("file" in tree && "end" in tree) return Number(tree.end);
  return Object.values(tree).reduce((end: number, branch) => Math.max(end, endOfTree(branch)), 0);
}

/** From the heading to the end of its last step, moved to the left margin. */
function writtenText(declaration: Declared): string {
  const { file, start } = declaration.span;
  const margin = file.text.slice(file.text.lastIndexOf("\n", start) + 1, start);
  const end = endOfTree(declaration);
  // Closing brackets belong to no node. Rules that stand inside a line of YAML are followed by that line's own.
  const rest = (margin.trim() === "" ? /^.*(?:\n\s*[)\]].*)*/ : /^[)\]]*/).exec(file.text.slice(end))?.[0] ?? "";
  return `${file.text.slice(start, end)}${rest}`
    .split("\n")
    .map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line).trimEnd())
    .join("\n");
}

function passageOf(declaration: Declared, removedAt: Span | undefined): Passage {
  const { is } = declaration;
  const { text: name, span: nameSpan } = "choice" in declaration ? declaration.choice : declaration.name;
  const { description, steps } = splitDescription(declaration.body ?? []);
  return {
    path: `${is === "scenario" || is === "bot" ? `${is}s` : "rules"}.${name}`,
    is,
    name,
    span: removedAt ?? declaration.span,
    nameSpan,
    text: removedAt ? `remove rule ${name}` : writtenText(declaration),
    meaning: canonicalTree({ ...declaration, body: steps }, ["pieces"]),
    wording: canonicalTree([description, steps]),
    isRemoved: removedAt !== undefined,
    isUnordered: declaration.is === "forbid" && !declaration.ifPossible,
  };
}

/** Rules and definitions, then what is hooked on them in stacking order, then bots and scenarios. */
export function passagesOf(rules: MergedRules): Passage[] {
  const { routines, hooks, options, bots, scenarios, removedAt } = rules;
  const amendments = options.map(({ written }) => written);
  return [...routines.values(), ...hooks, ...amendments, ...bots.values(), ...scenarios.values()].map((declaration) =>
    passageOf(declaration, "replaces" in declaration ? removedAt.get(declaration) : undefined),
  );
}

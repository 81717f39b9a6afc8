import { group } from "d3-array";
import type { Problems } from "../source/problems.ts";
import { type Name, placeOf, type Span } from "../source/spans.ts";
import { spellingHint } from "../source/wording.ts";
import {
  type HookDeclaration,
  type OptionDeclaration,
  type Removal,
  type RoutineDeclaration,
  splitDescription,
} from "../syntax/tree.ts";
import type { Layer } from "./layers.ts";

/** An `allow` or `forbid` without its description, so that it has a `body` only if it has steps. */
export interface OptionRule extends OptionDeclaration {
  written: OptionDeclaration;
}

/** The declarations of every layer together. Hooks and option rules keep the order in which they were stacked. */
export interface MergedRules {
  routines: Map<string, RoutineDeclaration>;
  scenarios: Map<string, RoutineDeclaration>;
  bots: Map<string, RoutineDeclaration>;
  /** Scenarios that a variant has removed. Another may remove or replace one again, and it stays removed. */
  waived: Set<string>;
  /** Where each removed rule was removed. */
  removedAt: Map<RoutineDeclaration, Span>;
  hooks: HookDeclaration[];
  options: OptionRule[];
  /** The same two, by the name of the rule or choice that they are about. */
  hooksOn: Map<string, HookDeclaration[]>;
  optionsOf: Map<string, OptionRule[]>;
}

const ROUTINE_NOUNS = { rule: "rule", define: "definition", scenario: "scenario", bot: "bot" };

function declaredAs(rules: MergedRules, what: RoutineDeclaration["is"]): Map<string, RoutineDeclaration> {
  return what === "scenario" ? rules.scenarios : what === "bot" ? rules.bots : rules.routines;
}

function find(
  rules: MergedRules,
  what: RoutineDeclaration["is"],
  name: Name,
  problems: Problems,
): RoutineDeclaration | undefined {
  const found = declaredAs(rules, what).get(name.text);
  if (found?.is === what) return found;
  const names = [...declaredAs(rules, what).values()].filter((each) => each.is === what).map((each) => each.name.text);
  problems.unknown(name, `there is no ${ROUTINE_NOUNS[what]} called \`${name.text}\``, () =>
    found ? `it is a ${ROUTINE_NOUNS[found.is]}: write \`${found.is}\`` : spellingHint(name.text, names),
  );
  return undefined;
}

function declare(rules: MergedRules, declaration: RoutineDeclaration, layer: Layer, problems: Problems): void {
  const { is, name } = declaration;
  const old = declaredAs(rules, is).get(name.text);
  if (declaration.replaces && is === "scenario" && !old && rules.waived.has(name.text)) return;
  if (declaration.replaces) find(rules, is, name, problems);
  if (old && !declaration.replaces) {
    const fix = layer.is === "game" ? "rename one of them" : `to take its place, write \`replace ${is} ${name.text}\``;
    problems.error(
      name.span,
      `there is already a ${ROUTINE_NOUNS[old.is]} called \`${name.text}\``,
      `it is at ${placeOf(old.name.span)}; ${fix}`,
    );
    return;
  }
  declaredAs(rules, is).set(name.text, declaration);
}

/** A removed rule does nothing when called, so the rules that call it need not change. Its hooks go with it. */
function remove(rules: MergedRules, { what, names }: Removal, problems: Problems): void {
  for (const name of names) {
    if (what === "scenario" && rules.waived.has(name.text) && !rules.scenarios.has(name.text)) continue;
    const old = find(rules, what, name, problems);
    if (!old) continue;
    if (what === "scenario") rules.waived.add(name.text);
    if (what === "rule") {
      const emptied = { ...old, body: [], replaces: true };
      rules.routines.set(name.text, emptied);
      rules.removedAt.set(emptied, name.span);
    } else {
      declaredAs(rules, what).delete(name.text);
    }
    if (what === "scenario" || what === "bot") continue;
    rules.hooks = rules.hooks.filter((hook) => hook.name.text.split(".")[0] !== name.text);
    rules.options = rules.options.filter((option) => !option.choice.text.startsWith(`${name.text}.`));
  }
}

function optionRule(written: OptionDeclaration): OptionRule {
  const { steps } = splitDescription(written.body ?? []);
  return { ...written, body: steps.length > 0 ? [...steps] : undefined, written };
}

export function mergeRules(layers: Layer[], problems: Problems): MergedRules {
  const rules: MergedRules = {
    routines: new Map(),
    scenarios: new Map(),
    bots: new Map(),
    waived: new Set(),
    removedAt: new Map(),
    hooks: [],
    options: [],
    hooksOn: new Map(),
    optionsOf: new Map(),
  };
  for (const layer of layers) {
    for (const declaration of layer.declarations) {
      if ("replaces" in declaration) declare(rules, declaration, layer, problems);
      else if ("names" in declaration) remove(rules, declaration, problems);
      else if ("choice" in declaration) rules.options.push(optionRule(declaration));
      else rules.hooks.push(declaration);
    }
  }
  rules.hooksOn = group(rules.hooks, ({ name }) => name.text);
  rules.optionsOf = group(rules.options, ({ choice }) => choice.text);
  return rules;
}

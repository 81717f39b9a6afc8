import { isMark, isSeenWithFace, type Stored, type Variable } from "../../model/game.ts";
import type { Expression, ExpressionOf, Local } from "../../model/program.ts";
import { noneOf } from "../../model/types.ts";
import { partsOf } from "../../model/walk.ts";
import { type Knowledge, reachedVia, type Taint, type Traced } from "./knowledge.ts";

/** What following a formula needs from the steps round it. */
export interface TraceContext {
  knowledge: Knowledge;
  locals: Map<Local, Traced>;
  /** Until a card has moved or a loop has begun, every zone holds just what it starts with, which anyone can look up. */
  isOpening: boolean;
  /** The results of chance that each public variable has been given with no announcement. */
  chanceIn(variable: Variable): Iterable<object>;
  call(call: ExpressionOf<"call">, args: Traced[]): Traced;
}

/** Changes whenever a card moves, since the top of a pile may then be another. */
export const PILE_ORDER = {};

/** What is tested, if this is `x is none` or `x is not none`. */
export function testedForNone(test: Expression): Expression | undefined {
  if (test.is !== "compare" || !test.operator.startsWith("is")) return undefined;
  const { left, right } = test;
  const mayBeNone = left.type.is !== "truth" && (left.type.is !== "number" || left.type.optional);
  return mayBeNone && right.is === "constant" && right.value === noneOf(left.type) ? left : undefined;
}

/** The name of one value of a variable or zone, and the name that all its values share. */
export function namesOf(
  { knowledge }: TraceContext,
  stored: Stored,
  index: readonly Traced[],
): [one: number, all: number] {
  return [knowledge.name(stored, ...index.map(({ name }) => name)), knowledge.name(stored, "all")];
}

function secretsOf(values: readonly Traced[]): Taint[] {
  return values.flatMap(({ secrets }) => secrets);
}

/** What has been shown of each of some players, such as those still in, is taken to be what the rules go on to read. */
function isShownOfSome({ knowledge }: TraceContext, stored: Stored): boolean {
  return knowledge.isRevealed(knowledge.name(stored, "some"));
}

function holderOf({ per }: Stored, [first]: readonly Traced[]): number | undefined {
  return per[0]?.is === "players" ? first?.name : undefined;
}

function fromVariable(setting: TraceContext, { variable }: ExpressionOf<"variable">, index: Traced[]): Traced {
  const held = { path: [], via: "value", holder: holderOf(variable, index) } satisfies Partial<Taint>;
  const own: Taint[] =
    variable.seenBy === "everyone"
      ? [...setting.chanceIn(variable)].map((site) => ({ ...held, source: "chance", site, keptIn: variable }))
      : isShownOfSome(setting, variable)
        ? []
        : [{ ...held, source: "variable" }];
  const isOnBack = isMark(variable) && !isSeenWithFace(variable);
  const [one, all] = namesOf(setting, variable, index);
  return setting.knowledge.traced(one, [...own, ...(isOnBack ? [] : reachedVia("column", secretsOf(index)))], all);
}

function fromZone(setting: TraceContext, { zone }: ExpressionOf<"zone">, index: Traced[]): Traced {
  const holder = zone.seenBy === "owner" ? holderOf(zone, index) : undefined;
  const own: Taint[] =
    zone.seenBy === "everyone" || isShownOfSome(setting, zone)
      ? []
      : [{ source: "card", path: [], via: "pile", holder, showsPresence: zone.countedBy === "everyone" }];
  const [one, all] = namesOf(setting, zone, index);
  return { ...setting.knowledge.traced(one, [...own, ...reachedVia("column", secretsOf(index))], all), zone };
}

function opened(secrets: readonly Taint[]): Taint[] {
  return secrets.map((secret) => (secret.via === "pile" ? { ...secret, via: "value" } : secret));
}

/** The secrets that are left in a list if all of it is gone through. */
export function takenWhole({ isOpening }: TraceContext, secrets: Taint[]): Taint[] {
  return isOpening ? secrets.filter(({ source }) => source !== "card") : secrets;
}

function fromBuiltin(setting: TraceContext, call: ExpressionOf<"builtin">, args: Traced[]): Traced {
  const { knowledge } = setting;
  const names = args.map(({ name }) => name);
  const secrets = opened(secretsOf(args));
  switch (call.name) {
    case "cards":
    case "placed":
    case "present":
      return args[0] as Traced;
    case "count": {
      const unseen = secretsOf(args).filter(({ via, showsPresence }) => via !== "pile" || !showsPresence);
      return knowledge.traced(knowledge.name("count", ...names), reachedVia("selection", unseen));
    }
    case "sum":
      return knowledge.traced(knowledge.name("sum", ...names), takenWhole(setting, secrets));
    case "top":
    case "dealt":
      return knowledge.traced(knowledge.name("top", PILE_ORDER, ...names), secrets);
    case "draw": {
      const drawn = secrets.map(
        (secret): Taint => (secret.source === "card" ? { ...secret, holder: "taker" } : secret),
      );
      const card = knowledge.traced(knowledge.name("top", PILE_ORDER, ...names), drawn);
      knowledge.changed(PILE_ORDER);
      setting.isOpening = false;
      return card;
    }
    case "random":
    case "shuffled":
      return knowledge.traced(knowledge.fresh(), [
        ...secrets,
        { source: "chance", path: [], via: "value", site: call },
      ]);
    case "any":
    case "all":
    case "min":
    case "max":
    case "abs":
    case "first":
    case "last":
    case "at":
    case "contains":
    case "position":
    case "next":
    case "previous":
    case "equal":
    case "join":
    case "without":
    case "distinct":
    case "reversed":
    case "starting after":
    case "starting with":
    case "face":
    case "changed":
    case "bottom":
    case "tops":
    case "bottoms":
    case "zone of":
    case "owner of":
    case "outcome":
    case "winners":
      return knowledge.traced(knowledge.name(call.name, args[0]?.zone ? PILE_ORDER : "", ...names), secrets);
  }
}

/** Gives a name to each item of a list in turn. Going through all the players in a random order picks none of them. */
export function bindItem({ knowledge, locals }: TraceContext, local: Local, list: Traced): Traced {
  const isOrderOnly = ({ site }: Taint): boolean =>
    local.type.is === "player" && site !== undefined && "name" in site && site.name === "shuffled";
  const item = knowledge.traced(
    knowledge.fresh(),
    opened(list.secrets).filter((secret) => !isOrderOnly(secret)),
  );
  locals.set(local, item);
  return item;
}

function fromEach(setting: TraceContext, { local, source, where, value }: ExpressionOf<"each">): Traced {
  const item = bindItem(setting, local, trace(setting, source));
  const tests = (where ? trace(setting, where).secrets : []).map(
    (secret): Taint => (secret.holder === item.name ? { ...secret, holder: "each" } : secret),
  );
  const secrets = [...opened(trace(setting, value).secrets), ...reachedVia("selection", tests)];
  return setting.knowledge.traced(setting.knowledge.fresh(), secrets);
}

export function trace(setting: TraceContext, expression: Expression): Traced {
  const { knowledge, locals } = setting;
  if (expression.is === "each") return fromEach(setting, expression);
  if (expression.is === "ranked") {
    const item = bindItem(setting, expression.local, trace(setting, expression.source));
    const keys = reachedVia("selection", trace(setting, expression.key).secrets);
    return knowledge.traced(knowledge.fresh(), [...item.secrets, ...keys]);
  }
  const parts = partsOf(expression).map((part) => trace(setting, part));
  const derived = (label: string | object, secrets: Taint[]): Traced =>
    knowledge.traced(knowledge.name(label, ...parts.map(({ name }) => name)), opened(secrets));
  switch (expression.is) {
    case "broken":
      return derived("broken", []);
    case "constant":
      return derived(`constant ${expression.value}`, []);
    case "param":
      return derived(expression.param, []);
    case "every":
      return derived(expression.domain.is === "players" ? "players" : expression.domain, []);
    case "local":
      return locals.get(expression.local) ?? derived(expression.local, []);
    case "variable":
      return fromVariable(setting, expression, parts);
    case "zone":
      return fromZone(setting, expression, parts);
    case "column":
      return derived(expression.column, reachedVia("column", secretsOf(parts)));
    case "call":
      return setting.call(expression, parts);
    case "builtin":
      return fromBuiltin(setting, expression, parts);
    case "if":
      return derived("if", [...reachedVia("selection", secretsOf(parts.slice(0, 1))), ...secretsOf(parts.slice(1))]);
    case "compare": {
      const isUnseen = ({ via, showsPresence }: Taint): boolean =>
        !(testedForNone(expression) && showsPresence && via === "value");
      return derived(expression.operator, secretsOf(parts).filter(isUnseen));
    }
    case "arithmetic":
      return derived(expression.operator, secretsOf(parts));
    case "row at":
    case "and":
    case "or":
    case "otherwise":
    case "not":
    case "list":
    case "range":
      return derived(expression.is, secretsOf(parts));
  }
}

import { BUILTINS, type Expression, nodesIn, partsOf } from "../../../dsl/model.ts";
import { capitalised, textOf } from "../../../dsl/source.ts";
import type { Match } from "../../../interpreter/match.ts";
import { type ChoiceSite, openChoice } from "../../../interpreter/runtime.ts";
import { idOf, type Option, rulePlace } from "../../../interpreter/view.ts";
import { type Names, Position, valuesIn } from "./position.ts";
import { type Reason, Reasons } from "./reasons.ts";

/** Something of the sort being chosen that is not on offer. */
export interface Withheld extends Option {
  /** Works out, when called, which of the designer's conditions kept it off the list. */
  reasons(): Reason[];
}

const MOST_NUMBERS = 200;

/** Whether working a formula out again would only read. */
function onlyReads(expression: Expression): boolean {
  if (expression.is === "call" && expression.routine.is === "rule") return false;
  if (expression.is === "builtin" && BUILTINS[expression.name] === "acts") return false;
  return partsOf(expression).every(onlyReads);
}

/** The names known where the choice stands, read from the rule that is waiting there. */
function namesAt({ statement, routine, names: slots }: ChoiceSite, state: Int32Array, seat: number): Names {
  const lets = new Map(
    nodesIn(routine.body).flatMap((node) => (node.is === "let" ? [[node.local, node.value] as const] : [])),
  );
  const names: Names = (local) => {
    if (local === statement.together?.local) return { values: [seat + 1] };
    const [slot, expression] = [slots.slotOf(local), lets.get(local)];
    const values = slot ? valuesIn(state, slot, local.type.is === "list") : [];
    return { values, from: expression && !local.changes && onlyReads(expression) ? { expression, names } : undefined };
  };
  return names;
}

/** Numbers have no end, so those worth asking about are the ones that were filtered, and their nearest neighbours. */
function numbersNear(position: Position, options: Expression, names: Names): number[] {
  let source = options;
  for (let inner = unfiltered(source); inner; inner = unfiltered(source)) source = inner;
  const known = [options, source].flatMap((list) => position.values(list, names)?.slice(0, MOST_NUMBERS) ?? []);
  const near = known.flatMap((value) => (value > 0 ? [value - 1, value, value + 1] : [value, value + 1]));
  const whole = new Set(position.values(source, names));
  return [...new Set(near)].filter((value) => known.includes(value) || !whole.has(value)).sort((a, b) => a - b);
}

function unfiltered(list: Expression): Expression | undefined {
  if (list.is === "each") return list.value.is === "local" && list.value.local === list.local ? list.source : undefined;
  return list.is === "if" ? list.yes : list.is === "builtin" && list.name === "join" ? list.args[0] : undefined;
}

/** What a seat cannot choose at its open decision. It is all-seeing, and changes nothing in the match. */
export function withheldFrom(match: Match, seat: number): Withheld[] {
  const { program, history } = match;
  const state = match.position();
  const choice = openChoice({ program, state }, seat);
  const site = choice && program.choiceSites.get(choice);
  if (!site) return [];
  const { speaker } = history.narrator;
  const { values, words, bans } = site.statement;
  const position = new Position(program, state);
  const names = namesAt(site, state, seat);
  const reasons = new Reasons(position, speaker, bans);
  const { type } = choice;
  const from = (count: number, first = 1): number[] => Array.from({ length: count }, (_, offset) => first + offset);
  const candidates = (options: Expression): number[] => {
    if (type.is === "number") return numbersNear(position, options, names);
    if (type.is === "item") return from(type.kind.members.length);
    return type.is === "player" ? from(program.players) : from(2, 0);
  };
  const ofValues =
    values && !choice.blind
      ? candidates(values.options).map((value) => ({
          id: idOf(type, value),
          label: speaker.label(type, value),
          reasons: () => reasons.ofAbsence(values.options, names, value),
        }))
      : [];
  const ofWords = choice.words.map(({ id, name }, index) => {
    const when = words[index]?.when as Expression;
    const never = { quote: textOf(when.span), says: "never holds", because: [], ...rulePlace(when.span) };
    const explained = (): Reason[] => (when.is === "constant" ? [never] : reasons.ofTruth(when, names, false));
    return { id, label: capitalised(speaker.localised(name)), reasons: explained };
  });
  const offered = new Set(history.decision(seat).options.map(({ id }) => id));
  return [...ofValues, ...ofWords].filter(({ id }) => !offered.has(id));
}

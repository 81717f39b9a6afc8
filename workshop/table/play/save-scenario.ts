import { isMap, isScalar, parseDocument, Scalar } from "yaml";
import { RulesError, type RuleTexts, sourcesFrom } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import { Match, ReplayError } from "../../../interpreter/match.ts";
import { lower, type RecordStep } from "../../../interpreter/runtime.ts";
import { seatOfId } from "../../../interpreter/view.ts";
import { runScenarios } from "../../authoring/testing/scenarios.ts";

const WIDTH = 80;

/** The match as far as set-up goes: it is played by the same rules, cut off where they would start `play`. */
function setUpOf({ rules, origin }: Game, match: Match): Match {
  const end = rules.main.findIndex(
    (step) => step.is === "do" && step.value.is === "call" && step.value.routine.id === "play",
  );
  const program = lower({ ...rules, main: rules.main.slice(0, end) }, match.players);
  const { steps } = match.record;
  try {
    return new Match(program, origin, match.deal, steps);
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    return new Match(program, origin, match.deal, steps.slice(0, error.step));
  }
}

/** Runs of steps by one player or by chance, a line or a few for each. */
function stepLines(steps: readonly RecordStep[], spell: (id: string) => string): string[] {
  const lines: string[] = [];
  for (const step of steps) {
    const [head, id] =
      "seat" in step ? [`${spell(`seat-${step.seat}`)} picks `, step.option] : ["chance gives ", step.result];
    const longer = `${lines.at(-1)}, ${spell(id)}`;
    if (longer.startsWith(head) && longer.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(head + spell(id));
  }
  return lines;
}

/** A scenario that replays a match from set-up, and expects what stands at its end. Ids in quotes are never misread. */
function scenarioOf(game: Game, match: Match, id: string, quotesAll: boolean): string {
  const { rules } = game;
  const names = Array.from({ length: match.players }, (_, seat) => `player_${seat + 1}`);
  const taken = new Set([...rules.variables, ...rules.zones].map((each) => each.id));
  const spell = (option: string): string =>
    names[seatOfId(option) ?? -1] ?? (quotesAll || taken.has(option) || !/^\w+$/.test(option) ? `"${option}"` : option);
  const { steps, seed } = match.record;
  const hasSetUp = match.program.procedures.some(({ routine }) => routine.id === "setup");
  const setUp = setUpOf(game, match);
  const split = setUp.record.steps.length;
  const { result, pending } = match;
  const lines = [
    `"Saved from a game with seed ${seed}."`,
    ...(hasSetUp ? ["setup"] : []),
    ...stepLines(steps.slice(0, split), spell),
    ...(setUp.pending.length > 0 || setUp.result ? [] : ["play"]),
    ...stepLines(steps.slice(split), spell),
    ...pending.map(
      ({ seat, options }) => `expect ${names[seat]} is offered ${options.map((option) => spell(option.id)).join(", ")}`,
    ),
    ...(result
      ? [`expect outcome ${result.outcome} won by [${result.winners.map((seat) => names[seat]).join(", ")}]`]
      : []),
  ];
  return `scenario ${id}(${names.join(", ")}):\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

/** Adds rules to the end of a YAML file's `rules`, leaving the rest byte for byte. Undefined if they are not a `|` block. */
export function withRulesAdded(yaml: string, rules: string): string | undefined {
  const { contents, errors } = parseDocument(yaml);
  if (errors.length > 0 || (contents && (!isMap(contents) || contents.flow))) return undefined;
  const lineEnd = yaml.includes("\r\n") ? "\r\n" : "\n";
  const indented = (indent: string): string => rules.replace(/^(?=.)/gm, indent).replaceAll("\n", lineEnd);
  const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : text + lineEnd);
  const block = isMap(contents) ? contents.get("rules", true) : undefined;
  if (!block) return `${ended(yaml)}rules: |${lineEnd}${indented("  ")}`;
  if (!isScalar(block) || block.type !== Scalar.BLOCK_LITERAL || !block.range) return undefined;
  const [start, end] = block.range;
  const indent = /\n( +)\S/.exec(yaml.slice(start, end))?.[1] ?? "  ";
  return ended(yaml.slice(0, end)) + lineEnd + indented(indent) + yaml.slice(end);
}

export interface SavedScenario {
  id: string;
  text: string;
  /** The house rule's file with the scenario in it, and the line that it starts at. Absent if it could not be put there. */
  written?: { text: string; line: number };
  /** Why it does not pass, if it does not. */
  problem?: string;
}

function problemWith(rules: RuleTexts, id: string): string | undefined {
  try {
    const [result] = runScenarios(Game.from(sourcesFrom(rules)), { only: (scenario) => scenario.id === id });
    return result?.status === "passed" ? undefined : (result?.diagnostic?.message ?? "it was skipped");
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return error.diagnostics.find(({ severity }) => severity === "error")?.message;
  }
}

/** Saves a match's position as a scenario, and runs it to be sure. `houseRule` is a variant among `rules` to write it into. */
export function saveScenario(rules: RuleTexts, game: Game, match: Match, houseRule?: string): SavedScenario {
  const ids = new Set(game.rules.scenarios.map((scenario) => scenario.id));
  let id = "saved_position";
  for (let number = 2; ids.has(id); number++) id = `saved_position_${number}`;
  const attempt = (quotesAll: boolean): SavedScenario => {
    const text = scenarioOf(game, match, id, quotesAll);
    const isOn = houseRule !== undefined && rules.variants.includes(houseRule);
    const file = isOn ? withRulesAdded(rules.texts[houseRule] ?? "", text) : undefined;
    const path = file !== undefined && isOn ? houseRule : `${id}.yaml`;
    const variants = [...new Set([...rules.variants, path])];
    const texts = { ...rules.texts, [path]: file ?? withRulesAdded("", text) ?? "" };
    const problem = problemWith({ ...rules, texts, variants }, id);
    if (problem !== undefined || file === undefined) return { id, text, problem };
    const line = file.slice(0, file.lastIndexOf(`scenario ${id}(`)).split("\n").length;
    return { id, text, written: { text: file, line } };
  };
  const plain = attempt(false);
  return plain.problem === undefined ? plain : attempt(true);
}

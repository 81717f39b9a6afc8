import { componentsFor, type Routine } from "../../../dsl/model.ts";
import { RulesError, type Sources } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import { trial } from "../../../workshop/authoring.ts";

/** A change to a game, which the new variant holds as a comment. */
interface Example {
  about: string;
  lines: string[];
}

/** How many examples of one sort are tried before that sort is left out. */
const MOST_TRIES = 6;
const MOST_NAMES = 40;
const WIDTH = 100;
const DRAFT = "<new variant>.yaml";

function parameterExamples(game: Game): Example[] {
  const { constants } = componentsFor(game.rules, game.players.default);
  return game.rules.params
    .filter(({ value }) => value.type.is === "number")
    .map(({ id, value }) => {
      const now = Number(constants.value(value));
      return {
        about: `Change a parameter. With ${game.players.default} players, ${id} is now ${now}.`,
        lines: ["params:", `  ${id}: ${now + 1}`],
      };
    });
}

function countExamples(game: Game): Example[] {
  const { copies } = componentsFor(game.rules, game.players.default);
  return [...copies].flatMap(([kind, counts]) =>
    kind.members.map(({ id, value }) => {
      const now = counts[value - 1] ?? 0;
      return {
        about: `Change a card. The count of ${id} is now ${now}.`,
        lines: ["cards:", `  ${kind.id}:`, `    ${id}: { count: ${now + 1} }`],
      };
    }),
  );
}

/** The designer's own rules. Those that the language makes for hooks and cells have no name that can be hooked. */
function rulesOf(game: Game): Routine[] {
  const routines = game.program().procedures.map(({ routine }) => routine);
  return routines.filter(({ is, isGlue, id }) => is === "rule" && !isGlue && /^[\p{L}\p{N}_]+$/u.test(id));
}

function heading({ id, parameters }: Routine): string {
  return parameters.length === 0 ? id : `${id}(${parameters.map((parameter) => parameter.id).join(", ")})`;
}

function hookExamples(game: Game): Example[] {
  const rules = rulesOf(game);
  const example = (rule: Routine, when: string, step: string): Example => ({
    about: "Add steps `before`, `after` or `instead of` a rule.",
    lines: ["rules: |", `  ${when} ${heading(rule)}:`, `    ${step}`],
  });
  // The text goes to one player, since an announcement would give away a rule that runs in secret.
  const personal = rules.flatMap((rule) => {
    const player = rule.parameters.find(({ type }) => type.is === "player");
    return player ? example(rule, "after", `tell ${player.id} "A house rule could act here."`) : [];
  });
  const opening = rules
    .filter(({ id }) => id === "play")
    .map((rule) => example(rule, "before", 'announce "A house rule is in play."'));
  return [...personal.slice(0, MOST_TRIES - 1), ...opening];
}

/** Whether these lines, as a variant, bring no new warning and no fault in a trial game. */
function isSound(lines: string[], game: Game, sources: Sources): boolean {
  const read = (path: string): string | undefined => (path === DRAFT ? lines.join("\n") : sources.files.read(path));
  try {
    const varied = Game.from({ ...sources, files: { read }, variants: [DRAFT] });
    return varied.warnings.length <= game.warnings.length && !trial(varied, { games: 1 });
  } catch (error) {
    if (error instanceof RulesError) return false;
    throw error;
  }
}

function soundExamples(game: Game, sources: Sources): Example[] {
  const kept: Example[] = [];
  for (const sort of [parameterExamples, countExamples, hookExamples]) {
    const earlier = kept.flatMap(({ lines }) => lines);
    const found = sort(game)
      .slice(0, MOST_TRIES)
      .find(({ lines }) => isSound([...earlier, ...lines], game, sources));
    if (found) kept.push(found);
  }
  return kept;
}

function listing(title: string, names: string[]): string[] {
  if (names.length === 0) return [];
  const shown = names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES), "and more"] : names;
  const lines = [`## ${title}:`];
  for (const [index, name] of shown.entries()) {
    const item = ` ${name}${index < shown.length - 1 ? "," : ""}`;
    const last = lines.pop() ?? "";
    lines.push(...(last.length + item.length > WIDTH ? [last, `##  ${item}`] : [last + item]));
  }
  return lines;
}

/** The text of a variant that changes nothing yet. Each of its examples has been tried on the game. `name` is already written as YAML. */
export function starterVariant(name: string, game: Game, sources: Sources): string {
  const { params, kinds, choices } = game.rules;
  const ids = (things: { id: string }[]): string[] => [...new Set(things.map(({ id }) => id))];
  const paragraphs = [
    [
      "## A variant holds only what differs from the game. To try an example, delete the `# ` before its lines.",
      `name: ${name}`,
      "about: Say here what this house rule changes.",
    ],
    ...soundExamples(game, sources).map(({ about, lines }) => [`## ${about}`, ...lines.map((line) => `# ${line}`)]),
    [
      ...listing("Parameters", ids(params)),
      ...kinds
        .filter(({ is }) => is !== "set")
        .flatMap(({ is, id, members }) => listing(`Under ${is === "cards" ? "cards" : "tables"}.${id}`, ids(members))),
      ...listing("Rules to add to", [...new Set(rulesOf(game).map(heading))]),
      ...listing("Choices to `forbid` or `allow` options of", ids(choices)),
    ],
  ];
  return `${paragraphs.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

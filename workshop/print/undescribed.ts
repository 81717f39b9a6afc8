import { type Diagnostic, diagnostic } from "../../dsl/diagnostic.ts";
import type { CheckedGame, Described } from "../../dsl/game.ts";
import type { Loaded } from "../../dsl/load.ts";
import type { Routine } from "../../dsl/program.ts";
import { type Part, partsOf } from "../contents/parts.ts";
import { type Passage, passagesOf } from "../contents/passages.ts";
import type { Edition } from "./edition.ts";
import { calledBy, isWrapper, reachedFrom } from "./reach.ts";

/** A change that people would not learn of from the rulebook's words. */
export interface Undescribed {
  warning: Diagnostic;
  /** For a rule, how it is written. */
  text?: string;
  /** For a formula, whose it is. */
  thing?: Described;
}

export interface Version {
  loaded: Loaded;
  edition: Edition;
}

/** With a card's effects, these are what an `about` is printed in place of. */
const FORMULAS = ["when", "then", "winners", "points"];

function descriptionsOf({ reached }: Edition): Map<string, string> {
  const described = reached.filter((routine) => routine.description && !isWrapper(routine));
  return new Map(described.map(({ id, description }) => [id, JSON.stringify(description?.message.texts.get("en"))]));
}

function inRules(before: Version, after: Version): Undescribed[] {
  const [was, is] = [descriptionsOf(before.edition), descriptionsOf(after.edition)];
  const isReworded = ({ id }: Routine): boolean => is.has(id) && was.get(id) !== is.get(id);
  const { reached } = after.edition;
  const old = passagesOf(before.loaded.rules);
  const named = (id: string): Routine[] => reached.filter((routine) => routine.id === id);
  const oldIds = new Set(before.edition.reached.map(({ id }) => id));
  /** It is reworded itself, or it hands over to a new rule that has a description. */
  const speaks = (routines: Routine[]): boolean => reachedFrom(routines, ({ id }) => !oldIds.has(id)).some(isReworded);
  /** A rule with no description is covered by the nearest that lead to it. */
  const isCoveredAbove = (id: string): boolean =>
    !is.has(id) &&
    reached.some(
      (caller) =>
        isReworded(caller) &&
        reachedFrom([caller], (next) => !is.has(next.id)).some((each) => calledBy(each).some((next) => next.id === id)),
    );
  const isTold = ({ is: sort, name, span, isRemoved }: Passage): boolean => {
    const [owner = ""] = name.split(".");
    // The description of a removed rule goes with it, and is shown struck out.
    if (isRemoved && was.has(owner)) return true;
    if (sort === "rule" || sort === "define")
      return !oldIds.has(owner) || speaks(named(owner)) || isCoveredAbove(owner);
    if (sort === "allow" || sort === "forbid") return speaks(named(owner));
    const hook = after.loaded.rules.hooks.find((each) => each.span === span);
    const own = reached.filter((routine) => routine.span === hook?.name.span);
    return speaks(own) || named(owner).some(isReworded) || isCoveredAbove(owner);
  };
  return passagesOf(after.loaded.rules).flatMap((passage) => {
    const [owner = ""] = passage.name.split(".");
    const isOld = old.some(({ path, meaning }) => path === passage.path && meaning === passage.meaning);
    if (isOld || !passage.path.startsWith("rules.") || named(owner).length === 0 || isTold(passage)) return [];
    const hint =
      ["allow", "forbid"].includes(passage.is) || passage.isRemoved
        ? `say what it does under \`texts\`, as in \`texts: { ${passage.isRemoved ? "play" : owner}: "…" }\``
        : "say what it now does, in quotes on its first line";
    const message = `this changes \`${owner}\`, but not what the rulebook says of it`;
    return [{ warning: diagnostic("warning", passage.span, message, hint), text: passage.text }];
  });
}

/** The things whose `about` stands in for their formulas, by the path of their YAML. */
function explainedThings(game: CheckedGame): Map<string, Described> {
  return new Map<string, Described>([
    ...game.outcomes.map((each): [string, Described] => [`outcomes.${each.id}`, each]),
    ...game.scoring.map((each): [string, Described] => [`scoring.${each.id}`, each]),
    ...game.kinds.flatMap(({ is, id, members }) =>
      members.map((each): [string, Described] => [`${is === "cards" ? is : `${is}s`}.${id}.${each.id}`, each]),
    ),
  ]);
}

function inData(before: Version, after: Version): Undescribed[] {
  const [oldRoot, root] = [partsOf(before.loaded), partsOf(after.loaded)];
  const at = (whole: Part, path: string): Part | undefined =>
    path.split(".").reduce<Part | undefined>((part, key) => part?.parts.get(key), whole);
  const oldThings = explainedThings(before.edition.game);
  const effects = new Set(after.edition.reached.flatMap(({ is, id }) => (is === "rule" ? id : [])));
  return [...explainedThings(after.edition.game)].flatMap(([path, thing]) => {
    const { about, id } = thing;
    if (!about.has("en") || about.get("en") !== oldThings.get(path)?.about.get("en")) return [];
    return [...(at(root, path)?.parts ?? [])].flatMap(([column, { value, span }]) => {
      const isExplained = FORMULAS.includes(column) || effects.has(`${path.split(".")[1]}.${column}`);
      if (!isExplained || value?.meaning === at(oldRoot, `${path}.${column}`)?.value?.meaning) return [];
      const message = `this changes the \`${column}\` of \`${id}\`, but not its \`about\``;
      const hint = "give it a new `about`; until then, the formula is printed in its place";
      return [{ warning: diagnostic("warning", span, message, hint), thing }];
    });
  });
}

/** The rules and formulas that differ while their descriptions do not. */
export function undescribedChanges(before: Version, after: Version): Undescribed[] {
  return [...inRules(before, after), ...inData(before, after)];
}

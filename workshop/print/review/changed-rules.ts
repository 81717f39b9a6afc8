import { type Node, nodesIn, type Routine } from "../../../dsl/model.ts";
import { quotedList } from "../../../dsl/source.ts";
import { isHook, type Passage } from "../../authoring/contents/passages.ts";
import { type Description, mentionsWords, rulesReachedBy } from "../text/descriptions.ts";
import type { Edition } from "../text/edition.ts";
import { isWrapper, paramsIn } from "../text/routines.ts";
import type { EditionComparison } from "./comparison.ts";

const [MOST_NAMED, FEW_USES] = [3, 3];

/** A hook that only counts something for the statistics, where nobody sees it, changes nothing at a table. */
function onlyCounts({ reached }: Edition, hook: Routine): boolean {
  const nodes = nodesIn(hook.body);
  const counters = new Set(
    nodes.flatMap((node) => (node.is === "set" && node.target.is === "variable" ? [node.target.variable] : [])),
  );
  const isCounter = (node: Node): boolean => node.is === "variable" && counters.has(node.variable);
  const isQuiet = (node: Node): boolean =>
    "type" in node
      ? node.is !== "call" || node.routine.is === "definition"
      : ["note", "if", "for", "let"].includes(node.is) || (node.is === "set" && isCounter(node.target));
  return (
    counters.size > 0 &&
    [...counters].every(({ seenBy }) => seenBy === "nobody") &&
    nodes.every((node) => isQuiet(node) && !(node.is === "builtin" && node.name === "draw")) &&
    !reached.some((other) => other !== hook && nodesIn(other.body).some(isCounter))
  );
}

/** How to put a change into words. `stale` are the descriptions that stand for the old rule. */
function hintFor({ is, isRemoved }: Passage, stale: Description[]): string {
  const names = stale.slice(0, MOST_NAMED).map(({ id }) => id);
  const reword = names.length > 0 ? `reword ${quotedList(names, "and")} under \`texts\`` : undefined;
  if (isRemoved) return reword ?? 'say what is gone under `texts`, as in `texts: { play: "…" }`';
  const describe =
    is === "allow" || is === "forbid"
      ? "end the line with a colon, and say what it does in quotes under it"
      : "say what it now does, in quotes on its first line";
  return describe + (reword ? `; and unless the old words still hold, ${reword}` : "");
}

/** A definition that is used all over is one of the game's terms. Only the words that use the term tell what it means. */
function narrowed(users: Description[], routine: Routine, subject: string): Description[] {
  if (routine.is !== "definition" || users.length <= FEW_USES) return users;
  const terms = subject.split("_").filter((word) => word.length > 3);
  const usesTerm = (user: Description): boolean => terms.some((term) => mentionsWords(user, term.replace(/s$/, "")));
  const isOwn = ({ owner }: Description): boolean => owner === routine || ("body" in owner && owner.id === subject);
  return users.some(usesTerm) ? users.filter((user) => usesTerm(user) || isOwn(user)) : users;
}

/** Reviews one rule, hook, `allow` or `forbid` that the older version does not have as it stands. */
function reviewRule(comparison: EditionComparison, passage: Passage, routine: Routine): void {
  const { before, after, descriptions } = comparison;
  const { findings } = after;
  /** The rule or definition that it changes. */
  const [subject = ""] = passage.name.split(".");
  const layer = after.layerOf(passage.span);
  /** It puts something else in that one's place, rather than adding to it. */
  const takesOver = !isHook(passage) || passage.is === "instead of" || routine.is === "definition";
  const old = before.reached.filter(({ id }) => id === subject);
  /** The description of a removed rule goes with it, and is shown struck out. */
  const isStruckOut = passage.isRemoved && old.some(({ description }) => description);
  const current = descriptions.filter((description) => comparison.isAware(description, layer));
  const stale = descriptions.filter((description) => !comparison.isAware(description, layer));
  const covers = (description: Description): boolean =>
    description.covers.has(subject) || description.owner === routine;

  /** Whether a rule or definition comes with this change, rather than being there already. */
  const isAdded = (each: Routine): boolean => {
    const written = after.passageOf(each);
    return written !== undefined && !isHook(written) && !before.reached.some(({ id }) => id === each.id);
  };
  const isNew = ({ span }: Routine): boolean => current.some(({ owner }) => owner.span === span);
  const { undescribed, described } = rulesReachedBy(after, routine.body);
  /** Its own new description, or else those of the new rules that it hands over to. */
  const words = isNew(routine) ? [routine] : described.filter(isAdded).filter(isNew);
  const isTold = current.filter(covers).some((each) => comparison.older(each).length > 0 || !stale.some(covers));
  if (words.length === 0 && !isStruckOut && !isTold) {
    for (const each of [passage, ...undescribed.filter(isAdded).flatMap((helper) => after.passageOf(helper) ?? [])])
      findings.undescribed.add(each);
    const message = `this changes \`${subject}\`, but not what the rulebook says of it`;
    findings.warn(passage.span, message, hintFor(passage, stale.filter(covers)));
  }

  // Whatever quotes a parameter that the rule used to go by was written for the old rule.
  const kept = routine.is === "rule" ? paramsIn(routine.body) : [];
  const dropped = takesOver ? paramsIn(old.flatMap(({ body }) => body)).filter((id) => !kept.includes(id)) : [];
  for (const id of dropped) findings.doubtedParams.add(id);
  const said = words.map((each) => after.description(each).text).filter(Boolean);
  const mentioning = descriptions.filter(
    (each) => covers(each) || (each.mentions.has(subject) && (takesOver || each.path)),
  );
  const users = narrowed(mentioning, routine, subject);
  for (const description of stale) {
    const isOnFace = description.path !== undefined || (covers(description) && !isStruckOut);
    if (users.includes(description) || paramsIn(description.quotes).some((id) => dropped.includes(id)))
      findings.overrule(description.owner, { layer, said, isOnFace, by: routine });
  }
}

/** Finds the words that a change to the rules overrules, and the changes that no words tell. */
export function reviewRules(comparison: EditionComparison): void {
  const { before, after } = comparison;
  const oldRules = new Set(before.reached.map(({ id }) => id));
  const old = new Set(before.passages.map(({ path, meaning }) => `${path} ${meaning}`));
  for (const routine of after.reached) {
    const passage = isWrapper(routine) ? undefined : after.passageOf(routine);
    if (!passage || old.has(`${passage.path} ${passage.meaning}`)) continue;
    if (isHook(passage) ? !onlyCounts(after, routine) : oldRules.has(routine.id))
      reviewRule(comparison, passage, routine);
  }
}

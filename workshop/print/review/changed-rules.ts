import type { Param } from "../../../dsl/model/game.ts";
import type { Routine } from "../../../dsl/model/program.ts";
import { type Node, nodesIn } from "../../../dsl/model/walk.ts";
import { diagnostic } from "../../../dsl/source/diagnostic.ts";
import { quotedList } from "../../../dsl/source/wording.ts";
import type { Layer } from "../../../dsl/variants/layers.ts";
import { isHook, type Passage } from "../../authoring/contents/passages.ts";
import { type Description, mentionsWords, rulesReachedBy } from "../text/descriptions.ts";
import type { Edition } from "../text/edition.ts";
import { isWrapper } from "../text/routines.ts";
import type { EditionComparison } from "./comparison.ts";

const [MOST_NAMED, FEW_USES] = [3, 3];

function paramsIn(nodes: readonly Node[]): Param[] {
  return nodesIn(nodes).flatMap((node) => (node.is === "param" ? [node.param] : []));
}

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

/** One rule, hook, `allow` or `forbid` that the older version does not have as it stands. */
class ChangedRule {
  /** The rule or definition that it changes. */
  private readonly subject: string;
  private readonly layer: Layer;
  /** It puts something else in that one's place, rather than adding to it. */
  private readonly takesOver: boolean;

  constructor(
    private readonly comparison: EditionComparison,
    private readonly passage: Passage,
    private readonly routine: Routine,
  ) {
    [this.subject = ""] = passage.name.split(".");
    this.layer = comparison.after.layerOf(passage.span);
    this.takesOver = !isHook(passage) || passage.is === "instead of" || routine.is === "definition";
  }

  private isAware(description: Description): boolean {
    return this.comparison.isAware(description, this.layer);
  }

  /** Whether a rule or definition comes with this change, rather than being there already. */
  private isAdded(routine: Routine): boolean {
    const { before, after } = this.comparison;
    const passage = after.passageOf(routine);
    return passage !== undefined && !isHook(passage) && !before.reached.some(({ id }) => id === routine.id);
  }

  /** Its own new description, or else those of the new rules that it hands over to. */
  private ownWords(): Routine[] {
    const { descriptions, after } = this.comparison;
    const isNew = (routine: Routine): boolean =>
      descriptions.some((description) => description.owner.span === routine.span && this.isAware(description));
    if (isNew(this.routine)) return [this.routine];
    return rulesReachedBy(after, this.routine.body).described.filter(
      (routine) => this.isAdded(routine) && isNew(routine),
    );
  }

  /** The parameters that the rule used to go by. Whatever quotes one was written for the old rule. */
  private oldParams(): Set<string> {
    const old = this.takesOver ? this.comparison.before.reached.filter(({ id }) => id === this.subject) : [];
    const kept = new Set(this.routine.is === "rule" ? paramsIn(this.routine.body).map(({ id }) => id) : []);
    return new Set(
      paramsIn(old.flatMap(({ body }) => body))
        .map(({ id }) => id)
        .filter((id) => !kept.has(id)),
    );
  }

  /** The description of a removed rule goes with it, and is shown struck out. */
  private get isStruckOut(): boolean {
    const { comparison, passage, subject } = this;
    return passage.isRemoved && comparison.before.reached.some(({ id, description }) => id === subject && description);
  }

  private isTold(covering: Description[]): boolean {
    const { comparison } = this;
    const aware = covering.filter((description) => this.isAware(description));
    return aware.some((description) => comparison.older(description).length > 0 || aware.length === covering.length);
  }

  private reportUndescribed(stale: Description[]): void {
    const { passage, subject } = this;
    const names = stale.slice(0, MOST_NAMED).map(({ id }) => id);
    const reword = names.length > 0 ? `reword ${quotedList(names, "and")} under \`texts\`` : undefined;
    const describe =
      passage.is === "allow" || passage.is === "forbid"
        ? "end the line with a colon, and say what it does in quotes under it"
        : "say what it now does, in quotes on its first line";
    const hint = passage.isRemoved
      ? (reword ?? 'say what is gone under `texts`, as in `texts: { play: "…" }`')
      : describe + (reword ? `; and unless the old words still hold, ${reword}` : "");
    const message = `this changes \`${subject}\`, but not what the rulebook says of it`;
    const { after } = this.comparison;
    const helpers = rulesReachedBy(after, this.routine.body).silent.filter((routine) => this.isAdded(routine));
    for (const each of [passage, ...helpers.flatMap((routine) => after.passageOf(routine) ?? [])])
      after.findings.undescribed.add(each);
    after.findings.warn(diagnostic("warning", passage.span, message, hint));
  }

  /** A definition that is used all over is one of the game's terms. Only the words that use the term tell what it means. */
  private narrowed(users: Description[]): Description[] {
    if (this.routine.is !== "definition" || users.length <= FEW_USES) return users;
    const terms = this.subject.split("_").filter((word) => word.length > 3);
    const speaking = users.filter((description) =>
      terms.some((term) => mentionsWords(description, term.replace(/s$/, ""))),
    );
    const isOwn = ({ owner }: Description): boolean =>
      owner === this.routine || ("body" in owner && owner.id === this.subject);
    return speaking.length > 0
      ? users.filter((description) => speaking.includes(description) || isOwn(description))
      : users;
  }

  review(): void {
    const { comparison, subject, takesOver, layer, routine, isStruckOut } = this;
    const { descriptions, after } = comparison;
    const words = this.ownWords();
    const covering = descriptions.filter(({ covers, owner }) => covers.has(subject) || owner === routine);
    const stale = covering.filter((description) => !this.isAware(description));
    if (words.length === 0 && !isStruckOut && !this.isTold(covering)) this.reportUndescribed(stale);

    const said = words.map((each) => after.description(each).text).filter(Boolean);
    const params = this.oldParams();
    for (const id of params) after.findings.doubtedParams.add(id);
    const users = this.narrowed(
      descriptions.filter(
        (description) =>
          covering.includes(description) || (description.mentions.has(subject) && (takesOver || description.path)),
      ),
    );
    for (const description of descriptions) {
      const isAbout = description.path !== undefined;
      const isStale = users.includes(description) || paramsIn(description.quotes).some(({ id }) => params.has(id));
      const isOnFace = isAbout || (covering.includes(description) && !isStruckOut);
      if (isStale && !this.isAware(description))
        after.findings.overrule(description.owner, { layer, said, isOnFace, by: routine });
    }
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
      new ChangedRule(comparison, passage, routine).review();
  }
}

import { entriesOf, field, idFromName, type Written, wordOf, wordsOf } from "../../../dsl/data.ts";
import { inLanguage, type Kind, type Member, madeRows, valuesAt } from "../../../dsl/model.ts";
import { counted, inWords, spaced } from "../../../dsl/source.ts";
import { isName, isReserved } from "../../../dsl/syntax.ts";
import { at, type Destination, destinationsOf, type Spot } from "./destination.ts";
import { mentionsOf, scenariosAbout, withoutScenarios } from "./mentions.ts";
import type { NewRow } from "./new-rows.ts";
import { type FileChange, problemsAt, type Revisable, type Revised, Reviser, type Revision } from "./revision.ts";
import { sectionOf } from "./wording-cells.ts";
import { wordingAndLayout, writtenCell, writtenEntries } from "./written-entries.ts";

/** Keys of a table that are no rows. */
const NOT_IDS = ["add", "remove", "replace", "defaults", "given", "one_per", "from"];

/** Adds, copies, removes and restores the rows of one kind of card or table. */
export class RowReviser {
  private readonly reviser: Reviser;
  private readonly names: string[];
  private readonly destination: Destination;
  private readonly table: Spot;

  constructor(
    private readonly given: Revisable,
    private readonly kind: Kind,
  ) {
    this.reviser = new Reviser(given);
    this.names = [sectionOf(kind), kind.id];
    this.destination = destinationsOf(given)(this.names);
    this.table = this.destination.spotOf(this.names);
  }

  /** A copy has every cell of its original, and stands after it where a variant can say so. */
  add(name: string, original?: Member): Revised {
    const id = this.freeId(name, this.takenIds());
    const after = original && !this.table.isDeclaredHere && { after: original.id };
    const value = { name, ...(original && this.cellsOf(original)), ...after };
    const changes = [this.adding(id, value)];
    const outcome = this.reviser.outcome({ changes }, `${name} was added.`, `${name} cannot be added.`);
    return { ...outcome, made: id };
  }

  /** New rows, and the `others` that come with them, as one revision. */
  paste(rows: readonly NewRow[], others: readonly FileChange[]): Revised {
    const taken = this.takenIds();
    const changes = rows.map(({ name, cells }) => {
      const id = this.freeId(name, taken);
      taken.add(id);
      return this.adding(id, { name, ...cells });
    });
    const added = counted(rows.length, this.kind.is === "cards" ? "card" : "row");
    const also = others.length > 0 ? `, and changed ${counted(others.length, "cell")}` : "";
    const revision = { changes: [...others, ...changes] };
    return this.reviser.outcome(revision, `The paste added ${added}${also}.`, "Nothing was pasted.");
  }

  /** A card that the rules cannot do without stays, with no copies. */
  remove(member: Member): Revised {
    const name = inLanguage(member.name, "en") ?? member.id;
    const ways = this.reviser.all();
    // A variant skips the scenarios about what it removes. In the game itself they have to go with it.
    const scenarios = this.destination.isGame ? scenariosAbout(ways, this.given.sources.files, member) : [];
    const texts = withoutScenarios(this.given.sources.files, scenarios);
    const changes = this.removal(member);
    changes.push(...this.leftOver(member, { texts, changes }));
    const ids = [...new Set(scenarios.map(({ id }) => spaced(id)))];
    const also = ids.length > 0 ? `, and so was the test that needs it: ${inWords(ids, "and")}` : "";
    const outcome = this.reviser.outcome({ texts, changes }, `${name} was removed${also}.`, "");
    if (outcome.revision) return outcome;

    const patches = ways
      .flatMap((loaded) => writtenEntries(loaded, [...this.names, member.id]))
      .filter(({ file, key }) => key.span.start !== member.span.start || file !== member.span.file.path)
      .filter(({ key }) => this.destination.isGame || this.destination.overrider(key.span) !== undefined);
    const places = [...ways.flatMap((loaded) => mentionsOf(loaded, member)), ...patches.map(({ key }) => key.span)];
    const problems = problemsAt(places, `\`${member.id}\` is mentioned here`);
    if (this.kind.is !== "cards") return { heading: `The rules need ${name}, so it stays.`, problems };
    const { file, path } = this.destination.spotOf([...this.names, member.id]);
    const why = this.isMade(member) ? "There is a card for each combination" : `The rules mention ${name}`;
    const emptied = this.reviser.outcome(
      { changes: [{ file, path: [...path, "count"], value: 0 }] },
      `${why}, so it stays in the list, with no copies.`,
      `The rules need ${name}, so it stays.`,
    );
    return emptied.revision ? { ...emptied, problems } : emptied;
  }

  restore(id: string, name: string): Revised {
    const changes = [this.removing(this.removedIds().filter((each) => each !== id))];
    return this.reviser.outcome({ changes }, `${name} is back.`, `${name} cannot be put back.`);
  }

  private isMade({ value }: Member): boolean {
    return value <= madeRows(this.kind);
  }

  private adding(id: string, value: Written): FileChange {
    const { file, path, isDeclaredHere } = this.table;
    return { file, path: [...path, ...(isDeclaredHere ? [] : ["add"]), id], value };
  }

  /** Every word that means something in the game, since a rule that uses one must go on meaning what it did. */
  private takenIds(): Set<string> {
    const ways = this.reviser.all();
    const symbols = ways.flatMap(({ index }) => [...index.symbols, ...index.mentions.map(({ symbol }) => symbol)]);
    return new Set([...symbols.map(({ id }) => id), ...this.removedIds(), ...NOT_IDS]);
  }

  private freeId(name: string, taken: ReadonlySet<string>): string {
    const words = idFromName(name);
    const stem = [words, `${this.kind.id}_${words}`].find((each) => isName(each) && !isReserved(each)) ?? this.kind.id;
    let id = stem;
    for (let number = 2; taken.has(id); number++) id = `${stem}_${number}`;
    return id;
  }

  private cellsOf(member: Member): Record<string, Written> {
    const { axes } = this.kind;
    const made = (this.isMade(member) ? valuesAt(axes, member.value - 1) : []).flatMap((value, index) => {
      const axis = axes[index];
      const word = axis?.type.is === "item" ? axis.type.kind.members[value - 1]?.id : undefined;
      return axis ? [[axis.id, word ?? value] as const] : [];
    });
    const own = entriesOf(at(this.given.loaded.data, [...this.names, member.id]))
      .filter(({ key, value }) => key.text !== "name" && value.is !== "blank")
      .map(({ key, value }) => [key.text, writtenCell(this.given.loaded, this.kind, key.text, value)] as const);
    return Object.fromEntries([...made, ...own]);
  }

  private removedIds(): string[] {
    return wordsOf(field(this.table.own, "remove")).map(({ text }) => text);
  }

  private removing(ids: string[]): FileChange {
    const { file, path } = this.table;
    return { file, path: [...path, "remove"], value: ids.length > 0 ? ids : undefined };
  }

  /** Rows that were placed by this one keep their places by a row that stays. */
  private followersOf({ id, value }: Member): FileChange[] {
    const { file, path, own } = this.table;
    const added = field(own, "add");
    const isOld = (member: Member): boolean => field(added, member.id) === undefined;
    const after = this.kind.members.slice(0, value - 1).findLast(isOld)?.id;
    const before = after === undefined ? this.kind.members.slice(value).find(isOld)?.id : undefined;
    return entriesOf(added)
      .filter((row) => ["before", "after"].some((side) => wordOf(field(row.value, side))?.text === id))
      .flatMap(({ key }) =>
        Object.entries({ before, after }).map(([side, anchor]) => ({
          file,
          path: [...path, "add", key.text, side],
          keeps: path.length + 2,
          value: anchor,
        })),
      );
  }

  private removal(member: Member): FileChange[] {
    const { table, destination, names } = this;
    const { file, path } = destination.spotOf([...names, member.id]);
    const own = { file, path, keeps: table.isDeclaredHere ? table.path.length : 0 };
    const followers = this.followersOf(member);
    const isBeneath = !table.isDeclaredHere && field(at(destination.beneath, names), member.id) !== undefined;
    // No file lists a row that `one_per` makes, or one of a later variant, so only saying `remove` shows that it stays.
    const isElsewhere = this.isMade(member) || destination.overrider(member.span) !== undefined;
    const listed = isBeneath || isElsewhere ? [this.removing([...this.removedIds(), member.id])] : [];
    return [own, ...followers, ...listed];
  }

  /** Taken out of the game itself, a row takes its colour, its picture and its translations with it. */
  private leftOver({ id }: Member, revision: Revision): FileChange[] {
    if (!this.destination.isGame) return [];
    const keys = [id, `${this.kind.id}.${id}`, `${this.kind.id}.${id}.about`];
    return this.reviser.trials(revision).flatMap(({ loaded, diagnostics }) =>
      wordingAndLayout(loaded)
        .filter(({ key, file }) => keys.includes(key.text) && diagnostics.some((each) => each.file === file))
        .map(({ file, path }) => ({ file, path })),
    );
  }
}

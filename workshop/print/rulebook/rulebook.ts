import { groups, sum } from "d3-array";
import { callsIn, type Described, type Kind, madeRows, type Routine, reachedFrom } from "../../../dsl/model.ts";
import { capitalised, textOf } from "../../../dsl/source.ts";
import type { Passage } from "../../authoring/contents/passages.ts";
import type { FaceLine } from "../../table/scene/model.ts";
import type { KitItem } from "../kit/items.ts";
import type { PaperFaces } from "../kit/paper-faces.ts";
import { lineInWords, type Row, type RulebookBlock, withoutRepeats } from "../text/blocks.ts";
import type { Edition } from "../text/edition.ts";
import { rowsFollowedBy } from "../text/followed-rows.ts";
import { type OutlineEntry, outlineOf } from "../text/outline.ts";
import { cellOf, isColumnOf, isWrapper, withHooks } from "../text/routines.ts";

const MOST_NAMED = 6;

function fact(column: string, heading: string, text: string): FaceLine {
  return { column, heading: { text: heading }, values: [{ text }] };
}

function piecesIn(item: KitItem): number {
  return item.copies * (item.shape === "board" && item.board.is === "tiles" ? item.board.places.length : 1);
}

class Rulebook {
  private readonly printed = new Set<Routine>();
  private readonly shown = new Set<Passage>();

  constructor(
    private readonly edition: Edition,
    private readonly faces: PaperFaces,
  ) {}

  components(kit: readonly KitItem[]): RulebookBlock[] {
    const { game, words } = this.edition;
    const rows = groups(kit, ({ group }) => group).map(([group, items]): Row => {
      const first = items[0]!;
      const count = sum(items, piecesIn);
      const key = `components.${first.key.split(".", first.shape === "board" ? 3 : 2).join(".")}`;
      const text = count === 1 && first.shape === "card" ? (first.front.tag ?? first.name) : group;
      return { key, labels: [{ text }], lines: [fact("count", words.copies, String(count))], texts: [] };
    });
    const homes = game.zones.filter(({ start, per }) => start && per.length === 0);
    const decks = homes
      .filter((zone) => homes.some((other) => other !== zone && other.holds === zone.holds))
      .flatMap((zone): RulebookBlock[] => {
        const cards = new Set(this.edition.components().zones.get(zone)?.flat());
        const text = `${this.edition.name(zone)}: ${[...cards].map((card) => this.edition.name(card)).join(", ")}.`;
        return cards.size > 0 ? [{ is: "paragraph", key: `zones.${zone.id}`, text }] : [];
      });
    return rows.length > 0 ? [{ is: "table", rows }, ...decks] : [];
  }

  private text(routine: Routine): string {
    const text = isWrapper(routine) || this.printed.has(routine) ? "" : this.edition.description(routine).text;
    this.printed.add(routine);
    return text;
  }

  /** The description of a rule that cards set off makes sense only after their names. */
  private cardsThatRun(routine: Routine, caller: Routine | undefined): string | undefined {
    const kind = caller && this.edition.game.kinds.find((each) => isColumnOf(each, caller));
    const cards = kind?.members.filter(
      (member) => caller && callsIn(cellOf(caller, member)).some(({ id }) => id === routine.id),
    );
    return cards && cards.length <= MOST_NAMED ? cards.map((card) => this.edition.name(card)).join(", ") : undefined;
  }

  /** Those of these changes that are still to be shown. */
  undescribed(passages: Iterable<Passage>): RulebookBlock[] {
    const { edition, shown } = this;
    const waiting = [...passages].filter((passage) => edition.findings.undescribed.has(passage) && !shown.has(passage));
    for (const passage of waiting) shown.add(passage);
    return waiting.map(({ span, text }) => ({
      is: "undescribed",
      lead: capitalised(edition.nameOf(edition.layerOf(span))),
      text,
    }));
  }

  private table(kind: Kind, routine: Routine): RulebookBlock {
    const { edition, faces } = this;
    const rows = rowsFollowedBy(edition, kind, routine).map(({ member, subjects, text }) => ({
      key: `tables.${member.kind.id}.${member.id}`,
      labels: subjects.map((subject) => faces.label(subject)),
      lines: [],
      texts: [text],
      caveats: this.edition.caveats(member),
    }));
    const isCards = rows.some(({ labels }) => labels.length > 0);
    return { is: "table", heads: [isCards ? edition.words.card : "", edition.words.effect], rows };
  }

  /** A rule's words. With `isBare`, the game describes none of its own rules, and they are given as written. */
  private rule(routine: Routine, caller: Routine | undefined, isBare: boolean): RulebookBlock[] {
    const [key, passage] = [`rules.${routine.id}`, this.edition.passageOf(routine)];
    if (isBare && passage && !routine.description && !this.shown.has(passage)) {
      this.shown.add(passage);
      return [{ is: "code", key, text: passage.text }];
    }
    const from = this.edition.nameOf(this.edition.layerOf(routine.span));
    const [text, lead] = [this.text(routine), this.cardsThatRun(routine, caller)];
    return [
      ...(text ? [{ is: "paragraph" as const, key, lead, from, text, caveats: this.edition.caveats(routine) }] : []),
      ...this.undescribed(passage ? [passage] : []),
    ];
  }

  steps(outline: readonly OutlineEntry[], chapter: string, isBare: boolean): RulebookBlock[] {
    const { edition } = this;
    const headingOf = (routine: Routine): string | undefined => edition.description(routine).heading;
    const heading = (text: string, above: Routine[]): RulebookBlock => ({
      is: "heading",
      level: above.some(headingOf) ? 4 : 3,
      text,
    });
    const blocks: RulebookBlock[] = [];
    /** The rule whose heading the page is under. */
    let under: Routine | undefined;
    /** The heading to go back to before any more is said. */
    let pending: { home?: Routine; block: RulebookBlock } | undefined;
    for (const entry of outline) {
      const { routine, above } = entry;
      const title = headingOf(routine);
      if (entry.is === "heading" && title) {
        blocks.push(heading(title, above));
        [under, pending] = [routine, undefined];
      } else if (entry.is === "return") {
        const path = [...above, routine];
        const home = path.findLast(headingOf);
        const text = edition.words.continued((home && headingOf(home)) ?? chapter);
        pending =
          home === under ? undefined : { home, block: heading(text, path.slice(0, home ? path.indexOf(home) : 0)) };
      } else if (entry.is !== "heading") {
        const more =
          entry.is === "table" ? [this.table(entry.kind, routine)] : this.rule(routine, above.at(-1), isBare);
        if (pending && more.length > 0) {
          blocks.push(pending.block);
          [under, pending] = [pending.home, undefined];
        }
        blocks.push(...more);
      }
    }
    return blocks;
  }

  /** A row with what the definitions behind its formulas say, unless it has been said, and what overrules that. */
  private row(section: string, thing: Described, text: string, behind: Routine[]): Row {
    const isPlain = ({ is, id }: Routine): boolean => is === "definition" && id !== "score";
    const fresh = withHooks(reachedFrom(behind.filter(isPlain), isPlain)).filter((each) => !this.printed.has(each));
    return {
      key: `${section}.${thing.id}`,
      labels: [{ text: this.edition.name(thing) }],
      lines: [],
      texts: [text, ...fresh.map((routine) => this.text(routine)).filter(Boolean)],
      caveats: [thing, ...fresh].flatMap((owner) => this.edition.caveats(owner)),
    };
  }

  ending(): RulebookBlock[] {
    const { edition } = this;
    const { words, speaker } = edition;
    const rows = edition.game.outcomes.flatMap((outcome): Row[] => {
      const formulas = edition.formulasOf(outcome);
      const [winners, condition] = formulas.toReversed();
      if (!winners || edition.isLeftOut(`outcome.${outcome.id}.about`)) return [];
      const about = edition.about(outcome);
      if (about) return [this.row("outcomes", outcome, about, [])];
      const isNobody = winners.is === "list" && winners.items.length === 0;
      const plainly = [
        ...(condition ? [words.when(edition.asWritten(outcome, textOf(condition.span)))] : []),
        words.winners(isNobody ? speaker.phrases.nobody : edition.asWritten(outcome, textOf(winners.span))),
      ];
      return [this.row("outcomes", outcome, `${plainly.join(". ")}.`, callsIn(formulas))];
    });
    return rows.length > 0 ? [{ is: "table", heads: ["", ""], rows }] : [];
  }

  scoring(): RulebookBlock[] {
    const { edition } = this;
    const rows = edition.game.scoring.flatMap((line) => {
      if (edition.isLeftOut(`scoring.${line.id}.about`)) return [];
      const text = edition.about(line) || edition.asWritten(line, textOf(line.routine.span));
      return this.row("scoring", line, text, [line.routine]);
    });
    return rows.length > 0 ? [{ is: "table", heads: ["", ""], rows }] : [];
  }

  reference(kind: Kind): RulebookBlock[] {
    const { edition, faces } = this;
    const { game, words } = edition;
    const isCards = kind.is === "cards";
    const members = kind.members.filter((member) => !isCards || edition.isInBox(member));
    const rows = members.map((member): Row => {
      const { lines, texts, ...label } = faces.face(member);
      const count = edition.varying((each) => edition.copies(member, each));
      const key = `${isCards ? "cards" : "tables"}.${kind.id}.${member.id}`;
      return { key, labels: [label], lines: isCards ? [fact("count", words.copies, count), ...lines] : lines, texts };
    });
    const noun = edition.noun(kind.id);
    const heading: RulebookBlock = { is: "heading", level: 3, text: isCards ? words.cardsOf(noun) : noun };
    const isAlike = (row: Row): boolean =>
      row.texts.length === 0 && JSON.stringify(row.lines) === JSON.stringify(rows[0]?.lines);
    if (!isCards && rows.every(({ lines, texts }) => lines.length + texts.length === 0)) return [];
    if (isCards && rows.length === madeRows(kind) && rows.every(isAlike)) {
      const sets = kind.axes.map(({ id, type }) => {
        const names = type.is === "item" ? type.kind.members.map(({ name }) => edition.speaker.localised(name)) : [];
        return edition.speaker.noun(game, id) + (names.length > 0 ? ` (${names.join(", ")})` : "");
      });
      const copies = rows[0]?.lines.map((line) => `${lineInWords(line)}.`);
      const text = [words.everyPair(edition.speaker.phrases.list(sets)), ...(copies ?? [])].join(" ");
      return [heading, { is: "paragraph", key: `cards.${kind.id}`, text: capitalised(text), rows }];
    }
    return rows.length > 0 ? [heading, { is: "table", heads: ["", words.notes], rows }] : [];
  }
}

/** The kinds that people handle: all cards, and the tables that something is kept on or printed from. */
export function kindsOnPaper({ game, followed }: Edition): Kind[] {
  const handled = new Set([
    ...[...game.variables, ...game.zones].flatMap(({ per }) =>
      per.map((domain) => domain.is === "kind" && domain.kind),
    ),
    ...game.kit.map(({ each }) => each?.local.type.is === "item" && each.local.type.kind),
    ...game.choices.map(({ type }) => type.is === "item" && type.kind),
    ...game.hints.faces.keys(),
  ]);
  for (const kind of followed.values()) handled.delete(kind);
  const tables = game.kinds.filter((kind) => kind.is === "table" && handled.has(kind));
  return [...game.kinds.filter(({ is }) => is === "cards"), ...tables];
}

/** The rules in the order of play. */
export function rulebookOf(edition: Edition, faces: PaperFaces, kit: readonly KitItem[]): RulebookBlock[] {
  const { words, game, reached, findings } = edition;
  const book = new Rulebook(edition, faces);
  const { setup, play } = outlineOf(game);
  // A variant that describes its own hooks leaves the game's rules as bare as they were.
  const isBare = !reached.some(({ description, span }) => description && edition.layerOf(span).is === "game");
  const chapters: [string, RulebookBlock[]][] = [
    [words.components, book.components(kit)],
    [words.setUp, book.steps(setup, words.setUp, isBare)],
    [words.playing, book.steps(play, words.playing, isBare)],
    [words.ending, book.ending()],
    [words.scoring, book.scoring()],
    [words.undescribed, book.undescribed(findings.undescribed)],
    [words.reference, kindsOnPaper(edition).flatMap((kind) => book.reference(kind))],
  ];
  return withoutRepeats(
    chapters.flatMap(([text, blocks]): RulebookBlock[] =>
      blocks.length > 0 ? [{ is: "heading", level: 2, text }, ...blocks] : [],
    ),
  );
}

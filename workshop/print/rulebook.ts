import { type Kind, madeRows } from "../../dsl/game.ts";
import type { Routine } from "../../dsl/program.ts";
import { textOf } from "../../dsl/source.ts";
import { capitalised } from "../../dsl/wording.ts";
import { nodesIn } from "../contents/nodes.ts";
import type { FaceLine, Label } from "../scene/model.ts";
import type { Edition } from "./edition.ts";
import { rowsFollowedBy } from "./followed-rows.ts";
import type { Item } from "./kit.ts";
import { followedKind, outlineOf, type Stop } from "./outline.ts";
import type { PaperFaces } from "./paper-faces.ts";
import { callsIn, cellOf, isColumnOf, isWrapper, reachedFrom } from "./reach.ts";

/** `key` names the same row or paragraph in every version of a game. */
export interface Row {
  key: string;
  labels: Label[];
  lines: FaceLine[];
  texts: string[];
}

export type Block =
  | { is: "heading"; level: 2 | 3 | 4; text: string }
  | { is: "paragraph" | "code"; key: string; lead?: string; text: string; isGone?: boolean }
  /** A table with no `heads` is a plain list of things. */
  | { is: "table"; heads?: [first: string, last: string]; rows: Row[] };

const MOST_NAMED = 6;

function fact(column: string, heading: string, text: string): FaceLine {
  return { column, heading: { text: heading }, values: [{ text }] };
}

export function lineInWords({ heading, values }: FaceLine): string {
  return values.length > 0 ? `${heading.text}: ${values.map(({ text }) => text).join(", ")}` : heading.text;
}

class Rulebook {
  private readonly told = new Set<Routine>();

  constructor(
    private readonly edition: Edition,
    private readonly faces: PaperFaces,
  ) {}

  components(kit: readonly Item[]): Block[] {
    const { game, words } = this.edition;
    const rows = [...new Set(kit.map(({ group }) => group))].map((group): Row => {
      const items = kit.filter((item) => item.group === group);
      const [first] = items;
      const count = items.reduce(
        (sum, item) =>
          sum + item.copies * (item.shape === "board" && item.board.is === "tiles" ? item.board.places.length : 1),
        0,
      );
      const key = `components.${first?.key
        .split(".")
        .slice(0, first.shape === "board" ? 3 : 2)
        .join(".")}`;
      const text = count === 1 && first?.shape === "card" ? (first.front.tag ?? first.name) : group;
      return { key, labels: [{ text }], lines: [fact("count", words.copies, String(count))], texts: [] };
    });
    const homes = game.zones.filter(({ start, per }) => start && per.length === 0);
    const decks = homes
      .filter((zone) => homes.some((other) => other !== zone && other.holds === zone.holds))
      .flatMap((zone): Block[] => {
        const cards = new Set(this.edition.components().zones.get(zone)?.flat());
        const text = `${this.edition.name(zone)}: ${[...cards].map((card) => this.edition.name(card)).join(", ")}.`;
        return cards.size > 0 ? [{ is: "paragraph", key: `zones.${zone.id}`, text }] : [];
      });
    return rows.length > 0 ? [{ is: "table", rows }, ...decks] : [];
  }

  private text(routine: Routine): string {
    const text = isWrapper(routine) || this.told.has(routine) ? "" : this.edition.description(routine).text;
    this.told.add(routine);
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

  steps(stops: readonly Stop[]): Block[] {
    const { edition, faces } = this;
    const headingOf = (routine: Routine): string | undefined => edition.description(routine).heading;
    return stops.flatMap((stop): Block[] => {
      if (stop.is === "table") {
        const rows = rowsFollowedBy(edition, stop.kind, stop.routine).map(({ member, subjects, text }) => ({
          key: `tables.${member.kind.id}.${member.id}`,
          labels: subjects.map((subject) => faces.label(subject)),
          lines: [],
          texts: [text],
        }));
        const isCards = rows.some(({ labels }) => labels.length > 0);
        return [{ is: "table", heads: [isCards ? edition.words.card : "", edition.words.effect], rows }];
      }
      const { routine, above } = stop;
      const text = stop.is === "heading" ? headingOf(routine) : this.text(routine);
      if (!text) return [];
      if (stop.is === "heading") return [{ is: "heading", level: above.some(headingOf) ? 4 : 3, text }];
      return [{ is: "paragraph", key: `rules.${routine.id}`, lead: this.cardsThatRun(routine, above.at(-1)), text }];
    });
  }

  /** What the definitions behind a formula say, unless it has been said. */
  private explained(routines: readonly Routine[]): string[] {
    const isPlain = ({ is, id }: Routine): boolean => is === "definition" && id !== "score";
    return reachedFrom(routines.filter(isPlain), isPlain)
      .map((routine) => this.text(routine))
      .filter(Boolean);
  }

  ending(): Block[] {
    const { edition } = this;
    const nodes = edition.reached.flatMap(({ body }) => nodesIn(body));
    const tests = edition.reached.find(({ id, isGlue }) => isGlue && id === "outcomes")?.body ?? [];
    const rows = edition.game.outcomes.flatMap((outcome): Row[] => {
      const end = nodes.find((node) => node.is === "end" && node.outcome === outcome);
      if (end?.is !== "end") return [];
      const test = tests.find(
        (step) => step.is === "if" && step.body.some((each) => each.is === "end" && each.outcome === outcome),
      );
      const condition = test?.is === "if" ? [test.condition] : [];
      const about = edition.about(outcome);
      const winners =
        end.winners.is === "list" && end.winners.items.length === 0
          ? edition.speaker.phrases.nobody
          : textOf(end.winners.span);
      const plainly = [
        ...condition.map(({ span }) => edition.words.when(textOf(span))),
        edition.words.winners(winners),
      ];
      const texts = about
        ? [about]
        : [`${plainly.join(". ")}.`, ...this.explained(callsIn([...condition, end.winners]))];
      return [{ key: `outcomes.${outcome.id}`, labels: [{ text: edition.name(outcome) }], lines: [], texts }];
    });
    return rows.length > 0 ? [{ is: "table", heads: ["", ""], rows }] : [];
  }

  scoring(): Block[] {
    const { edition } = this;
    const rows = edition.game.scoring.map((line) => ({
      key: `scoring.${line.id}`,
      labels: [{ text: edition.name(line) }],
      lines: [],
      texts: [edition.about(line) || textOf(line.routine.span), ...this.explained([line.routine])],
    }));
    return rows.length > 0 ? [{ is: "table", heads: ["", ""], rows }] : [];
  }

  reference(kind: Kind): Block[] {
    const { edition, faces } = this;
    const { game, words, tables } = edition;
    const isCards = kind.is === "cards";
    const members = kind.members.filter(
      (member) => !isCards || tables.some((each) => edition.copies(member, each) > 0),
    );
    const rows = members.map((member): Row => {
      const { lines, texts, ...label } = faces.face(member);
      const copies = isCards
        ? [
            fact(
              "count",
              words.copies,
              edition.varying((each) => edition.copies(member, each)),
            ),
          ]
        : [];
      return {
        key: `${isCards ? "cards" : "tables"}.${kind.id}.${member.id}`,
        labels: [label],
        lines: [...copies, ...lines],
        texts,
      };
    });
    const heading: Block = {
      is: "heading",
      level: 3,
      text: isCards ? words.cardsOf(edition.noun(kind.id)) : edition.noun(kind.id),
    };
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
      return [heading, { is: "paragraph", key: `cards.${kind.id}`, text: capitalised(text) }];
    }
    return rows.length > 0 ? [heading, { is: "table", heads: ["", words.notes], rows }] : [];
  }
}

/** The kinds that people handle: all cards, and the tables that something is kept on or printed from. */
export function kindsOnPaper({ game, reached }: Edition): Kind[] {
  const followed = new Set(reached.map((routine) => followedKind(game, routine)));
  const handled = new Set([
    ...[...game.variables, ...game.zones].flatMap(({ per }) =>
      per.map((domain) => domain.is === "kind" && domain.kind),
    ),
    ...game.kit.map(({ each }) => each?.local.type.is === "item" && each.local.type.kind),
    ...game.choices.map(({ type }) => type.is === "item" && type.kind),
    ...game.hints.faces.keys(),
  ]);
  return game.kinds
    .filter((kind) => kind.is === "cards" || (kind.is === "table" && handled.has(kind) && !followed.has(kind)))
    .sort((a, b) => Number(b.is === "cards") - Number(a.is === "cards"));
}

/** The rules in the order of play. `written` gives a rule's own text, for a game that describes none of them. */
export function rulebookOf(
  edition: Edition,
  faces: PaperFaces,
  kit: readonly Item[],
  written: (id: string) => string | undefined,
): Block[] {
  const { words, game, reached } = edition;
  const book = new Rulebook(edition, faces);
  const { setup, play } = outlineOf(game);
  const isDescribed = reached.some(({ description }) => description);
  const steps = (stops: Stop[]): Block[] =>
    isDescribed
      ? book.steps(stops)
      : [...new Set(stops.map(({ routine }) => routine.id))].flatMap((id): Block[] => {
          const text = written(id);
          return text ? [{ is: "code", key: `rules.${id}`, text }] : [];
        });
  const chapters: [string, Block[]][] = [
    [words.components, book.components(kit)],
    [words.setUp, steps(setup)],
    [words.playing, steps(play)],
    [words.ending, book.ending()],
    [words.scoring, book.scoring()],
    [words.reference, kindsOnPaper(edition).flatMap((kind) => book.reference(kind))],
  ];
  return chapters.flatMap(([text, blocks]): Block[] =>
    blocks.length > 0 ? [{ is: "heading", level: 2, text }, ...blocks] : [],
  );
}

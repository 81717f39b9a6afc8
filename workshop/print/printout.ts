import { localised } from "../../dsl/check/texts.ts";
import { type Diagnostic, diagnostic, RulesError, UsageError } from "../../dsl/diagnostic.ts";
import { fileName, type Sources } from "../../dsl/files.ts";
import { type Attempt, attempt, load } from "../../dsl/load.ts";
import { textOf } from "../../dsl/source.ts";
import { counted, quotedList } from "../../dsl/wording.ts";
import { field } from "../../dsl/yaml/data.ts";
import { Game } from "../../interpreter/game.ts";
import { changesBetween } from "../changes/changes.ts";
import { passagesOf } from "../contents/passages.ts";
import { versionStamp } from "../version-stamp.ts";
import { differencesBetween } from "./differences.ts";
import { Edition } from "./edition.ts";
import { type Card, type Item, kitChange, kitOf } from "./kit.ts";
import { boardSheets } from "./pages/board-sheets.ts";
import { cardSheets } from "./pages/card-sheets.ts";
import { type Deck, decksOf } from "./pages/deck-sheets.ts";
import { fitOf } from "./pages/fitting.ts";
import type { Imprint, Paper } from "./pages/paper.ts";
import { type Cover, rulebookPage } from "./pages/rulebook-page.ts";
import { type Tonight, tonightPage } from "./pages/tonight-page.ts";
import { PaperFaces } from "./paper-faces.ts";
import { nodesIn } from "./reach.ts";
import { type Block, rulebookOf } from "./rulebook.ts";
import { undescribedChanges } from "./undescribed.ts";
import { untranslated } from "./untranslated.ts";

export interface PrintOptions {
  language?: string;
  /** Without it, the kit serves any number that the game allows. */
  players?: number;
  paper?: Paper;
  /** What to compare with. By default the game without its variants, if it has any. */
  base?: Sources;
  /** Leaves out the cards, boards and tokens that the base has too. */
  onlyChanged?: boolean;
}

export interface Count {
  key: string;
  name: string;
  copies: number;
}

/** All that is printed for a game, as plain data. */
export interface Printout {
  game: string;
  stamp: string;
  documents: { id: "rulebook" | "tonight" | "cards" | "boards"; title: string; html: string }[];
  decks: Deck[];
  printed: (Count & { shape: Item["shape"] })[];
  takeOut: Count[];
  warnings: Diagnostic[];
}

interface Version {
  loaded: Attempt;
  edition: Edition;
  kit: Item[];
  book: Block[];
}

function versionOf(sources: Sources, language: string, playersFor: (game: Game) => number[]): Version {
  const loaded = attempt(sources);
  if (!loaded.game) throw new RulesError(load(sources).diagnostics);
  const edition = new Edition(
    loaded.game,
    language,
    playersFor(new Game(loaded.game, { game: sources.game, variants: [], set: [] })),
  );
  const faces = new PaperFaces(edition);
  const kit = kitOf(edition, faces);
  const passages = passagesOf(loaded.rules);
  const written = (id: string): string =>
    passages.flatMap(({ path, text }) => (path === `rules.${id}` ? text : [])).join("\n\n");
  return { loaded, edition, kit, book: rulebookOf(edition, faces, kit, written) };
}

function coverOf({ loaded, edition }: Version): Cover {
  const { game, speaker, words, tables } = edition;
  const by = speaker.localised(localised(field(loaded.data, "by")));
  const variants = loaded.layers.slice(1).map(({ is, start, documents: [main] }) => ({
    name: is === "set" ? start.file.text : speaker.localised(localised(field(main, "name"), fileName(start.file.path))),
    about: is === "set" ? "" : speaker.localised(localised(field(main, "about"))),
  }));
  const players = words.players(tables[0]?.players ?? 0, edition.constants.players);
  return { about: edition.about(game), facts: [...(by ? [words.by(by)] : []), players], variants };
}

/** The parameters that differ and that a rule reads, but that no printed text quotes. */
function unquotedParams(before: Version, after: Version): string[] {
  const { game, reached } = after.edition;
  const texts = [
    ...reached.map(({ description }) => description),
    ...[...game.outcomes, ...game.scoring].map(({ liveAbout }) => liveAbout),
  ];
  const quoted = new Set(
    nodesIn(texts.flatMap((text) => text?.args ?? [])).map((node) => node.is === "param" && `params.${node.param.id}`),
  );
  return changesBetween(before.loaded, after.loaded).flatMap(({ path, words }) =>
    path.startsWith("params.") && !quoted.has(path) ? words : [],
  );
}

function overfull(cards: readonly Card[]): Diagnostic[] {
  return cards
    .filter(({ front, back }) => !fitOf(front).isWhole || (back.is === "face" && !fitOf(back.face).isWhole))
    .map(({ name, span }) =>
      diagnostic(
        "warning",
        span,
        `the text of \`${name}\` does not fit on its card`,
        "shorten its `about`; the rulebook has it whole",
      ),
    );
}

/** A face is printed once, for the most players, so one that differs for fewer would mislead. */
function unsteady({ edition, kit }: Version): Diagnostic[] {
  const { game, tables, constants } = edition;
  const printed = new Set(kit.map(({ key }) => key));
  return game.columns.flatMap((column) => {
    const member = column.kind.members.find(
      ({ id, value }) =>
        column.id !== "count" &&
        printed.has(`cards.${column.kind.id}.${id}`) &&
        tables.some((each) => String(each.cell(column, value)) !== String(constants.cell(column, value))),
    );
    const span = member && column.cells[member.value - 1]?.span;
    const message =
      span && `\`${textOf(span)}\` depends on the number of players, and is printed as for ${constants.players}`;
    return span && message ? [diagnostic("warning", span, message, "print for one number of players")] : [];
  });
}

function missingWords({ edition, loaded }: Version): Diagnostic[] {
  const missing = edition.language === "en" ? [] : untranslated(edition, loaded.layers);
  const message = `${counted(missing.length, "text")} ${missing.length === 1 ? "is" : "are"} not in \`${edition.language}\`, and will be in English`;
  const hint = `translate ${quotedList(
    missing.map(({ id }) => id),
    "and",
  )}`;
  return missing[0] ? [diagnostic("warning", missing[0].span, message, hint)] : [];
}

function countOf({ key, name, copies }: Item): Count {
  return { key, name, copies };
}

/** Throws a RulesError if the rules or the base have errors, and a UsageError for options that the game cannot meet. */
export function printoutOf(sources: Sources, options: PrintOptions = {}): Printout {
  const { language = "en", paper = "a4", players, onlyChanged } = options;
  const current = versionOf(sources, language, (game) =>
    players === undefined ? game.playerCounts : [game.program(players).players],
  );
  const { loaded, edition } = current;
  const { game, words } = edition;
  const counts = edition.tables.map((each) => each.players);
  const plain = loaded.layers.length > 1 ? { files: sources.files, game: loaded.layers[0].start.file.path } : undefined;
  const baseSources = options.base ?? plain;
  if (onlyChanged && !baseSources)
    throw new UsageError("nothing differs from the plain game: name a variant, or a version to compare with");
  const base =
    baseSources &&
    versionOf(baseSources, language, ({ playerCounts }) => {
      const shared = counts.filter((count) => playerCounts.includes(count));
      return shared.length > 0 ? shared : playerCounts;
    });

  const undescribed = base ? undescribedChanges(base, current) : [];
  const tonight: Tonight | undefined = base && {
    differences: differencesBetween(base.book, current.book),
    written: [...unquotedParams(base, current), ...undescribed.map(({ text }) => text)],
    kit: kitChange(base.kit, current.kit),
  };
  const items = onlyChanged && tonight ? tonight.kit.toPrint : current.kit;
  const [cards, others] = [
    items.filter((item) => item.shape === "card"),
    items.filter((item) => item.shape !== "card"),
  ];
  const imprint: Imprint = {
    game: edition.speaker.localised(game.name),
    stamp: versionStamp(loaded),
    language,
    words,
    paper,
  };
  const cover = coverOf(current);
  const sheet = tonight && tonightPage(tonight, cover, imprint);
  const changed = new Set(tonight?.differences.flatMap(({ key, now }) => (now === undefined ? [] : key)));
  const documents: Printout["documents"] = [
    { id: "rulebook", title: words.rulebook, html: rulebookPage(current.book, cover, changed, imprint) },
  ];
  if (sheet) documents.push({ id: "tonight", title: words.tonight, html: sheet.html });
  if (cards.length > 0) documents.push({ id: "cards", title: words.cards, html: cardSheets(cards, imprint) });
  if (others.length > 0) documents.push({ id: "boards", title: words.boards, html: boardSheets(others, imprint) });

  const warnings = [
    ...loaded.diagnostics,
    ...undescribed.map(({ warning }) => warning),
    ...overfull(cards),
    ...unsteady(current),
    ...missingWords(current),
  ];
  if (sheet && !sheet.isOnePage)
    warnings.push(
      diagnostic(
        "warning",
        loaded.layers.at(-1)?.start ?? game.span,
        "what is different tonight takes more than one page",
        "play with fewer changes at a time",
      ),
    );
  return {
    game: imprint.game,
    stamp: imprint.stamp,
    documents,
    decks: decksOf(cards, imprint),
    printed: items.map((item) => ({ ...countOf(item), shape: item.shape })),
    takeOut: tonight?.kit.takeOut.map(countOf) ?? [],
    warnings,
  };
}

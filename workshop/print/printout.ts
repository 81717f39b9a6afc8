import { field, localised } from "../../dsl/data.ts";
import { analyse, load } from "../../dsl/load.ts";
import type { CardSize } from "../../dsl/model.ts";
import { type Diagnostic, diagnostic, RulesError, type Sources, UsageError } from "../../dsl/source.ts";
import { Game } from "../../interpreter/game.ts";
import { findArt } from "../art/find-art.ts";
import type { Change } from "../authoring/changes/change.ts";
import { changesBetween } from "../authoring/changes/changes.ts";
import { variantHeadingsOf } from "../authoring/contents/variants.ts";
import { versionStamp } from "../authoring/stamp/version-stamp.ts";
import { type CardImages, cardImagesOf } from "./images/card-images.ts";
import { type Deck, decksOf } from "./images/deck-sheets.ts";
import { resized } from "./kit/formats.ts";
import type { KitItem } from "./kit/items.ts";
import { type Box, kitChange, kitOf } from "./kit/kit.ts";
import { PaperFaces } from "./kit/paper-faces.ts";
import { boardSheets } from "./pages/board-sheets.ts";
import { typeset } from "./pages/card.ts";
import { cardSheets } from "./pages/card-sheets.ts";
import { Gallery } from "./pages/gallery.ts";
import type { PagePicture, PrintedPage } from "./pages/page-pictures.ts";
import type { PageContext, Paper } from "./pages/paper.ts";
import { type RulebookCover, rulebookPage } from "./pages/rulebook-page.ts";
import { type Tonight, tonightPage } from "./pages/tonight-page.ts";
import { reviewRules } from "./review/changed-rules.ts";
import { reviewValues } from "./review/changed-values.ts";
import { EditionComparison } from "./review/comparison.ts";
import { bareFormulas, missingWords, overfullFaces, varyingFaces } from "./review/warnings.ts";
import { wordingStamp } from "./review/wording-stamp.ts";
import { differencesBetween, withGoneParagraphs } from "./rulebook/differences.ts";
import { rulebookOf } from "./rulebook/rulebook.ts";
import type { RulebookBlock } from "./text/blocks.ts";
import { Edition } from "./text/edition.ts";
import { paramsIn } from "./text/routines.ts";

export interface PrintOptions {
  language?: string;
  /** Without it, the kit serves any number that the game allows. */
  players?: number;
  paper?: Paper;
  /** What to compare with. By default the game without its variants, if it has any. */
  base?: Sources;
  /** Leaves out the cards, boards and tokens that the base has too. */
  onlyChanged?: boolean;
  /** For every card, whatever the layout says. */
  size?: CardSize;
  /** In millimetres. */
  bleed?: number;
  frontsOnly?: boolean;
  /** Also lays out a page for the image of each card. */
  images?: boolean;
}

export type Count = Pick<KitItem, "key" | "name" | "copies">;

/** All that is printed for a game, as plain data. */
export interface Printout {
  game: string;
  /** As it is printed: `rulesStamp`, a hyphen, and a stamp of the wording. */
  stamp: string;
  /** The part that `host` shows and that playtests are counted by. */
  rulesStamp: string;
  documents: (PrintedPage & { id: "rulebook" | "tonight" | "cards" | "boards"; title: string })[];
  decks: Deck[];
  images?: CardImages;
  /** All that any of the pages show. */
  pictures: PagePicture[];
  /** What must go with the images of the cards. The pages carry their own. */
  credits: string[];
  printed: (Count & { shape: KitItem["shape"] })[];
  takeOut: Count[];
  /** The passages that are marked as overruled, by their names under `texts`. */
  overruled: string[];
  warnings: Diagnostic[];
}

interface Version {
  edition: Edition;
  kit: KitItem[];
  book: RulebookBlock[];
  overruled: string[];
}

function read(sources: Sources, language: string, playersFor: (game: Game) => number[]): Edition {
  const loaded = analyse(sources);
  if (!loaded.game) throw new RulesError(load(sources).diagnostics);
  const game = new Game(loaded.game, { game: sources.game, variants: [], set: [] });
  return new Edition(loaded, loaded.game, language, playersFor(game));
}

/** Something to compare with, for the same numbers of players if it allows them. */
function readForComparison({ byPlayerCount, language }: Edition, sources: Sources): Edition {
  return read(sources, language, ({ playerCounts }) => {
    const shared = playerCounts.filter((count) => byPlayerCount.some(({ players }) => players === count));
    return shared.length > 0 ? shared : playerCounts;
  });
}

/** The game under all of its variants, if it has any. */
function plainGame(edition: Edition, { files }: Sources): Edition | undefined {
  const [game, variant] = edition.loaded.layers;
  return variant && readForComparison(edition, { files, game: game.start.file.path });
}

/** Its words are first held against those of each older version, to see which have not kept up with the rules. */
function versionOf(edition: Edition, olders: (Edition | undefined)[]): Version {
  const comparisons = [...new Set(olders)].flatMap((older) => (older ? new EditionComparison(older, edition) : []));
  for (const comparison of comparisons) {
    reviewRules(comparison);
    reviewValues(comparison);
  }
  const faces = new PaperFaces(edition);
  const kit = kitOf(edition, faces);
  const overruled = (comparisons[0]?.descriptions ?? [])
    .filter(({ owner }) => edition.findings.overrulings(owner).length > 0)
    .map(({ id }) => id);
  return { edition, kit, book: rulebookOf(edition, faces, kit), overruled: [...new Set(overruled)] };
}

function boxOf({ edition, kit }: Version, { files: { pictures } }: Sources): Box {
  return { kit, art: findArt(edition.game.hints.art, pictures), pictures };
}

function coverOf(edition: Edition): RulebookCover {
  const { loaded, game, speaker, words, byPlayerCount } = edition;
  const by = speaker.localised(localised(field(loaded.data, "by")));
  const variants = variantHeadingsOf(loaded, speaker);
  const players = words.players(byPlayerCount[0]?.players ?? 0, edition.constants.players);
  const facts = [...(by ? [words.by(by)] : []), players];
  return { about: edition.about(game), caveats: edition.caveats(game), facts, variants };
}

/** What a zone starts with shows in the kit. */
const STORAGE = /^(?:zones|variables)\.(?!.*\.starts_with$)/;

/** The values that differ and that no printed text quotes: parameters, and how things start and who sees them. */
function undescribedValues(before: Edition, after: Edition): string[] {
  const { game, reached } = after;
  const texts = [
    ...reached.map(({ description }) => description),
    ...[...game.outcomes, ...game.scoring].map(({ liveAbout }) => liveAbout),
  ];
  const quoted = new Set(paramsIn(texts.flatMap((text) => text?.args ?? [])).map((id) => `params.${id}`));
  const isUndescribed = ({ path, topic, before: was, after: is }: Change): boolean =>
    path.startsWith("params.")
      ? !quoted.has(path)
      : topic === "rules" && STORAGE.test(path) && was !== null && is !== null;
  return changesBetween(before.loaded, after.loaded)
    .filter(isUndescribed)
    .map(({ words }) => words);
}

/** The rules that differ, and that no description tells. */
function undescribedRules({ passages }: Edition, { findings }: Edition): string[] {
  return [...findings.undescribed]
    .filter(({ path, meaning }) => !passages.some((old) => old.path === path && old.meaning === meaning))
    .map(({ text }) => text);
}

function countOf({ key, name, copies }: KitItem): Count {
  return { key, name, copies };
}

/** Throws a RulesError if the rules or the base have errors, and a UsageError for options that the game cannot meet. */
export function printoutOf(sources: Sources, options: PrintOptions = {}): Printout {
  const { language = "en", paper = "a4", players, onlyChanged, size, bleed = 0, frontsOnly = false } = options;
  const edition = read(sources, language, (game) =>
    players === undefined ? game.playerCounts : [game.program(players).players],
  );
  const { loaded, game, words, findings } = edition;
  const plain = plainGame(edition, sources);
  const older = options.base ? readForComparison(edition, options.base) : plain;
  if (onlyChanged && !older)
    throw new UsageError("there is no change to print: name a variant, or a version to compare with");
  const current = versionOf(edition, [plain, older]);
  const base = older && versionOf(older, [options.base && plainGame(older, options.base)]);
  const box = boxOf(current, sources);
  const { art } = box;
  const tonight: Tonight | undefined = base && {
    differences: differencesBetween(base.book, current.book),
    written: [...undescribedValues(base.edition, edition), ...undescribedRules(base.edition, edition)],
    kit: kitChange(boxOf(base, options.base ?? sources), box),
  };
  const items = onlyChanged && tonight ? tonight.kit.toPrint : current.kit;
  const others = items.filter((item) => item.shape !== "card");
  const rulesStamp = versionStamp(loaded);
  const [name, stamp] = [edition.speaker.localised(game.name), `${rulesStamp}-${wordingStamp(edition)}`];
  const gallery = new Gallery(art, words.iconCredit);
  const context: PageContext = { game: name, stamp, language, words, paper, gallery };
  const cards = items
    .filter((item) => item.shape === "card")
    .map((card) => typeset(size ? { ...card, format: resized(card.format, size) } : card, context));
  const sheets = { bleed, frontsOnly };
  const cover = coverOf(edition);
  const sheet = tonight && tonightPage(tonight, cover, context);
  const changed = new Set(tonight?.differences.flatMap(({ key, now }) => (now === undefined ? [] : key)));
  const isMissed = (block: RulebookBlock): boolean =>
    block.is !== "paragraph" || !edition.isLeftOut(block.key.replace(/^rules\./, ""));
  const book = base ? withGoneParagraphs(base.book.filter(isMissed), current.book) : current.book;
  const documents: Printout["documents"] = [];
  const add = (id: Printout["documents"][number]["id"], html: string): void =>
    void documents.push({ id, title: words[id], ...gallery.illustrated(html) });
  add("rulebook", rulebookPage(book, cover, changed, context));
  if (sheet) add("tonight", sheet.html);
  if (cards.length > 0) add("cards", cardSheets(cards, sheets, context));
  if (others.length > 0) add("boards", boardSheets(others, context));

  const warnings = [
    ...loaded.diagnostics,
    ...art.warnings,
    ...findings.warnings.values(),
    ...bareFormulas(edition),
    ...overfullFaces(cards),
    ...varyingFaces(edition, items),
    ...missingWords(edition),
  ];
  if (sheet && !sheet.isOnePage) {
    const message = "what is different tonight takes more than one page";
    warnings.push(
      diagnostic("warning", loaded.layers.at(-1)?.start ?? game.span, message, "play with fewer changes at a time"),
    );
  }
  return {
    game: name,
    stamp,
    rulesStamp,
    documents,
    decks: decksOf(cards, context),
    images: options.images ? cardImagesOf(cards, sheets, context) : undefined,
    pictures: gallery.pictures,
    credits: gallery.credits(cards.flatMap(({ markup }) => [markup.front, markup.back])),
    printed: items.map((item) => ({ ...countOf(item), shape: item.shape })),
    takeOut: tonight?.kit.takeOut.map(countOf) ?? [],
    overruled: current.overruled,
    warnings,
  };
}

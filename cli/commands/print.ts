import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { sum } from "d3-array";
import { CARD_SIZE_HINT, type CardSize, cardSizeNamed } from "../../dsl/model.ts";
import { capitalised, counted, printable, type Sources, sourcesFrom } from "../../dsl/source.ts";
import type { Origin } from "../../interpreter/runtime.ts";
import {
  KIT_FOLDERS,
  PAPERS,
  type Paper,
  type Printout,
  printoutOf,
  USUAL_BLEED,
  WIDEST_BLEED,
  withPictures,
} from "../../workshop/print.ts";
import { namesIn } from "../files/disk.ts";
import { rulesAt, snapshotOf } from "../files/git-history.ts";
import { openGame, plainSourcesOf, sourcesOf } from "../files/locate.ts";
import { isPrintedFile } from "../files/output-signatures.ts";
import { checkReplaceable, FORCE_OPTION, type Writer, writeOutput } from "../files/overwrite.ts";
import { slashed } from "../files/paths.ts";
import { writeFile } from "../files/writing.ts";
import { columns } from "../terminal/columns.ts";
import { paint, print, printJson, printNotice, printWarnings, withProgress } from "../terminal/output.ts";
import {
  BASE_FLAG,
  checkLanguage,
  examples,
  type GameOptions,
  gameCommand,
  LANGUAGE_OPTION,
  originOf,
  playersOption,
  seedOption,
} from "./common/options.ts";
import { Browsers } from "./print/browsers.ts";
import { findChromiums } from "./print/find-chromium.ts";
import { type Conversion, conversionsOf } from "./print/kit-files.ts";
import { addressesOf } from "./print/pictures.ts";

interface Options extends GameOptions {
  out: string;
  lang?: string;
  paper: Paper;
  size?: CardSize;
  bleed?: number;
  frontsOnly?: boolean;
  images?: boolean;
  changed?: boolean;
  base?: string;
  htmlOnly?: boolean;
  force?: boolean;
}

const FOLDERS = Object.values(KIT_FOLDERS);
const OURS = /^(?:rulebook|tonight|cards|boards)\.(?:html|pdf)$/;
const MOST_NAMED = 12;

function sizeOption(text: string): CardSize {
  const size = cardSizeNamed(text);
  if (size) return size;
  throw new InvalidArgumentError(`${capitalised(CARD_SIZE_HINT)}.`);
}

function bleedOption(text: string): number {
  const bleed = Number(/^(\d+(?:[.,]\d+)?) *(?:mm)?$/.exec(text)?.[1]?.replace(",", "."));
  if (bleed <= WIDEST_BLEED) return bleed;
  throw new InvalidArgumentError(`Give a number of millimetres from 0 to ${WIDEST_BLEED}.`);
}

function writerFor({ force }: Options): Writer {
  return { command: "print", force, hasSignature: isPrintedFile, notify: printNotice };
}

/** Gives the path. */
function write(options: Options, file: string, content: string | Uint8Array): string {
  const path = pathIn(options.out, file);
  writeOutput(path, writerFor(options), () => writeFile(path, content, { makesFolder: true }));
  return path;
}

function pathIn(folder: string, file: string): string {
  return slashed(join(folder, file));
}

/** A game that extends another is what a further variant is compared with. Any other is found by the printout. */
function ownBase(origin: Origin): Sources | undefined {
  const plain = plainSourcesOf(origin);
  return plain.variants?.length ? plain : undefined;
}

/** The rules at a commit, with pictures that tell which have changed since. */
function baseAt(today: Sources, ref: string): ReturnType<typeof rulesAt> & { sources: Sources } {
  const then = snapshotOf(today, ref);
  const past = rulesAt(today, ref, then);
  const { files, ...names } = sourcesFrom(past.rules);
  return { ...past, sources: { ...names, files: { ...files, pictures: then.picturesToCompare() } } };
}

/** Writes the pages, and then what a browser makes of them. Gives the files that were written. */
async function writeKit(
  printout: Printout,
  jobs: readonly Conversion[],
  sources: Sources,
  browsers: Browsers,
  options: Options,
): Promise<string[]> {
  const addresses = await addressesOf(printout.pictures, sources.files.pictures, browsers);
  const files = printout.documents.map((page) => write(options, `${page.id}.html`, withPictures(page, addresses)));
  await withProgress(async (show) => {
    for (const [done, job] of jobs.entries()) {
      show(done / jobs.length, `${done} of ${jobs.length} files`);
      const content = await browsers.attempt(async (browser) => job.make(browser, addresses));
      if (content === undefined) return;
      files.push(write(options, job.file, content));
    }
  });
  return files;
}

/** What lies among the new files, and could be taken for one of them. */
function staleNote(out: string, files: readonly string[]): string | undefined {
  const stale = [
    ...namesIn(out).filter((file) => OURS.test(file)),
    ...FOLDERS.flatMap((folder) =>
      namesIn(join(out, folder))
        .filter((file) => /\.(?:png|json)$/.test(file))
        .map((file) => `${folder}/${file}`),
    ),
  ].filter((file) => !files.includes(pathIn(out, file)));
  const more = stale.length > MOST_NAMED ? ` and ${stale.length - MOST_NAMED} more` : "";
  return stale.length > 0
    ? `From an earlier print, and not brought up to date: ${stale.slice(0, MOST_NAMED).join(", ")}${more}.`
    : undefined;
}

function report(
  { game, stamp, printed, takeOut, overruled }: Printout,
  files: string[],
  { changed, out }: Options,
): void {
  const total = (shape: string): string =>
    counted(sum(printed.map((item) => (item.shape === shape ? item.copies : 0))), shape);
  print(paint.bold(printable(`${game}, version ${stamp}: ${["card", "token", "board"].map(total).join(", ")}.`)));
  const list = (heading: string, items: Printout["takeOut"]): void => {
    const rows = items.map(({ copies, name }) => [`  ${copies} ×`, name]);
    if (changed && rows.length > 0) print(["", heading, ...columns(rows, "rl")].join("\n"));
  };
  list(
    "Take out:",
    takeOut.map((item) =>
      printed.some(({ name }) => name === item.name) ? { ...item, name: `${item.name} (old version)` } : item,
    ),
  );
  list("Put in:", printed);
  if (overruled.length > 0)
    print(
      printable(
        `\nMarked as overruled: ${overruled.join(", ")}.\nTo be rid of a mark, reword that passage under \`texts\`.`,
      ),
    );
  const folders = FOLDERS.map((folder) => `${pathIn(out, folder)}/`);
  const shown = [
    ...files.filter((file) => !folders.some((folder) => file.startsWith(folder))).sort(),
    ...folders.filter((folder) => files.some((file) => file.startsWith(folder))),
  ];
  print(printable(["", ...shown].join("\n")));
}

async function printGame(name: string, options: Options): Promise<void> {
  const origin = originOf(name, options);
  const sources = sourcesOf(origin);
  if (options.lang !== undefined) checkLanguage(openGame(origin), options.lang);
  const programs = options.htmlOnly ? [] : findChromiums();
  const past = options.base === undefined ? undefined : baseAt(sources, options.base);
  const printout = printoutOf(sources, {
    language: options.lang,
    players: options.players,
    paper: options.paper,
    base: past?.sources ?? ownBase(origin),
    onlyChanged: options.changed,
    size: options.size,
    bleed: options.bleed,
    frontsOnly: options.frontsOnly,
    images: options.images,
  });
  const { game, stamp, rulesStamp, printed, takeOut, overruled, warnings, documents } = printout;
  const conversions = programs.length > 0 ? conversionsOf(printout, options.out) : [];
  const planned = [...documents.map(({ id }) => `${id}.html`), ...conversions.map(({ file }) => file)];
  checkReplaceable(
    planned.map((file) => pathIn(options.out, file)),
    writerFor(options),
  );
  if (!options.json) printWarnings(warnings);
  const browsers = new Browsers(programs);
  const files = await writeKit(printout, conversions, sources, browsers, options).finally(() => browsers.close());
  const decks = printout.decks.map(({ name, face, back, across, down, cards, hasUniqueBacks }) => ({
    name,
    across,
    down,
    cards: cards.length,
    hasUniqueBacks,
    face: face.file,
    back: back.file,
  }));
  const notes = [
    staleNote(options.out, files),
    ...(past?.notes ?? []),
    options.htmlOnly ? undefined : browsers.note(),
  ].filter((note) => note !== undefined);
  if (options.json)
    return printJson({
      name: game,
      version: stamp,
      rulesVersion: rulesStamp,
      files,
      printed,
      takeOut,
      overruled,
      decks,
      images: printout.images?.cards ?? [],
      diagnostics: warnings,
      notes,
    });
  report(printout, files, options);
  for (const each of notes) printNotice(`\n${each}`);
}

export function addPrint(program: Command): void {
  gameCommand(program, "print", {
    players: playersOption("print for just this many (default: enough for any number)"),
    seed: seedOption().hideHelp(),
  })
    .description("make the cards, boards and rulebook, to play at a real table")
    .option("--out <folder>", "where to put the files", "print")
    .option(...LANGUAGE_OPTION)
    .addOption(new Option("--paper <size>", "the size of the sheets").choices(Object.keys(PAPERS)).default("a4"))
    .option(
      "--size <size>",
      "poker, bridge, mini, tarot, square, or such as 70x100 (default: as in the layout)",
      sizeOption,
    )
    .addOption(
      new Option("--bleed [mm]", "run each card's background on past its cut")
        .preset(String(USUAL_BLEED))
        .argParser(bleedOption),
    )
    .option("--fronts-only", "leave out the backs, for sleeves")
    .addOption(new Option("--images", "also make a PNG of each card, at 300 dpi").conflicts("htmlOnly"))
    .option("--changed", "print only the pieces that differ, and list what to take out")
    .option(BASE_FLAG, "compare with that commit, rather than with the plain game")
    .option("--html-only", "make no PDFs or deck sheets")
    .option(...FORCE_OPTION)
    .addHelpText(
      ...examples(
        "print my-game --out kit",
        "print my-game --size tarot --bleed --images",
        "print my-game --set cards.card.bear.count=4 --changed --paper letter",
      ),
    )
    .action(printGame);
}

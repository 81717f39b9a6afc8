import { join } from "node:path";
import { type Command, Option } from "commander";
import { sum } from "d3-array";
import { counted, printable, type Sources, sourcesFrom } from "../../dsl/source.ts";
import type { Origin } from "../../interpreter/runtime.ts";
import { type Deck, PAPERS, type Paper, type Printout, printoutOf } from "../../workshop/print.ts";
import { namesIn } from "../files/disk.ts";
import { rulesAt } from "../files/git-history.ts";
import { openGame, plainSourcesOf, sourcesOf } from "../files/locate.ts";
import { DECK_NOTES, isPrintedFile } from "../files/output-signatures.ts";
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
import { BrowserError, Chromium } from "./print/chromium.ts";
import { findChromiums } from "./print/find-chromium.ts";

interface Options extends GameOptions {
  out: string;
  lang?: string;
  paper: Paper;
  changed?: boolean;
  base?: string;
  htmlOnly?: boolean;
  force?: boolean;
}

const DECKS = "tabletop-simulator";
const OURS = /^(?:rulebook|tonight|cards|boards)\.(?:html|pdf)$/;

/** A file of the kit that takes a browser to make, or that is of no use without those that do. */
interface Conversion {
  file: string;
  make(browser: Chromium): Promise<Buffer> | string;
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

function importNotes(decks: readonly Deck[]): string {
  const rows = decks.map(({ name, face, back, across, down, cards, hasUniqueBacks }) =>
    [name, face.file, back.file, hasUniqueBacks ? "yes" : "no", across, down, cards].map(String),
  );
  const table = columns([["Deck", "Face", "Back", "Unique backs", "Width", "Height", "Number"], ...rows], "llllrrr");
  return `${DECK_NOTES.opening}\n\n${table.join("\n")}\n`;
}

function conversionsOf({ documents, decks }: Printout): Conversion[] {
  return [
    ...documents.map(({ id, html }): Conversion => ({ file: `${id}.pdf`, make: (browser) => browser.pdf(html) })),
    ...decks
      .flatMap(({ face, back }) => [face, back])
      .map((picture): Conversion => ({ file: join(DECKS, picture.file), make: (browser) => browser.png(picture) })),
    ...(decks.length > 0 ? [{ file: join(DECKS, DECK_NOTES.file), make: (): string => importNotes(decks) }] : []),
  ];
}

/** Where one browser fails, the next goes on. Gives the files that were written, and a note if some are missing. */
async function convert(
  programs: readonly string[],
  jobs: readonly Conversion[],
  options: Options,
): Promise<{ files: string[]; note?: string }> {
  const files: string[] = [];
  const complaints: string[] = [];
  for (const program of programs) {
    let browser: Chromium | undefined;
    try {
      await withProgress(async (show) => {
        for (const job of jobs.slice(files.length)) {
          show(files.length / jobs.length, `${files.length} of ${jobs.length} files`);
          files.push(write(options, job.file, await job.make((browser ??= new Chromium(program)))));
        }
      });
      return { files };
    } catch (error) {
      if (!(error instanceof BrowserError)) throw error;
      complaints.push(`${program} did not make every PDF and deck sheet: ${error.message}.`);
    } finally {
      await browser?.close();
    }
  }
  const why = complaints.join("\n") || "No Chromium was found, so there are no PDFs or deck sheets.";
  return {
    files,
    note: `${why}\nPrint the HTML from a browser, or name a Chromium, Chrome or Edge in HOUSERULES_CHROMIUM.`,
  };
}

/** What lies among the new files, and could be taken for one of them. */
function staleNote(out: string, files: readonly string[]): string | undefined {
  const stale = [
    ...namesIn(out).filter((file) => OURS.test(file)),
    ...namesIn(join(out, DECKS))
      .filter((file) => file.endsWith(".png"))
      .map((file) => `${DECKS}/${file}`),
  ].filter((file) => !files.includes(pathIn(out, file)));
  return stale.length > 0 ? `From an earlier print, and not brought up to date: ${stale.join(", ")}.` : undefined;
}

function report({ game, stamp, printed, takeOut }: Printout, files: string[], { changed, out }: Options): void {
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
  const pictures = files.filter((file) => file.startsWith(pathIn(out, DECKS)));
  const shown = [
    ...files.filter((file) => !pictures.includes(file)).sort(),
    ...(pictures.length > 0 ? [`${pathIn(out, DECKS)}/`] : []),
  ];
  print(printable(["", ...shown].join("\n")));
}

async function printGame(name: string, options: Options): Promise<void> {
  const origin = originOf(name, options);
  const sources = sourcesOf(origin);
  if (options.lang !== undefined) checkLanguage(openGame(origin), options.lang);
  const programs = options.htmlOnly ? [] : findChromiums();
  const past = options.base === undefined ? undefined : rulesAt(sources, options.base);
  const printout = printoutOf(sources, {
    language: options.lang,
    players: options.players,
    paper: options.paper,
    base: past ? sourcesFrom(past.rules) : ownBase(origin),
    onlyChanged: options.changed,
  });
  const { game, stamp, rulesStamp, printed, takeOut, warnings, documents } = printout;
  const conversions = programs.length > 0 ? conversionsOf(printout) : [];
  const planned = [...documents.map(({ id }) => `${id}.html`), ...conversions.map(({ file }) => file)];
  checkReplaceable(
    planned.map((file) => pathIn(options.out, file)),
    writerFor(options),
  );
  if (!options.json) printWarnings(warnings);
  const files = documents.map(({ id, html }) => write(options, `${id}.html`, html));
  const converted = options.htmlOnly ? undefined : await convert(programs, conversions, options);
  files.push(...(converted?.files ?? []));
  const decks = printout.decks.map(({ face, back, ...deck }) => ({ ...deck, face: face.file, back: back.file }));
  const notes = [staleNote(options.out, files), ...(past?.notes ?? []), converted?.note].filter(
    (note) => note !== undefined,
  );
  if (options.json)
    return printJson({
      name: game,
      version: stamp,
      rulesVersion: rulesStamp,
      files,
      printed,
      takeOut,
      decks,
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
    .option("--changed", "print only the pieces that differ, and list what to take out")
    .option(BASE_FLAG, "compare with that commit, rather than with the plain game")
    .option("--html-only", "make no PDFs or deck sheets")
    .option(...FORCE_OPTION)
    .addHelpText(
      ...examples("print my-game --out kit", "print my-game --set cards.card.bear.count=4 --changed --paper letter"),
    )
    .action(printGame);
}

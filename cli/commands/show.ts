import { join } from "node:path";
import { type Command, Option } from "commander";
import { type Data, type DataMap, entriesOf, field, stackOf, tableRows } from "../../dsl/data.ts";
import { load } from "../../dsl/load.ts";
import { printable, quotedList, type Span, UsageError } from "../../dsl/source.ts";
import type { Json } from "../../interpreter/view.ts";
import {
  type DataPart,
  type Listing,
  listingAsJson,
  listingOf,
  partValue,
  placeAt,
  soleValue,
} from "../../workshop/authoring.ts";
import { packageFolder, sourcesOf } from "../files/locate.ts";
import { checkNew, FORCE_OPTION } from "../files/overwrite.ts";
import { displayPath } from "../files/paths.ts";
import { padded, textWidth } from "../terminal/columns.ts";
import { paint, print, printJson, printWarnings } from "../terminal/output.ts";
import { writeSheet } from "./common/csv.ts";
import {
  examples,
  GAME_ARGUMENT,
  type GameOptions,
  originOf,
  playersOption,
  seedOption,
  withGameOptions,
} from "./common/options.ts";

interface Options extends GameOptions {
  csv?: string | true;
  tsv?: string | true;
  force?: boolean;
}

interface Line {
  text: string;
  span?: Span;
  isImplied?: boolean;
}

const WIDEST_VALUE = 56;

function written(value: Json): string {
  return Array.isArray(value)
    ? `[${value.map(written).join(", ")}]`
    : typeof value === "string"
      ? value
      : JSON.stringify(value);
}

function isWritten(part: DataPart): boolean {
  return !part.isImplied || [...part.parts.values()].some((each) => !each.value && isWritten(each));
}

/** What the language fills in is shown only for one card, zone or the like, where it does not drown the rest. */
function linesOf(part: DataPart, key: string, indent: string, withImplied: boolean): Line[] {
  const sole = soleValue(part);
  if (sole && !(part.path[0] === "sets" && sole.isImplied)) {
    const rows = written(partValue(sole)).split("\n");
    const { span, isImplied } = sole;
    if (rows.length === 1) return [{ text: `${indent}${key}: ${rows[0]}`, span, isImplied }];
    return [{ text: `${indent}${key}: |`, span, isImplied }, ...rows.map((row) => ({ text: `${indent}  ${row}` }))];
  }
  const inner = [...part.parts]
    .filter(([, each]) => !sole && (withImplied || isWritten(each)))
    .flatMap(([name, each]) => linesOf(each, name, key === "" ? "" : `${indent}  `, withImplied));
  return key === ""
    ? inner
    : [{ text: `${indent}${key}:`, span: inner.length === 0 ? part.span : undefined }, ...inner];
}

function printListing({ path, part, passages }: Listing): void {
  const isOneThing =
    part !== undefined && part.path.length > (["cards", "tables"].includes(part.path[0] ?? "") ? 2 : 1);
  const lines = [
    ...(part ? linesOf(part, path, "", isOneThing) : []),
    ...passages.flatMap(({ text, span }): Line[] => [
      { text: "" },
      ...text.split("\n").map((line, index) => ({ text: line, span: index === 0 ? span : undefined })),
    ]),
  ].slice(part ? 0 : 1);
  const widths = lines.map(({ text, span }) => (span ? textWidth(text) : 0));
  const width = widths.reduce((most, each) => (each <= WIDEST_VALUE ? Math.max(most, each) : most), 0);
  // A bundled game lies at a long path, which would be on every line.
  const bundled = `${displayPath(join(packageFolder(), "rules"))}/`;
  const folder = bundled === "rules/" ? "" : bundled;
  for (const { text, span, isImplied } of lines) {
    if (!span) {
      print(printable(text));
      continue;
    }
    const { file, line } = placeAt(span);
    const place = file === "--set" ? file : `${file.startsWith(folder) ? file.slice(folder.length) : file}:${line}`;
    print(`${padded(text, width)}  ${paint.dim(printable(`# ${isImplied ? `by default, ${place}` : place}`))}`);
  }
}

function tableAt(data: DataMap, path: string | undefined): Data {
  const tables = new Map(
    ["cards", "tables"].flatMap((section) =>
      entriesOf(field(data, section)).map(({ key, value }): [string, Data] => [`${section}.${key.text}`, value]),
    ),
  );
  const meant = [...tables].filter(([each]) => each === path || each.startsWith(`${path ?? "cards"}.`));
  if (meant[0] && meant.length === 1) return meant[0][1];
  throw new UsageError(
    tables.size > 0
      ? `a spreadsheet holds one kind of card or one table: name ${quotedList([...tables.keys()], "or")}`
      : "this game has no cards or tables to write",
  );
}

/** A sheet that is there already may hold a designer's work. */
function checkNewSheet(file: string, force: boolean | undefined): void {
  if (!/\.[ct]sv$/i.test(file))
    throw new UsageError(
      `a spreadsheet's name ends in .csv or .tsv: if \`${file}\` is what to show, put it before the flag`,
    );
  checkNew(file, force);
}

function show(name: string, path: string | undefined, options: Options): void {
  const sheet = options.csv ?? options.tsv;
  if (typeof sheet === "string") checkNewSheet(sheet, options.force);
  const sources = sourcesOf(originOf(name, options));
  const loaded = load(sources);
  const listing = listingOf(loaded, path);
  printWarnings(loaded.diagnostics);
  if (sheet !== undefined) {
    writeSheet(sheet, tableRows(tableAt(loaded.data, path)), options.tsv ? "\t" : ",");
  } else if (options.json) {
    const { game, variants } = stackOf(sources);
    printJson({ game, variants: variants.map((variant) => variant.path), ...listingAsJson(listing) });
  } else {
    printListing(listing);
  }
}

export function addShow(program: Command): void {
  const command = program
    .command("show")
    .argument("<game>", GAME_ARGUMENT)
    .argument("[path]", "one part of it, such as params, cards.<kind>.<id> or rules.<name>");
  withGameOptions(command, { players: playersOption().hideHelp(), seed: seedOption().hideHelp() })
    .description("show the game with its variants merged in, and the file and line that set each value")
    .addOption(
      new Option(
        "--csv [file]",
        "write one kind of card, or one table, for a spreadsheet; with no file, print it",
      ).conflicts(["tsv", "json"]),
    )
    .addOption(new Option("--tsv [file]", "the same, with tabs").conflicts("json"))
    .option(...FORCE_OPTION)
    .addHelpText(
      ...examples("show my-game cards.card --variant my-house-rule", "show my-game cards.card --csv cards.csv"),
    )
    .action(show);
}

import { type Command, Option } from "commander";
import { printable, UsageError } from "../../dsl/diagnostic.ts";
import { counted } from "../../dsl/wording.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Voice } from "../../interpreter/history.ts";
import { type Match, PlayError, ReplayError } from "../../interpreter/match.ts";
import type { Viewer } from "../../interpreter/observations.ts";
import type { GameRecord } from "../../interpreter/record.ts";
import { Drawing } from "../drawing.ts";
import { EXIT, printDiagnostics } from "../failures.ts";
import { paragraphs } from "../layouts.ts";
import {
  checkLanguage,
  type GameOptions,
  JSON_OPTION,
  LANGUAGE_OPTION,
  openWithWarnings,
  originOver,
  wholeNumber,
  withRuleOptions,
} from "../options.ts";
import { readRecord } from "../records.ts";
import { print, printAside, printJson, traceLines } from "../terminal.ts";

interface Options extends GameOptions {
  seat?: number;
  onlooker?: boolean;
  details?: boolean;
  trace?: boolean;
  lang?: string;
}

interface Replay {
  /** Absent if the record and the rules part before the first decision. */
  match?: Match;
  parting?: ReplayError;
}

/** Follows a record as far as the rules allow. */
function follow(game: Game, record: GameRecord, voice: Voice): Replay {
  try {
    const match = game.resume(record, voice);
    testInvariants(match);
    return { match };
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    // Stopping anywhere but at a decision would let chance make up what the record does not hold.
    const end = record.steps.findLastIndex((step, place) => place <= error.step && "seat" in step);
    return {
      parting: error,
      match: end < 0 ? undefined : game.resume({ ...record, steps: record.steps.slice(0, end) }, voice),
    };
  }
}

/** The record of a broken invariant ends where it broke. It becomes the match's `failure`. */
function testInvariants(match: Match): void {
  try {
    if (!match.failure) match.checkInvariants();
  } catch (error) {
    if (!(error instanceof PlayError)) throw error;
  }
}

function viewerOf({ seat, onlooker }: Options, players: number): Viewer {
  if (seat === undefined) return onlooker ? "onlooker" : "all-seeing";
  if (seat > players) throw new UsageError(`there is no seat ${seat}: this game has seats 1 to ${players}`);
  return seat - 1;
}

function story(drawing: Drawing, match: Match, viewer: Viewer, { trace, details }: Options): string[][] {
  const view = match.view(viewer);
  const { result, players, deal } = match;
  const eyes =
    viewer === "all-seeing"
      ? `seed ${deal.seed}, with every secret shown`
      : `as ${viewer === "onlooker" ? "an onlooker" : drawing.speaker.player(viewer)} saw it`;
  return [
    [drawing.title(), printable(`${counted(players, "player")}, ${eyes}`)],
    trace ? traceLines(match.trace()) : drawing.log(view.log, details),
    drawing.table(view),
    result && viewer === "all-seeing" ? drawing.scores(result) : [],
  ];
}

function replay(path: string, name: string | undefined, options: Options): void {
  const record = readRecord(path);
  const viewer = viewerOf(options, record.players);
  const game = openWithWarnings(originOver(record, name, options));
  checkLanguage(game, options.lang);
  const voice = { language: options.lang ?? record.language, names: record.names };
  const { match, parting } = follow(game, record, voice);
  const failure = match?.failure;
  process.exitCode = failure || parting ? EXIT.failed : EXIT.fine;
  if (options.json) {
    const view = match?.view(viewer);
    return printJson({
      view: view ?? null,
      result: (viewer === "all-seeing" ? match?.result : view?.result) ?? null,
      ...(options.trace && { trace: match?.trace() ?? [] }),
      ...(failure && { diagnostics: failure.diagnostics }),
      ...(parting && { error: parting.message, step: parting.step }),
    });
  }
  const drawing = new Drawing(game, record.players, voice, process.stdout);
  if (match) print(paragraphs(story(drawing, match, viewer, options)).join("\n"));
  if (match && (failure || !match.result)) print();
  if (failure) printDiagnostics(failure);
  else if (parting) printAside(`error: ${printable(parting.message)}`);
  else if (!match?.result) print("The record ends here, before the game does.");
}

export function addReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("watch a saved game, with every secret or as one seat saw it")
    .argument("<record>", "a file saved by play, or kept after an error in the rules")
    .argument("[game]", "the rules to replay it by (default: those that the record names)");
  withRuleOptions(command)
    .addOption(new Option("--seat <n>", "show only what this seat saw, counting from 1").argParser(wholeNumber(1)))
    .addOption(new Option("--onlooker", "show only what was public").conflicts("seat"))
    .option("--details", "also show every card that moved and every value that changed")
    .addOption(
      new Option("--trace", "show which rule, file and line did what; this gives away every secret").conflicts([
        "seat",
        "onlooker",
      ]),
    )
    .option(...LANGUAGE_OPTION)
    .option(...JSON_OPTION)
    .addHelpText("after", "\nExample:\n  houserules replay friday.record.json --seat 2")
    .action(replay);
}

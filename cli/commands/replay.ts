import { type Command, Option } from "commander";
import { counted, printable, RulesError, UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { type Match, PlayError, ReplayError } from "../../interpreter/match.ts";
import type { GameRecord, Viewer } from "../../interpreter/runtime.ts";
import type { Voice } from "../../interpreter/view.ts";
import { stampedGame } from "../../workshop/authoring.ts";
import type { Chances } from "../../workshop/lab.ts";
import {
  type Divergence,
  type Followed,
  firstDivergence,
  follow,
  mismatchOf,
  otherVersionOf,
  type SavedGame,
  withoutSecrets,
} from "../../workshop/table.ts";
import { rulesAt } from "../files/git-history.ts";
import { openGame, openKeepingTexts, sourcesOf } from "../files/locate.ts";
import { readRecord } from "../files/records.ts";
import { chancesLines } from "../terminal/chances.ts";
import { traceLines } from "../terminal/columns.ts";
import { Drawing } from "../terminal/drawing.ts";
import { EXIT, printDiagnostics } from "../terminal/failures.ts";
import { print, printJson, printNotice, printStderr, printWarnings } from "../terminal/output.ts";
import { paragraphs } from "../terminal/text-blocks.ts";
import {
  BASE_FLAG,
  checkLanguage,
  examples,
  type GameOptions,
  JSON_OPTION,
  LANGUAGE_OPTION,
  originOver,
  wholeNumber,
  withRuleOptions,
} from "./common/options.ts";
import { chancesOf, learnerOfChances } from "./replay/chances.ts";

interface Options extends GameOptions {
  base?: string;
  seat?: number;
  onlooker?: boolean;
  details?: boolean;
  trace?: boolean;
  lang?: string;
  chances?: boolean;
  bots?: string[];
}

/** Absent if the record and the rules part before the first decision. */
function matchToShow(game: Game, record: GameRecord, { match, refusal }: Followed): Match | undefined {
  if (!refusal) {
    testInvariants(match);
    return match;
  }
  // Stopping anywhere but at a decision would let chance make up what the record does not hold.
  const end = record.steps.findLastIndex((step, place) => place <= refusal.step && "seat" in step);
  return end < 0 ? undefined : game.resume({ ...record, steps: record.steps.slice(0, end) }, match.deal);
}

/** The rules that a record names, as they are now or as they were at a git ref. */
function rulesNamed(record: GameRecord, ref: string | undefined): Game {
  if (ref === undefined) return openGame(record);
  const { loaded, notes } = rulesAt(sourcesOf(record), ref);
  for (const note of notes) printNotice(note);
  if (!loaded.game) throw new UsageError(`the rules had errors at ${ref}, so there is nothing to compare with`);
  return stampedGame(loaded, record);
}

/** The game as it was played, if the rules that it was played by can still be had. */
function asPlayed(record: SavedGame, voice: Voice, ref: string | undefined): Match | undefined {
  let why: string | undefined;
  try {
    const match = rulesNamed(record, ref).resume(record, voice);
    why = mismatchOf(record, match);
    if (!why) return match;
  } catch (error) {
    const isOfRules = ref === undefined && (error instanceof UsageError || error instanceof RulesError);
    if (error instanceof ReplayError) why = error.reason;
    else if (!isOfRules) throw error;
  }
  if (ref !== undefined) throw new UsageError(`this game was not played by the rules at ${ref}: ${why}`);
  printStderr("warning: the rules that the record names no longer play it: to compare with older ones, use --base\n");
  return undefined;
}

/** A record from release 1.0 has no stamp, so an edit that leaves its steps and its outcome alone cannot be seen. */
function versionLine({ version: then }: GameRecord, { origin: { version: now } }: Game): string {
  if (then === undefined)
    return `Replayed by version ${now} of the rules. The record does not say which it was played by.`;
  return then === now
    ? `Rules version ${now}`
    : printable(`Played by version ${then} of the rules, and replayed by ${now}`);
}

/** How many decisions came before, and which rule it was, are for the all-seeing. */
function comparison(before: Match, after: Followed, viewer: Viewer): Partial<Divergence> | null {
  const found = firstDivergence(before, after, viewer);
  if (!found || viewer === "all-seeing") return found ?? null;
  return { kind: found.kind, before: found.before, after: found.after };
}

function comparisonLines(found: Partial<Divergence> | null, viewer: Viewer): string[] {
  if (!found)
    return [
      `Under these rules, ${viewer === "all-seeing" ? "the game" : "all that this view shows"} goes the same way.`,
    ];
  const { decisions, before, after, rule } = found;
  const when =
    decisions === undefined
      ? ""
      : decisions === 0
        ? " before any decision"
        : ` after ${counted(decisions, "decision")}`;
  return [
    `Under these rules, the game first goes differently${when}:`,
    `  before  ${before ?? "(nothing)"}`,
    `  now     ${after ?? "(nothing)"}`,
    ...(rule ? [`  rule    ${rule.file}:${rule.line}`] : []),
  ].map(printable);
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

function story(
  drawing: Drawing,
  match: Match,
  viewer: Viewer,
  version: string,
  { trace, details }: Options,
): string[][] {
  const view = match.view(viewer);
  const { result, players, deal } = match;
  const eyes =
    viewer === "all-seeing"
      ? `seed ${deal.seed}, with every secret shown`
      : `as ${viewer === "onlooker" ? "an onlooker" : drawing.speaker.player(viewer)} saw it`;
  return [
    [drawing.title(), printable(`${counted(players, "player")}, ${eyes}`), version],
    trace ? traceLines(match.trace()) : drawing.log(view.log, details),
    drawing.table(view),
    result && viewer === "all-seeing" ? drawing.scores(result) : [],
  ];
}

async function replay(path: string, name: string | undefined, options: Options): Promise<void> {
  const record = readRecord(path);
  const viewer = viewerOf(options, record.players);
  const { game, rules } = openKeepingTexts(originOver(record, name, options));
  printWarnings(game.warnings);
  const learner = options.chances ? learnerOfChances(game, options.bots) : undefined;
  checkLanguage(game, options.lang);
  const voice = { language: options.lang ?? record.language, names: record.names };
  const followed = follow(game, record, voice);
  const hasOtherRules = [name, options.variant, options.set, options.base].some((given) => given !== undefined);
  const before = hasOtherRules ? asPlayed(record, voice, options.base) : undefined;
  const divergence = before && comparison(before, followed, viewer);
  const [match, { refusal }] = [matchToShow(game, record, followed), followed];
  const parting = refusal && viewer !== "all-seeing" ? withoutSecrets(refusal) : refusal;
  const failure = match?.failure;
  process.exitCode = failure || parting ? EXIT.failed : EXIT.fine;
  const mismatch = parting ? otherVersionOf(record, game.origin) : mismatchOf(record, followed.match);
  // A comparison says for itself that these are other rules.
  const warning =
    mismatch && !before
      ? `warning: this may not be the game that was played: ${printable(mismatch)}.\nTo see it as it was, name the rules of that time after the record, or give their commit to --base to see where it first differs.`
      : undefined;
  const charted = (): Promise<Chances | undefined> | undefined =>
    learner === undefined ? undefined : chancesOf({ game, rules, bot: learner }, parting ? undefined : match);
  if (options.json) {
    const view = match?.view(viewer);
    const chances = await charted();
    if (warning) printStderr(warning);
    return printJson({
      versions: { played: record.version ?? null, replayed: game.origin.version },
      ...(mismatch && { mismatch }),
      view: view ?? null,
      result: (viewer === "all-seeing" ? match?.result : view?.result) ?? null,
      ...(options.trace && { trace: match?.trace() ?? [] }),
      ...(options.chances && { chances: chances ?? null }),
      ...(failure && { diagnostics: failure.diagnostics }),
      ...(before && { divergence: divergence && { ...divergence, rule: undefined, place: divergence.rule } }),
      ...(parting && { error: parting.message, step: parting.step }),
    });
  }
  const drawing = new Drawing(game, record.players, voice, process.stdout);
  if (match) print(paragraphs(story(drawing, match, viewer, versionLine(record, game), options)).join("\n"));
  if (divergence !== undefined && (divergence || !(parting ?? failure)))
    print([...(match ? [""] : []), ...comparisonLines(divergence, viewer)].join("\n"));
  if ((match ?? divergence) && (failure || !match?.result)) print();
  if (failure) printDiagnostics(failure);
  else if (parting) printNotice(`error: ${parting.message}`);
  else if (!match?.result) print("The record ends here, before the game does.");
  if (warning) printStderr(`\n${warning}`);
  const chances = await charted();
  if (chances) print(["", ...paragraphs(chancesLines(drawing, chances))].join("\n"));
  else if (!options.chances && match?.result && viewer === "all-seeing" && process.stdout.isTTY)
    printStderr("\nAdd --chances to see who was winning, and the turning points.");
}

export function addReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("watch a saved game, or see where other rules would have changed it")
    .argument("<record>", "a file saved by play, or kept after an error in the rules")
    .argument("[game]", "the rules to replay it by (default: those that the record names)");
  withRuleOptions(command)
    .option(BASE_FLAG, "the game was played by the rules at this commit: say where today's would change it")
    .addOption(new Option("--seat <n>", "show only what this seat saw, counting from 1").argParser(wholeNumber(1)))
    .addOption(new Option("--onlooker", "show only what was public").conflicts("seat"))
    .option("--details", "also show every card that moved and every value that changed")
    .addOption(
      new Option("--trace", "show which rule, file and line did what; this gives away every secret").conflicts([
        "seat",
        "onlooker",
      ]),
    )
    .addOption(
      new Option(
        "--chances",
        "chart who was winning a finished game, and its turning points; bots learn the game first",
      ).conflicts(["seat", "onlooker"]),
    )
    .addOption(
      new Option("--bots <name>", "the learnt bot that works out --chances, such as learned:25 for a shorter wait")
        .argParser((name) => [name])
        .implies({ chances: true })
        .conflicts(["seat", "onlooker"]),
    )
    .option(...LANGUAGE_OPTION)
    .option(...JSON_OPTION)
    .addHelpText(...examples("replay friday.record.json --seat 2", "replay friday.record.json --variant my-house-rule"))
    .action(replay);
}

import { type Command, Option } from "commander";
import { type RuleTexts, UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { type Match, PlayError } from "../../interpreter/match.ts";
import type { Voice } from "../../interpreter/view.ts";
import { follow, mismatchOf, type SavedGame, withoutSecrets } from "../../workshop/table.ts";
import { openKeepingTexts } from "../files/locate.ts";
import { FORCE_OPTION, noteOutput } from "../files/overwrite.ts";
import { slashed } from "../files/paths.ts";
import { readRecord, saveInTempFolder } from "../files/records.ts";
import { SaveFile } from "../files/save-file.ts";
import { Drawing } from "../terminal/drawing.ts";
import { EXIT, printDiagnostics, replayAdvice } from "../terminal/failures.ts";
import { asArgument, printJson, printNotice, printStderr, printWarnings } from "../terminal/output.ts";
import {
  checkLanguage,
  commaList,
  examples,
  freshSeed,
  GAME_ARGUMENT,
  type GameOptions,
  LANGUAGE_OPTION,
  originOf,
  originOver,
  seedOption,
  wholeNumber,
  withGameOptions,
} from "./common/options.ts";
import { HotSeat } from "./play/hot-seat.ts";
import { Keyboard } from "./play/keyboard.ts";
import { trainedBots, UsualBot } from "./play/learning-bots.ts";
import { type PlaySeating, type SeatingOptions, seatingFor } from "./play/seating.ts";

interface Options extends GameOptions, SeatingOptions {
  save?: string;
  resume?: string;
  force?: boolean;
}

function gameFor(name: string | undefined, options: Options, saved?: SavedGame): { game: Game; rules: RuleTexts } {
  if (saved) return openKeepingTexts(originOver(saved, name, options));
  if (name === undefined) throw new UsageError("name a game to play, or a saved one to --resume");
  return openKeepingTexts(originOf(name, options));
}

/** With no --players, the other flags may say how many seats there are. */
function playersFor(game: Game, { players, bots = [], humans = 0, names = [] }: Options): number {
  const named =
    game.playerCounts.includes(names.length) && names.length > Math.max(1, humans) ? names.length : undefined;
  const usual = Math.min(Math.max(game.players.default, humans), game.players.max);
  return players ?? (bots.length > 1 ? bots.length : (named ?? usual));
}

/** A fault in the set-up comes back as a match that has failed, like any later one. */
function start(game: Game, players: number, seed: number, voice: Voice): Match {
  try {
    return game.start({ players, seed, ...voice });
  } catch (error) {
    if (error instanceof PlayError) return game.resume(error.record, voice);
    throw error;
  }
}

/** A saved game goes on by other rules than its own only if the command names them. */
function resume(game: Game, saved: SavedGame, voice: Voice, name: string | undefined, options: Options): Match {
  const { match, refusal } = follow(game, saved, voice);
  if (refusal) throw withoutSecrets(refusal);
  const [why, path] = [mismatchOf(saved, match), options.resume ?? ""];
  if (why && [name, options.variant, options.set].every((given) => given === undefined))
    throw new UsageError(
      `${path} would go on as another game: ${why}. Nothing has been changed.\n` +
        `Put the rules back as they were, or to go on by these: houserules play ${asArgument(saved.game)} --resume ${asArgument(path)}`,
    );
  if (why) printNotice(`warning: ${path} goes on by other rules than its own: ${why}\n`);
  return match;
}

function welcome(drawing: Drawing, { rules }: Game, { people, names }: PlaySeating, usualBot?: UsualBot): string[] {
  const { words, speaker } = drawing;
  const bots = names.length - people.length;
  const who = [...people.map((seat) => names[seat] ?? ""), ...(bots > 0 ? [words.bots(bots)] : [])];
  return [
    drawing.title(),
    drawing.prose(speaker.localised(rules.about)),
    drawing.prose(words.atTheTable(speaker.phrases.list(who)) + (people.length > 0 ? ` ${words.offerHelp}` : "")),
    usualBot ? drawing.prose(usualBot.welcome()) : "",
  ].filter(Boolean);
}

/** Random bots give way to the usual one only where nobody can expect the same game twice. */
function wantsUsualBot({ seed, bots, resume }: Options, { ids, people }: PlaySeating, keyboard: Keyboard): boolean {
  const isMixed = people.length > 0 && people.length < ids.length;
  return keyboard.isLive && isMixed && [seed, bots, resume].every((given) => given === undefined);
}

async function play(name: string | undefined, options: Options): Promise<void> {
  const saved = options.resume === undefined ? undefined : readRecord(options.resume);
  const { game, rules } = gameFor(name, options, saved);
  printWarnings(game.warnings);
  checkLanguage(game, options.lang);
  const program = game.program(saved?.players ?? playersFor(game, options));
  const seats = seatingFor(game, program.players, options, saved);
  const voice = { language: options.lang ?? saved?.language, names: seats.names };
  const match = saved
    ? resume(game, saved, voice, name, options)
    : start(game, program.players, options.seed ?? freshSeed(), voice);
  const current = (): SavedGame => ({ ...match.record, bots: seats.ids, ...voice, outcome: match.result?.outcome });
  const file = new SaveFile(current, options.resume && slashed(options.resume));
  if (options.save !== undefined) file.moveTo(options.save, { force: options.force, notify: printNotice });

  const stream = options.json ? process.stderr : process.stdout;
  const drawing = new Drawing(game, program.players, voice, stream);
  const keyboard = new Keyboard(stream);
  const table = { game, rules, players: program.players, language: voice.language };
  const seating = { ...seats, bots: await trainedBots(table, seats.ids) };
  const usualBot = wantsUsualBot(options, seating, keyboard) ? new UsualBot(table, seating) : undefined;
  await usualBot?.started;
  keyboard.say(welcome(drawing, game, seating, usualBot));
  try {
    await new HotSeat({ match, seating, drawing, keyboard, file, usualBot }).run();
  } catch (error) {
    if (error !== match.failure) throw error;
  } finally {
    usualBot?.stop();
    // Whatever stopped the game, a bug of ours included, it is not lost.
    if (file.path !== undefined || match.pending.length > 0) file.keep();
    keyboard.close();
  }

  const { failure, result } = match;
  if (result && file.path !== undefined) noteOutput(file.path, "play");
  const path = file.path ?? (failure && saveInTempFolder(current(), "failed"));
  if (failure) {
    process.exitCode = EXIT.failed;
    printStderr("");
    printDiagnostics(failure);
    printStderr(`\n${replayAdvice(failure, path)}`);
  } else if (path !== undefined) {
    const [{ toWatch, toGoOn }, where] = [drawing.words, asArgument(path)];
    keyboard.say([result ? toWatch(`houserules replay ${where}`) : toGoOn(`houserules play --resume ${where}`)]);
  }
  if (options.json)
    printJson({ result: result ?? null, record: current(), saved: path ?? null, diagnostics: failure?.diagnostics });
}

export function addPlay(program: Command): void {
  withGameOptions(program.command("play").argument("[game]", GAME_ARGUMENT), {
    seed: seedOption("the same seed gives the same luck (default: a new one)"),
  })
    .description("play in the terminal, with bots or with people who share the keyboard")
    .option("--humans <n>", "how many of the seats, from the first, are people (default: 1)", wholeNumber(0))
    .option(
      "--bots <names>",
      "the bot for the other seats, such as easy, practised or strong, or one for each seat with human for a person",
      commaList,
    )
    .option("--names <names>", "what to call each person, or each seat, with commas between", commaList)
    .option(...LANGUAGE_OPTION)
    .option("--save <file>", "save the game there after every decision")
    .option(...FORCE_OPTION)
    .addOption(new Option("--resume <file>", "go on with a saved game").conflicts(["players", "seed"]))
    .addHelpText(
      ...examples(
        "play my-game",
        "play my-game --humans 2 --names Ann,Bo --save friday.record.json",
        "play --resume friday.record.json",
      ),
    )
    .action(play);
}

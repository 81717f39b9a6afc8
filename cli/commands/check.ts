import type { Command } from "commander";
import { type Diagnostic, printable } from "../../dsl/diagnostic.ts";
import { load } from "../../dsl/load.ts";
import { counted } from "../../dsl/wording.ts";
import type { Game } from "../../interpreter/game.ts";
import { PlayError } from "../../interpreter/match.ts";
import { stampedGame } from "../../workshop/stamped-game.ts";
import { trial } from "../../workshop/testing/trial.ts";
import { EXIT, replayAdvice } from "../failures.ts";
import { sourcesOf } from "../locate.ts";
import { examples, type GameOptions, gameCommand, originOf, playersOption } from "../options.ts";
import { framed, print, printJson } from "../terminal.ts";

const TRIAL_GAMES = 3;

function summary(diagnostics: Diagnostic[], game: Game | undefined): string {
  const [errors = 0, warnings = 0] = ["error", "warning"].map(
    (severity) => diagnostics.filter((each) => each.severity === severity).length,
  );
  if (errors > 0 || !game)
    return `${counted(errors, "error")}${warnings > 0 ? ` and ${counted(warnings, "warning")}` : ""}.`;
  return `${printable(game.name)}: no errors${warnings > 0 ? `, ${counted(warnings, "warning")}` : ""}.`;
}

function check(name: string, options: GameOptions): void {
  const origin = originOf(name, options);
  const loaded = load(sourcesOf(origin));
  const game = loaded.game && stampedGame(loaded, origin);
  const playerCounts = options.players === undefined ? undefined : [options.players];
  const failure = game && trial(game, { games: TRIAL_GAMES, playerCounts, seed: options.seed });
  const diagnostics = [...loaded.diagnostics, ...(failure?.diagnostics ?? [])];
  process.exitCode = game && !failure ? EXIT.fine : EXIT.failed;
  if (options.json) return printJson({ diagnostics, ...(failure instanceof PlayError && { record: failure.record }) });
  for (const diagnostic of diagnostics) print(`${framed(diagnostic)}\n`);
  if (failure instanceof PlayError) print(`${replayAdvice(failure)}\n`);
  print(summary(diagnostics, game));
}

export function addCheck(program: Command): void {
  gameCommand(program, "check", { players: playersOption("try only this number of players (default: every number)") })
    .description("find the mistakes in a game's files, and in a few trial games")
    .addHelpText(...examples("check my-game", "check my-game --variant my-house-rule"))
    .action(check);
}

import type { Command } from "commander";
import { type DataMap, entriesOf, field } from "../../dsl/data.ts";
import {
  counted,
  type Diagnostic,
  fileName,
  inWords,
  ParseCache,
  printable,
  type RulesError,
  spaced,
} from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { PlayError } from "../../interpreter/match.ts";
import { findArt } from "../../workshop/art.ts";
import { cardCounts } from "../../workshop/authoring.ts";
import { DISK } from "../files/disk.ts";
import { ownName } from "../files/own-name.ts";
import { EXIT, replayAdvice } from "../terminal/failures.ts";
import { diagnosticText, paint, print, printJson, titleOf } from "../terminal/output.ts";
import { examples, type GameOptions, gameCommand, originOf, playersOption } from "./common/options.ts";
import {
  CHECK_GAMES,
  checkRules,
  foundUnder,
  NO_VARIANTS_OPTION,
  recordOf,
  trialShare,
  type VariantFile,
  type VariantsOption,
  variantsToCover,
  withoutRepeats,
  withVariant,
} from "./common/variants.ts";

interface Findings {
  diagnostics: Diagnostic[];
  failure?: RulesError;
}

/** Its diagnostics leave out those that the game or an earlier variant had. */
type VariantFindings = VariantFile & Findings & { status: "passed" | "failed" };

/** Loading never looks at pictures, so those that are missing are found here. */
function withArtWarnings<Checked extends Findings & { game?: Game }>(checked: Checked): Checked {
  const warnings = checked.game ? findArt(checked.game.rules.hints.art, DISK.pictures).warnings : [];
  return { ...checked, diagnostics: [...checked.diagnostics, ...warnings] };
}

function printCards(game: Game): void {
  const kinds = Object.entries(cardCounts(game.rules)).map(([id, { different, total }]) => {
    const noun = /(?:^|_)cards?$/.test(id) ? spaced(id).replace(/s$/, "") : `${spaced(id)} card`;
    return `${counted(total, noun)} (${different.toLocaleString("en-US")} different)`;
  });
  const table = game.playerCounts.length > 1 ? `With ${counted(game.players.default, "player")}: ` : "";
  if (kinds.length > 0) print(printable(`${table}${inWords(kinds, "and")}.`));
}

/** A wrong guess gives a deck of the wrong size, and no other sign. */
function printGuessedCounts(data: DataMap): void {
  const headings = entriesOf(field(data, "cards")).flatMap(({ value }) =>
    value.is === "map" ? (value.guessedCounts ?? []) : [],
  );
  for (const { text, span } of headings) {
    const { path, sheet } = span.file;
    const where = sheet === undefined ? fileName(path) : `the sheet ${sheet}`;
    print(printable(`In ${where}, \`${text}\` is taken for the number of copies.`));
  }
}

function printFindings({ diagnostics, failure }: Findings): void {
  for (const diagnostic of diagnostics) print(`${diagnosticText(diagnostic)}\n`);
  if (failure instanceof PlayError) print(`${replayAdvice(failure)}\n`);
}

function summary(diagnostics: Diagnostic[], game: Game | undefined, variants: VariantFindings[]): string {
  const [errors = 0, warnings = 0] = ["error", "warning"].map(
    (severity) => diagnostics.filter((each) => each.severity === severity).length,
  );
  const broken = variants.flatMap(({ id, status }) => (status === "failed" ? id : []));
  const blame =
    broken.length > 0
      ? ` The game works, but not with ${broken.length > 1 ? "the variants" : "the variant"} ${inWords(broken, "and")}.`
      : "";
  if (errors > 0 || !game)
    return `${counted(errors, "error")}${warnings > 0 ? ` and ${counted(warnings, "warning")}` : ""}.${blame}`;
  const covered = variants.length > 0 ? ` That covers its ${counted(variants.length, "variant")}.` : "";
  return `${printable(titleOf(game, ownName(game.origin)))}: no errors${warnings > 0 ? `, ${counted(warnings, "warning")}` : ""}.${covered}`;
}

function check(name: string, options: GameOptions & VariantsOption): void {
  const [origin, memory] = [originOf(name, options), new ParseCache()];
  const { players, seed } = options;
  const own = withArtWarnings(checkRules(origin, { games: CHECK_GAMES, players, seed, memory }));
  if (players !== undefined) own.game?.program(players);
  const game = own.failure ? undefined : own.game;
  // Each variant would only repeat an error of the game's.
  const files = game ? variantsToCover(origin, options, memory) : [];
  const fresh = withoutRepeats(own.diagnostics);
  const variants = files.map((variant): VariantFindings => {
    const games = trialShare(CHECK_GAMES, files.length);
    const { failure, ...checked } = withArtWarnings(
      checkRules(withVariant(origin, variant), { games, players, seed, memory }),
    );
    const status = checked.game && !failure ? "passed" : "failed";
    return { ...variant, status, diagnostics: fresh(checked.diagnostics), failure };
  });
  const diagnostics = [...own.diagnostics, ...variants.flatMap(foundUnder)];
  const isSound = game !== undefined && variants.every(({ status }) => status === "passed");
  process.exitCode = isSound ? EXIT.fine : EXIT.failed;
  if (options.json) {
    return printJson({
      diagnostics,
      ...recordOf([own, ...variants].find(({ failure }) => failure)?.failure),
      ...(isSound && { cards: cardCounts(game.rules) }),
      ...(variants.length > 0 && { variants: variants.map(({ id, file, status }) => ({ id, file, status })) }),
    });
  }
  printFindings(own);
  for (const variant of variants.filter((each) => each.diagnostics.length > 0)) {
    print(paint.bold(printable(`With the variant ${variant.id}:\n`)));
    printFindings(variant);
  }
  if (game) printGuessedCounts(own.loaded.data);
  if (game) printCards(game);
  print(printable(summary(diagnostics, game, variants)));
}

export function addCheck(program: Command): void {
  gameCommand(program, "check", { players: playersOption("try only this number of players (default: every number)") })
    .description("find the mistakes in a game's files and its variants, and in a few trial games")
    .option(...NO_VARIANTS_OPTION)
    .addHelpText(...examples("check my-game", "check my-game --variant my-house-rule"))
    .action(check);
}

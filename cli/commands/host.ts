import { networkInterfaces } from "node:os";
import { createInterface } from "node:readline";
import type { Command } from "commander";
import { languagesOf } from "../../dsl/data.ts";
import { analyse } from "../../dsl/load.ts";
import { encodingNotice, inWords, sourcesFrom } from "../../dsl/source.ts";
import { findArt } from "../../workshop/art.ts";
import { learnerFor, RANDOM, tableBotId } from "../../workshop/bots.ts";
import { Room, readPlaytests, tableHeadingOf } from "../../workshop/table.ts";
import { readDecoded } from "../files/disk.ts";
import { refuseInstalledPackage } from "../files/installed.ts";
import { gameFile, openKeepingTexts, stemOf } from "../files/locate.ts";
import { DISK_PICTURES } from "../files/pictures.ts";
import { addressFor } from "../servers/host/address.ts";
import { artSite } from "../servers/host/art-site.ts";
import { BotClient } from "../servers/host/bot-client.ts";
import { BotTrainer } from "../servers/host/bot-trainer.ts";
import { type ConsoleContext, runConsoleLine, showLinks } from "../servers/host/console.ts";
import { Host } from "../servers/host/host.ts";
import { hostOutput } from "../servers/host/output.ts";
import { playtestPath } from "../servers/host/playtest-file.ts";
import { listen, refuseLiveTable, USUAL_PORT } from "../servers/host/port.ts";
import { Recorder } from "../servers/host/recorder.ts";
import { hasExpired, keepAsRecord, resumedRoom, unfinishedGameIn } from "../servers/host/resume.ts";
import { acceptSockets } from "../servers/host/sockets.ts";
import { TableStore } from "../servers/host/table-store.ts";
import { printJson, printNotice, printWarnings } from "../terminal/output.ts";
import { trainForTable } from "../threads/table-training.ts";
import {
  checkLanguage,
  commaList,
  examples,
  type GameOptions,
  gameCommand,
  LANGUAGE_OPTION,
  originOf,
  playersOption,
  seedOption,
  wholeNumber,
} from "./common/options.ts";
import { secretsFor } from "./host/secrets.ts";

interface Options extends GameOptions {
  bots?: string[];
  lang?: string;
  port?: number;
  lan?: boolean;
  address?: string;
  pace: number;
  save?: string;
  new?: boolean;
}

const USUAL_PACE = 900;

function welcome(context: ConsoleContext, { lan }: Options, others: readonly string[]): void {
  const { output } = context;
  output.say(lan ? "Scan this on the same Wi-Fi, and take a seat:" : "Open this, and take a seat:");
  showLinks(context);
  if (!lan) output.say("Only this computer can reach the table. For phones, start it with --lan.");
  if (others.length > 0) output.say(`If phones cannot reach it, try --address ${inWords(others, "or")}.`);
  output.say("Type `help` for what you can do from here. Ctrl-C stops the table, and the same command brings it back.");
}

async function host(name: string, options: Options): Promise<void> {
  const { game, rules } = openKeepingTexts(originOf(name, options));
  const art = findArt(game.rules.hints.art, DISK_PICTURES);
  printWarnings([...game.warnings, ...art.warnings]);
  checkLanguage(game, options.lang);
  const program = game.program(options.players);
  const { address, others } = addressFor(options, options.lan ? networkInterfaces() : {});
  const output = hostOutput(
    options.json ? process.stderr : process.stdout,
    options.lan === true || process.stdout.isTTY,
  );
  const [store, log] = [new TableStore(stemOf(gameFile(name)), options.save, output), playtestPath(name)];
  for (const path of [store.path, log]) refuseInstalledPackage(path);
  for (const { table } of store.found) await refuseLiveTable(table, address);

  const { table: found, path: foundAt = store.path } = store.found[0] ?? {};
  const saved = found && !options.new && !hasExpired(found) ? found : undefined;
  const language = options.lang ?? languagesOf(game.rules).find((each) => each === saved?.language) ?? "en";
  const heading = tableHeadingOf(analyse(sourcesFrom(rules)), program, language);
  const { version } = heading;
  const before = saved?.version === version && saved.areBotsNamed !== false ? saved.bots : undefined;
  // With a seed, the same moves must give the same game, whenever a training happens to end.
  const asked = options.bots ?? before ?? (options.seed === undefined ? undefined : [RANDOM.id]);
  const bots = { bots: asked?.map((id) => tableBotId(game, id)), areBotsFixed: options.bots !== undefined };
  const setting = { game, heading, ...bots, players: options.players, secrets: secretsFor(options.seed) };
  const room = saved ? resumedRoom(setting, saved, foundAt) : new Room(setting);

  const known = { outcomes: game.rules.outcomes, versions: [version] };
  const decoded = readDecoded(log);
  if (decoded?.isAssumed) printNotice(encodingNotice(log, decoded));
  const { problems } = readPlaytests(log, decoded?.text ?? "", known);
  printWarnings(problems.slice(0, 3).map((problem) => ({ ...problem, severity: "warning" })));
  const pictures = artSite(art, game.rules.hints.art.folders, (key) => room.isInvitation(key));
  const site = await listen(address, options.port, found, output, pictures);
  const settings = { version, language, address, port: site.port };
  const kept = saved?.books ?? { milliseconds: 0, closed: 0, unlogged: found?.books.unlogged ?? [] };
  const recorder = new Recorder(room, { store, log, settings, output }, kept);
  output.say(`${[heading.title, ...heading.variants].join(" + ")}, version ${version}`);
  try {
    const dropped = found && !saved && unfinishedGameIn(found);
    if (dropped) output.say(`The game that was not over is kept in ${keepAsRecord(dropped, game.origin.game)}`);
    recorder.open();
  } catch (error) {
    site.server.close();
    throw error;
  }

  const botClient = new BotClient(rules);
  for (const bot of room.bots.names.filter((id) => id !== RANDOM.id && learnerFor(game, id) === undefined))
    botClient.prepare(bot, room.players).catch(() => undefined);
  const trainer = new BotTrainer({
    room,
    output,
    bots: botClient,
    train: (bot, players, signal, onProgress) => trainForTable({ game, rules, bot, players }, { signal, onProgress }),
  });
  const table = new Host({ room, recorder, output, trainer, bots: botClient, beat: options.pace });
  acceptSockets(site.server, table);
  const links = { join: `${site.address}#join=${room.key}`, screen: `${site.address}#screen=${room.key}` };
  const context = { game, host: table, recorder, output, links };
  const people = room.seats.people.map((person) => person.name);
  if (people.length > 0)
    output.say(`${room.isPlaying ? "The game goes on, with" : "Still seated:"} ${inWords(people, "and")}.`);
  if (options.json) printJson({ ...links, version, saved: store.path, log });
  else welcome(context, options, others);
  createInterface({ input: process.stdin }).on("line", (line) => runConsoleLine(context, line));
}

export function addHost(program: Command): void {
  gameCommand(program, "host", {
    players: playersOption("the number of seats (default: the players choose)"),
    seed: seedOption("deal by this number, which gives the deal away (default: a new one)"),
  })
    .description("play round a real table, with a phone for each player")
    .option("--lan", "let phones on the same network join; without it, only this computer can")
    .option("--address <ip>", "with --lan: which of this computer's addresses to use")
    .option("--port <n>", `the port; the last one, or ${USUAL_PORT}, if it is free`, wholeNumber(0, 65_535))
    .option(
      "--bots <names>",
      "the bot for the free seats, or several that take them in turn (default: practised)",
      commaList,
    )
    .option(...LANGUAGE_OPTION)
    .option("--pace <ms>", "milliseconds between the bots' moves", wholeNumber(0, 10_000), USUAL_PACE)
    .option("--save <file>", "where the table is kept (default: .houserules/GAME.host.json)")
    .option("--new", "start with an empty table and new links, rather than go on with the saved one")
    .addHelpText(...examples("host my-game --lan", "host my-game --lan --variant my-house-rule --players 4"))
    .action(host);
}

import { networkInterfaces } from "node:os";
import { createInterface } from "node:readline";
import type { Command } from "commander";
import { UsageError } from "../../dsl/diagnostic.ts";
import { sourcesFrom } from "../../dsl/files.ts";
import { languagesOf } from "../../dsl/languages.ts";
import { attempt } from "../../dsl/load.ts";
import { inWords } from "../../dsl/wording.ts";
import { botNamed, RANDOM } from "../../workshop/bots.ts";
import { headingOf } from "../../workshop/host/heading.ts";
import { Room } from "../../workshop/host/room.ts";
import { readPlaytests } from "../../workshop/playtests/read.ts";
import { readText } from "../disk.ts";
import { addressFor } from "../host/address.ts";
import { Bookkeeper } from "../host/bookkeeper.ts";
import { Host } from "../host/host.ts";
import { type Desk, obey, showLinks } from "../host/orders.ts";
import { playtestPath } from "../host/playtest-file.ts";
import { isOfAnotherEvening, openGameIn, resumedRoom, setAside } from "../host/resuming.ts";
import { secretsFor } from "../host/secrets.ts";
import { acceptSockets } from "../host/sockets.ts";
import { readTable, type SavedTable } from "../host/table-file.ts";
import { Thinker } from "../host/thinker.ts";
import { type Voice, voiceOn } from "../host/voice.ts";
import { refuseInstalledPackage } from "../installed.ts";
import { gameFile, openKeepingTexts, stemOf } from "../locate.ts";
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
} from "../options.ts";
import { slashed } from "../paths.ts";
import { type Serving, serveGuarded, whyNotListening } from "../serve/guarded.ts";
import { builtSite, siteIn } from "../serve/site.ts";
import { printJson, printWarnings } from "../terminal.ts";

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

const USUAL_PORT = 4681;
const USUAL_PACE = 900;

function isRunning(id: number): boolean {
  try {
    return id > 0 && id !== process.pid && process.kill(id, 0);
  } catch {
    return false;
  }
}

/** On the port that the phones know, if it can be had. */
async function listen(
  host: string,
  asked: number | undefined,
  saved: SavedTable | undefined,
  voice: Voice,
): Promise<Serving> {
  const pages = siteIn(builtSite(), { page: "phone.html" });
  const port = asked || (saved?.port ?? asked ?? USUAL_PORT);
  try {
    return await serveGuarded({ pages, host, port });
  } catch (error) {
    const why = whyNotListening(error);
    if (port === saved?.port && isRunning(saved.process))
      throw new UsageError(
        `this table is being hosted already, on port ${port}. For a second one, add --save and a file`,
      );
    if (asked || port === 0) throw new UsageError(`port ${port} cannot be used: ${why}. Give another --port`);
    if (saved) voice.warn(`port ${port} cannot be used: ${why}. Type \`seat\` and a name for each phone's new link.`);
    return serveGuarded({ pages, host, port: 0 });
  }
}

function welcome(desk: Desk, { lan }: Options, others: readonly string[]): void {
  const { voice } = desk;
  voice.say(lan ? "Scan this on the same Wi-Fi, and take a seat:" : "Open this, and take a seat:");
  showLinks(desk);
  if (!lan) voice.say("Only this computer can reach the table. For phones, start it with --lan.");
  if (others.length > 0) voice.say(`If phones cannot reach it, try --address ${inWords(others, "or")}.`);
  voice.say("Type `help` for what you can do from here. Ctrl-C stops the table, and the same command brings it back.");
}

async function host(name: string, options: Options): Promise<void> {
  const { game, rules } = openKeepingTexts(originOf(name, options));
  printWarnings(game.warnings);
  checkLanguage(game, options.lang);
  game.program(options.players);
  const { address, others } = addressFor(options, options.lan ? networkInterfaces() : {});
  const paths = { table: slashed(options.save ?? `${stemOf(gameFile(name))}.host.json`), log: playtestPath(name) };
  for (const path of Object.values(paths)) refuseInstalledPackage(path);

  const found = readTable(paths.table);
  const saved = found && !options.new && !isOfAnotherEvening(found) ? found : undefined;
  const language = options.lang ?? languagesOf(game.rules).find((each) => each === saved?.language) ?? "en";
  const heading = headingOf(attempt(sourcesFrom(rules)), game.rules, language);
  const { version } = heading;
  const asked = options.bots ?? (saved?.version === version ? saved.bots : [RANDOM.id]);
  const bots = asked.map((id) => botNamed(game, id).id);
  const setting = { game, heading, bots, players: options.players, secrets: secretsFor(options.seed) };
  const room = saved ? resumedRoom(setting, saved, paths.table) : new Room(setting);

  const voice = voiceOn(options.json ? process.stderr : process.stdout, options.lan === true || process.stdout.isTTY);
  const known = { outcomes: game.rules.outcomes, versions: [version] };
  const { problems } = readPlaytests(paths.log, readText(paths.log) ?? "", known);
  printWarnings(problems.slice(0, 3).map((problem) => ({ ...problem, severity: "warning" })));
  const serving = await listen(address, options.port, found, voice);
  const settings = { version, language, bots, port: serving.port };
  const kept = saved?.books ?? { milliseconds: 0, closed: 0, unlogged: found?.books.unlogged ?? [] };
  const books = new Bookkeeper(room, { paths, settings, voice }, kept);
  voice.say(`${[heading.title, ...heading.variants].join(" + ")}, version ${version}`);
  try {
    const dropped = found && !saved && openGameIn(found);
    if (dropped) voice.say(`The game that was not over is kept in ${setAside(dropped, game.origin.game)}`);
    books.open();
  } catch (error) {
    serving.server.close();
    throw error;
  }

  const thinker = new Thinker(rules);
  if (bots.some((id) => id !== RANDOM.id)) thinker.think().catch(() => undefined);
  const table = new Host({ room, books, voice, thinker, beat: options.pace });
  acceptSockets(serving.server, table);
  const links = { join: `${serving.address}#join=${room.key}`, screen: `${serving.address}#screen=${room.key}` };
  const desk = { host: table, books, voice, links };
  const people = room.seats.people.map((person) => person.name);
  if (people.length > 0)
    voice.say(`${room.isPlaying ? "The game goes on, with" : "Still seated:"} ${inWords(people, "and")}.`);
  if (options.json) printJson({ ...links, version, saved: paths.table, log: paths.log });
  else welcome(desk, options, others);
  createInterface({ input: process.stdin }).on("line", (line) => obey(desk, line));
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
    .option("--bots <names>", "the bot for the free seats, or several that take them in turn", commaList)
    .option(...LANGUAGE_OPTION)
    .option("--pace <ms>", "milliseconds between the bots' moves", wholeNumber(0, 10_000), USUAL_PACE)
    .option("--save <file>", "where the table is kept (default: GAME.host.json)")
    .option("--new", "start with an empty table and new links, rather than go on with the saved one")
    .addHelpText(...examples("host my-game --lan", "host my-game --lan --variant my-house-rule --players 4"))
    .action(host);
}

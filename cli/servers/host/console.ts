import { inWords, suggestion, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { tableBotId, tableBotIds } from "../../../workshop/bots.ts";
import type { Person } from "../../../workshop/table.ts";
import { columns } from "../../terminal/columns.ts";
import { asArgument } from "../../terminal/output.ts";
import type { Host } from "./host.ts";
import type { HostOutput } from "./output.ts";
import type { Recorder } from "./recorder.ts";

export interface ConsoleContext {
  game: Game;
  host: Host;
  recorder: Recorder;
  output: HostOutput;
  links: { join: string; screen: string };
}

interface ConsoleCommand {
  usage: string;
  about: string;
  run(context: ConsoleContext, rest: string): void;
}

export function showLinks({ output, links }: ConsoleContext): void {
  output.link(links.join);
  output.say(`For a screen that everyone can see: ${links.screen}`);
}

function forPerson(run: (context: ConsoleContext, person: Person) => void): ConsoleCommand["run"] {
  return (context, name) => {
    const { seats } = context.host.room;
    const [person, names] = [seats.named(name), seats.people.map((each) => each.name)];
    if (person) run(context, person);
    else if (names.length === 0) context.output.say("Nobody has sat down yet.");
    else context.output.say(`${name === "" ? "Add a name" : `Nobody is called ${name}`}: ${suggestion(name, names)}`);
  };
}

function botsInUse({ game, host: { room } }: ConsoleContext): string {
  const { names, learning } = room.botsStatus;
  const meanwhile = learning?.isAwaited ? "" : ", and random ones play until then";
  const state = learning ? ` They have done ${10 * learning.tenths}% of their learning${meanwhile}.` : "";
  const who = names.length > 0 ? `The bots are ${inWords(names, "and")}.${state}` : "No bot is in this game.";
  return `${who} Between games, add a name to pick ${inWords(tableBotIds(game), "or")}.`;
}

function seatBots(context: ConsoleContext, typed: string): void {
  const { game, host, output } = context;
  const asked = typed.split(/[\s,]+/).filter(Boolean);
  if (asked.length === 0) return output.say(botsInUse(context));
  if (host.room.isPlaying) return output.say("The bots can be changed between games.");
  try {
    const names = asked.map((id) => tableBotId(game, id));
    output.say(`The free seats go to ${inWords(names, "and")} bots.`);
    host.change((room) => (room.bots.named = names));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    output.warn(error.message);
  }
}

const COMMANDS: ConsoleCommand[] = [
  { usage: "link", about: "shows the link and its code again", run: showLinks },
  {
    usage: "who",
    about: "lists the people, and whose phone is away",
    run: ({ host: { room, present }, output }) => {
      const rows = room.seats.all.flatMap((person, seat) =>
        person ? [[String(seat + 1), person.name, present.has(person) ? "here" : "away"]] : [],
      );
      output.say(columns(rows, "rll").join("\n") || "Nobody has sat down yet.");
    },
  },
  {
    usage: "seat NAME",
    about: "gives that seat to a new phone, and shuts the old one out",
    run: forPerson(({ host, output, links }, person) => {
      const token = host.change((room) => room.renew(person));
      output.say(`This link is for ${person.name} alone. Their old one no longer works.`);
      output.link(`${links.join}&seat=${token}`);
    }),
  },
  {
    usage: "bot NAME",
    about: "gives that seat to a bot, for someone who has gone home",
    run: forPerson(({ host, output }, person) => {
      host.change((room) => room.dismiss(person));
      output.say(`A bot has ${person.name}'s seat.`);
    }),
  },
  { usage: "bots [LEVEL]", about: "says which bots take the free seats, or picks others", run: seatBots },
  {
    usage: "abandon",
    about: "stops the game with no result, and keeps the people",
    run: ({ host, recorder, output }) => {
      if (!host.room.isPlaying) return output.say("No game is being played.");
      const path = recorder.keepRecord();
      host.change((room) => room.abandon());
      output.say(`The game is off the table.${path ? ` To watch it: houserules replay ${asArgument(path)}` : ""}`);
    },
  },
];

/** Carries out a line typed at the host's terminal. Anything unknown gets the list. */
export function runConsoleLine(context: ConsoleContext, line: string): void {
  const [word = "", ...rest] = line.trim().split(/\s+/);
  const command = COMMANDS.find(({ usage }) => usage.split(" ")[0] === word.toLowerCase());
  const rows = COMMANDS.map(({ usage, about }) => [`  ${usage}`, about]);
  if (command) command.run(context, rest.join(" "));
  else if (word !== "") context.output.say(columns(rows, "ll").join("\n"));
}

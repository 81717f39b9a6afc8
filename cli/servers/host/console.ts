import { suggestion } from "../../../dsl/source.ts";
import type { Person } from "../../../workshop/table.ts";
import { columns } from "../../terminal/columns.ts";
import { asArgument } from "../../terminal/output.ts";
import type { Host } from "./host.ts";
import type { HostOutput } from "./output.ts";
import type { Recorder } from "./recorder.ts";

export interface ConsoleContext {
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

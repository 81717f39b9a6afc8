import { suggestion } from "../../../dsl/source/wording.ts";
import type { Person } from "../../../workshop/table/host/seats.ts";
import { asArgument, columns } from "../../terminal/output.ts";
import type { Bookkeeper } from "./bookkeeper.ts";
import type { Host } from "./host.ts";
import type { HostOutput } from "./voice.ts";

export interface Desk {
  host: Host;
  books: Bookkeeper;
  voice: HostOutput;
  links: { join: string; screen: string };
}

interface Order {
  usage: string;
  about: string;
  run(desk: Desk, rest: string): void;
}

export function showLinks({ voice, links }: Desk): void {
  voice.link(links.join);
  voice.say(`For a screen that everyone can see: ${links.screen}`);
}

function forPerson(run: (desk: Desk, person: Person) => void): Order["run"] {
  return (desk, name) => {
    const { seats } = desk.host.room;
    const [person, names] = [seats.named(name), seats.people.map((each) => each.name)];
    if (person) run(desk, person);
    else if (names.length === 0) desk.voice.say("Nobody has sat down yet.");
    else desk.voice.say(`${name === "" ? "Add a name" : `Nobody is called ${name}`}: ${suggestion(name, names)}`);
  };
}

const ORDERS: Order[] = [
  { usage: "link", about: "shows the link and its code again", run: showLinks },
  {
    usage: "who",
    about: "lists the people, and whose phone is away",
    run: ({ host: { room, present }, voice }) => {
      const rows = room.seats.all.flatMap((person, seat) =>
        person ? [[String(seat + 1), person.name, present.has(person) ? "here" : "away"]] : [],
      );
      voice.say(columns(rows, "rll").join("\n") || "Nobody has sat down yet.");
    },
  },
  {
    usage: "seat NAME",
    about: "gives that seat to a new phone, and shuts the old one out",
    run: forPerson(({ host, voice, links }, person) => {
      const token = host.change((room) => room.renew(person));
      voice.say(`This link is for ${person.name} alone. Their old one no longer works.`);
      voice.link(`${links.join}&seat=${token}`);
    }),
  },
  {
    usage: "bot NAME",
    about: "gives that seat to a bot, for someone who has gone home",
    run: forPerson(({ host, voice }, person) => {
      host.change((room) => room.dismiss(person));
      voice.say(`A bot has ${person.name}'s seat.`);
    }),
  },
  {
    usage: "abandon",
    about: "stops the game with no result, and keeps the people",
    run: ({ host, books, voice }) => {
      if (!host.room.isPlaying) return voice.say("No game is being played.");
      const path = books.keepRecord();
      host.change((room) => room.abandon());
      voice.say(`The game is off the table.${path ? ` To watch it: houserules replay ${asArgument(path)}` : ""}`);
    },
  },
];

/** Carries out a line typed at the host's terminal. Anything unknown gets the list. */
export function obey(desk: Desk, line: string): void {
  const [word = "", ...rest] = line.trim().split(/\s+/);
  const order = ORDERS.find(({ usage }) => usage.split(" ")[0] === word.toLowerCase());
  const rows = ORDERS.map(({ usage, about }) => [`  ${usage}`, about]);
  if (order) order.run(desk, rest.join(" "));
  else if (word !== "") desk.voice.say(columns(rows, "ll").join("\n"));
}

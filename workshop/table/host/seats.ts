import { HOST_LIMITS, type HostRefusal } from "./protocol.ts";

export interface Person {
  name: string;
  token: string;
  /** Their seat in the game that is on the table, if they are in it. */
  playing?: number;
}

/** Without what could hide in a name or turn the writing round it. Joiners stay, for emoji and the scripts that need them. */
function tidied(name: string): string {
  return name
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/(?![\u200C\u200D])[\p{Cc}\p{Cf}\p{Cs}]/gu, "")
    .trim();
}

/** Names that differ only in capitals, accents or spaces would be taken for each other across a table. */
function plain(name: string): string {
  return name
    .normalize("NFKD")
    .replace(/[\u0300-\u036F\p{Default_Ignorable_Code_Point}\s]/gu, "")
    .toLowerCase();
}

/** Who will sit where in the next game. Bots take the seats that are left. */
export class SeatAssignment {
  readonly all: (Person | undefined)[];

  constructor(
    readonly range: { min: number; max: number },
    wanted: readonly (Person | null)[],
  ) {
    this.all = wanted.map((person) => (person ? { ...person } : undefined));
    this.resize(wanted.length);
  }

  get people(): Person[] {
    return this.all.filter((person) => person !== undefined);
  }

  get fewest(): number {
    return Math.max(this.range.min, this.people.length);
  }

  /** For every seat. A bot has its seat's number, as its pawn does. */
  names(): string[] {
    return this.all.map((person, seat) => person?.name ?? `Bot ${seat + 1}`);
  }

  named(name: string): Person | undefined {
    return this.people.find((person) => plain(person.name) === plain(name));
  }

  /** Takes the first free seat, or draws up another chair. */
  sit(typed: string, token: string): Person | HostRefusal {
    const name = tidied(typed);
    if (plain(name) === "" || Array.from(name).length > HOST_LIMITS.nameLength) return "bad name";
    if (this.named(name) || /^bot\d+$/.test(plain(name))) return "name taken";
    if (this.people.length >= this.range.max) return "table full";
    const free = this.all.indexOf(undefined);
    return (this.all[free < 0 ? this.all.length : free] = { name, token });
  }

  move(person: Person, seat: number): void {
    if (seat >= this.all.length || this.all[seat]) return;
    this.leave(person);
    this.all[seat] = person;
  }

  leave(person: Person): void {
    if (this.all.includes(person)) this.all[this.all.indexOf(person)] = undefined;
  }

  /** As near to that many seats as the game and the people allow. Free seats go from the end. */
  resize(players: number): void {
    const size = Math.max(this.fewest, Math.min(this.range.max, players));
    while (this.all.length < size) this.all.push(undefined);
    while (this.all.length > size) this.all.splice(this.all.lastIndexOf(undefined), 1);
  }
}

import { counted, inWords } from "../../../dsl/source.ts";
import { PERSON, type SavedGame } from "../play/saved-game.ts";

/** What `host` writes in the notes of a game's row. `file` is the name of its record. */
export function notesOn({ bots = [], names = [] }: SavedGame, winners: readonly number[], file: string): string {
  const people = names.filter((_, seat) => bots[seat] === PERSON);
  const others = [...new Set(bots)]
    .filter((id) => id !== PERSON)
    .map((id) => counted(bots.filter((each) => each === id).length, `${id} bot`));
  const won = winners.map((seat) => names[seat] ?? "");
  const by = inWords([...people, ...others], "and");
  return `Played by ${by}. Won by ${inWords(won, "and") || "nobody"}. ${file}`;
}

/** The bots that `notesOn` names. In a log with no column for them, such as those of release 1.0, nothing else tells. */
export function botsInNotes(notes: string): number {
  const players = /Played by (.*?)\. Won by /.exec(notes)?.[1]?.split(/, | and /) ?? [];
  return players.reduce((sum, each) => sum + Number(/^(\d+) \S+ bots?$/.exec(each)?.[1] ?? 0), 0);
}

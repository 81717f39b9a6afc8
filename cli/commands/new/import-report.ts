import { counted, inWords } from "../../../dsl/source.ts";
import type { HeadingRole, ImportedGame, SheetReading } from "../../../workshop/authoring.ts";

/** What each role is called, and what to say if no heading has it. */
const ROLES: Record<HeadingRole, [label: string, otherwise?: string]> = {
  name: ["name", "none, so each card is called after what is on it"],
  count: ["count", "none, so each row is one card"],
  text: ["text", "none"],
  art: ["art", "none"],
  cost: ["cost"],
  type: ["type"],
  stat: ["stats"],
  flavour: ["flavour"],
  label: ["also printed"],
  note: ["not printed"],
};

function sheetLines({ name, headings, notCards, nameOnly, total }: SheetReading, file: string): string[] {
  const rows = Object.entries(ROLES).map(([role, [label, otherwise = ""]]) => {
    const taken = headings.filter((each) => each.role === role).map(({ heading }) => heading);
    return [label, taken.join(", ") || otherwise];
  });
  const lines = [...rows, ["only a name", nameOnly.join(", ")], ["not cards", notCards.join(", ")]].flatMap(
    ([label = "", text]) => (text ? `  ${label.padEnd(12)}  ${text}` : []),
  );
  return [`${name ? `The sheet ${name}` : file} has ${counted(total, "card")}:`, ...lines, ""];
}

/** What was taken for what, and what that comes to. */
export function importReport({ sheets, cards }: ImportedGame, file: string, pictures: number): string {
  const leftOut = sheets.filter((sheet) => sheet.leftOut && sheet.leftOut !== "is empty");
  const deck = cards ? [`${counted(cards.total, "card")} (${cards.different.toLocaleString("en-US")} different)`] : [];
  return [
    ...sheets.filter((sheet) => !sheet.leftOut).flatMap((sheet) => sheetLines(sheet, file)),
    ...leftOut.map(({ name, leftOut: why }) => `Left out: the sheet ${name} ${why}.`),
    ...(leftOut.length > 0 ? ["To say which sheets hold the cards, name each with --sheet.", ""] : []),
    `That makes ${inWords([...deck, ...(pictures > 0 ? [counted(pictures, "picture")] : [])], "and")}. If a heading was misread, change it in game.yaml.`,
  ].join("\n");
}

/** With the words for TRUE and FALSE that spreadsheets in other languages save a checkbox as. */
const TICKED = new Set("x × ■ ▪ ● • ✓ ✔ ✅ ☑ ☒ 1 yes true sì vero wahr vrai verdadero".split(" "));
const UNTICKED = new Set("- – — □ ☐ ○ 0 no false falso falsch faux".split(" "));

/** Whether a cell is ticked. An empty cell is not; one that holds anything but such a mark gives undefined. */
export function tickOf(text: string): boolean | undefined {
  const mark = text.replaceAll("\uFE0F", "").trim().toLowerCase();
  if (TICKED.has(mark)) return true;
  return mark === "" || UNTICKED.has(mark) ? false : undefined;
}

const LOOSELY_TICKED = new Set("y ja oui si sim tak да 是 🗸 √".split(" "));
const LOOSELY_UNTICKED = new Set("n ✗ ✘ ❌ ✖ ❎ nein nee non não nie нет 否".split(" "));

/** As `tickOf`, with the marks that a game might also use as words of its own, such as `Y` and `N`. */
export function looseTickOf(text: string): boolean | undefined {
  const mark = text.replaceAll("\uFE0F", "").trim().toLowerCase();
  return tickOf(text) ?? (LOOSELY_TICKED.has(mark) ? true : LOOSELY_UNTICKED.has(mark) ? false : undefined);
}

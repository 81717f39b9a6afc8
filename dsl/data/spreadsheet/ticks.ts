/** With the words for TRUE and FALSE that spreadsheets in other languages save a checkbox as. */
const TICKED = new Set("x × ■ ▪ ● • ✓ ✔ ✅ ☑ ☒ 1 yes true sì vero wahr vrai verdadero".split(" "));
const UNTICKED = new Set("- – — □ ☐ ○ 0 no false falso falsch faux".split(" "));

/** Whether a cell is ticked. An empty cell is not; one that holds anything but such a mark gives undefined. */
export function tickOf(text: string): boolean | undefined {
  const mark = text.replaceAll("\uFE0F", "").trim().toLowerCase();
  if (TICKED.has(mark)) return true;
  return mark === "" || UNTICKED.has(mark) ? false : undefined;
}

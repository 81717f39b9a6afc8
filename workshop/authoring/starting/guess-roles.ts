import {
  COLOUR_CODE,
  copiesIn,
  isMostlyCounts,
  isNameHeading,
  isNumeric,
  isSerial,
  isVagueCount,
  likelyCounts,
  looseTickOf,
  meansCopies,
  sameWords,
  senseOf,
  wordsOfHeading,
} from "../../../dsl/data.ts";
import type { HeadingRole } from "./sheet-import.ts";

/** A heading, which may be empty, and the cells under it that are not. */
export interface GuessedColumn {
  text: string;
  cells: string[];
}

/** What there is to go by besides the columns. */
export interface Clues {
  rows: number;
  /** The sheet's name, which is often the plural of the heading over its names. */
  sheet: string;
  hasPicture: (name: string) => boolean;
}

const PICTURE = /\.(?:png|jpe?g|webp|svg|gif|bmp|psd|tiff?)\b/i;
const FOR_MACHINES = /^(?:#.*|(?:card[ _-]?)?(?:id|uid|uuid|guid|key|slug|index|idx|code)|nr?\.?|no\.?|row|@\w+)$/i;
const A_CARD = /^(?:cards?|karten?|cartes?|cartas?|kaart|karta|карта|カード|卡牌)$/i;
const OTHER_COUNTS =
  /\b(?:qty|quantity|copies|quantité|cantidad|quantità)\b|^(?:dup|dupe|duplicate|repeats?|times|multiplier|occurrences?|instances|(?:deck|print) ?count|in deck|count \(.*\))$/i;
const SIGNS_FOR_COUNT = /^(?:[#xn×]|no\.?|(?:card )?number)$/i;
const LONGEST = { name: 45, stat: 6, cost: 16, type: 30, label: 40 };
const MOST = { stat: 8, type: 3, copies: 60 };

function shareOf({ cells }: GuessedColumn, test: (cell: string) => boolean): number {
  return cells.filter(test).length / Math.max(1, cells.length);
}

function isWithin(column: GuessedColumn, length: number): boolean {
  return shareOf(column, (cell) => cell.length <= length) >= 0.9;
}

function isProse(column: GuessedColumn): boolean {
  return (
    shareOf(column, (cell) => cell.length > LONGEST.label || /\s.*[.!?]$|(?:\S+ ){4}|\n|.{4}。$/su.test(cell)) >= 0.3
  );
}

function isOfPictures(column: GuessedColumn): boolean {
  return shareOf(column, (cell) => PICTURE.test(cell)) > 0.5;
}

function isOfWords(column: GuessedColumn): boolean {
  return (
    shareOf(column, (cell) => /\p{L}/u.test(cell) && !COLOUR_CODE.test(cell) && looseTickOf(cell) === undefined) > 0.5
  );
}

function nameAmong(columns: GuessedColumn[], { rows, sheet }: Clues): GuessedColumn | undefined {
  const filled = columns.filter(
    (column) => column.cells.length > 0 && !isOfPictures(column) && !column.text.startsWith("#"),
  );
  const short = filled.filter(
    (column) => isOfWords(column) && isWithin(column, LONGEST.name) && 2 * column.cells.length > rows,
  );
  const isVaried = ({ cells }: GuessedColumn): boolean => new Set(cells).size > 0.7 * cells.length;
  const isOfSheet = ({ text }: GuessedColumn): boolean =>
    text.length > 2 && [text, `${text}s`].some((each) => sameWords(each, sheet));
  return (
    filled.find(({ text }) => sameWords(text, "name")) ??
    filled.find(
      (column) => isNameHeading(column.text) && !(meansCopies(column.text) && isMostlyCounts(column.cells)),
    ) ??
    short.find((column) => A_CARD.test(column.text) || isOfSheet(column)) ??
    short.find((column) => senseOf(column.text) === "name" && isVaried(column)) ??
    short.find(
      (column) =>
        columns.indexOf(column) < 3 &&
        !senseOf(column.text) &&
        !FOR_MACHINES.test(column.text) &&
        isVaried(column) &&
        !isProse(column),
    ) ??
    short.find(({ text }) => sameWords(text, "id"))
  );
}

function countAmong(columns: GuessedColumn[], name: GuessedColumn | undefined): GuessedColumn | undefined {
  const numeric = columns.filter(({ cells }) => isMostlyCounts(cells));
  const isModest = ({ cells }: GuessedColumn): boolean => cells.every((cell) => (copiesIn(cell) ?? 0) <= MOST.copies);
  // Where names repeat or are missing, a number beside them is more likely a rank.
  const hasOwnNames = name !== undefined && new Set(name.cells).size === name.cells.length;
  const repeats = ({ cells }: GuessedColumn): boolean => new Set(cells).size < cells.length;
  return (
    columns.find(({ text }) => sameWords(text, "count")) ??
    likelyCounts(numeric, ({ cells }) => cells).find((column) => !isVagueCount(column.text) || isModest(column)) ??
    numeric.find(
      ({ text }) =>
        OTHER_COUNTS.test(wordsOfHeading(text).join(" ")) ||
        OTHER_COUNTS.test(text) ||
        (meansCopies(text) && !isVagueCount(text)),
    ) ??
    numeric.find(
      (column) =>
        SIGNS_FOR_COUNT.test(column.text) &&
        hasOwnNames &&
        repeats(column) &&
        isModest(column) &&
        !isSerial(column.cells),
    ) ??
    // Counts that cannot be read must be asked about, and not be taken for one of each.
    columns.find(({ text }) => meansCopies(text) && !isVagueCount(text))
  );
}

function artAmong(columns: GuessedColumn[], { hasPicture }: Clues): GuessedColumn | undefined {
  const fronts = columns.filter(({ text, cells }) => cells.length > 0 && !/back(?!ground)|dos\b|rück/i.test(text));
  const isIcon = ({ text }: GuessedColumn): boolean => /ic[oô]n|symbol|file/i.test(text);
  const scoreOf = (column: GuessedColumn): number => {
    const isHeaded = senseOf(column.text) === "art";
    const isAtHand = isHeaded && shareOf(column, hasPicture) > 0.3;
    const isFileLike =
      isHeaded &&
      !isIcon(column) &&
      shareOf(column, (cell) => /^[\w./\\:%?=&-]+$/.test(cell) && looseTickOf(cell) === undefined) > 0.7;
    if (!isOfPictures(column) && !isAtHand && !isFileLike) return 0;
    // A frame or a suit's sign is the same on many cards, and the art is not.
    return (
      1 +
      Number(isHeaded) +
      Number(isHeaded && !isIcon(column)) +
      Number(isOfPictures(column) || isAtHand) +
      new Set(column.cells).size / column.cells.length
    );
  };
  const scores = fronts.map(scoreOf);
  return fronts[scores.indexOf(Math.max(1, ...scores))];
}

/** The role that a column would have if it were the only one of its sort. */
function ownRole(column: GuessedColumn): HeadingRole {
  const { text, cells } = column;
  const sense = senseOf(text);
  const isCodes = shareOf(column, (cell) => COLOUR_CODE.test(cell) || /^https?:\S+$/.test(cell)) > 0.5;
  const isNumbers = shareOf(column, (cell) => /\d|^[X*?]$/.test(cell)) > 0.5 && isWithin(column, LONGEST.stat);
  if (text === "" || FOR_MACHINES.test(text) || sense === "note" || isCodes || isOfPictures(column)) return "note";
  if (sense === "art") return isOfWords(column) || isNumbers ? "note" : "label";
  if (cells.length === 0) return sense === "text" || sense === "flavour" ? sense : "label";
  if (sense === "cost" && isWithin(column, LONGEST.cost)) return "cost";
  if (cells.every((cell) => looseTickOf(cell) !== undefined) && !cells.some(isNumeric)) return "label";
  if (isNumbers) return sense === "count" ? "label" : "stat";
  if (sense === "flavour" || sense === "text") return sense;
  if (
    sense === "type" &&
    isWithin(column, LONGEST.type) &&
    wordsOfHeading(text).every((word) => senseOf(word) === "type" || /^(?:card|sub|\d)$/.test(word))
  )
    return "type";
  return "label";
}

/** A place on the card shows no heading, or has little room, so what would be unclear there is printed with its heading. */
function shareOutPlaces(roles: Map<GuessedColumn, HeadingRole>): void {
  const having = (role: HeadingRole): GuessedColumn[] =>
    [...roles.keys()].filter((column) => roles.get(column) === role);
  const costs = having("cost");
  const cost = costs.length === 1 ? costs[0] : costs.find(({ text }) => /^(?:cost|mana ?cost)$/i.test(text));
  for (const other of costs.filter((each) => each !== cost))
    roles.set(other, isWithin(other, LONGEST.stat) ? "stat" : "label");
  const stats = having("stat").toSorted(
    (a, b) => Number(senseOf(b.text) === "stat") - Number(senseOf(a.text) === "stat"),
  );
  for (const column of [...stats.slice(MOST.stat), ...having("type").slice(MOST.type)]) roles.set(column, "label");
  if (having("text").some(({ cells }) => cells.length > 0)) return;
  const prose = having("label").filter(isProse);
  const unheaded = having("note").filter((column) => /^(?:notes?)?$/i.test(column.text) && isProse(column));
  const [only, other] = prose.length > 0 ? prose : unheaded;
  if (only && !other) roles.set(only, "text");
}

/** What each column holds, going by its heading and its cells. `given` are the roles that the designer has said. */
export function guessRoles(
  columns: GuessedColumn[],
  given: ReadonlyMap<GuessedColumn, HeadingRole>,
  clues: Clues,
): HeadingRole[] {
  const roles = new Map<GuessedColumn, HeadingRole>();
  const free = (): GuessedColumn[] => columns.filter((column) => !given.has(column) && !roles.has(column));
  const single = (role: HeadingRole, guess: () => GuessedColumn | undefined): GuessedColumn | undefined => {
    const column = columns.findLast((each) => given.get(each) === role) ?? guess();
    if (column) roles.set(column, role);
    return column;
  };
  const name = single("name", () => nameAmong(free(), clues));
  single("count", () => countAmong(free(), name));
  single("art", () => artAmong(free(), clues));
  for (const column of free()) roles.set(column, ownRole(column));
  shareOutPlaces(roles);
  const isSingle = (role: HeadingRole | undefined): boolean => role === "name" || role === "count" || role === "art";
  return columns.map(
    (column) => roles.get(column) ?? (isSingle(given.get(column)) ? undefined : given.get(column)) ?? "label",
  );
}

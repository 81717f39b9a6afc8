import { type Data, field, typedText, wordOf } from "../../data/yaml/data.ts";
import { ICON_IN_TEXT, type IconSource, iconWord } from "../../model/art.ts";
import { BUILT_IN_ICONS } from "../../model/built-in-icons.ts";
import { inLanguage } from "../../model/game.ts";
import { beside } from "../../source/files.ts";
import { isPicture } from "../../source/pictures.ts";
import { type Name } from "../../source/spans.ts";
import { spellingHint } from "../../source/wording.ts";
import type { Checker, Sheet } from "../context/checker.ts";

/** What a sheet writes for a card that has no picture. */
const NO_PICTURE = /^(?:none|n\/a|[-–—]*)$/i;

/** A file's name inside another tool's markup: `{{ art/a.png small }}`, `=IMAGE("a.png")`, `<img src="a.png">` or `![](a.png)`. */
const IN_MARKUP = /(?:\{\{\s*|["“]|\]\()([^"“”{}<>[\]]{1,300}?\.(?:png|jpe?g|webp|svg))\b/i;
const LONE_ICON = new RegExp(`^${ICON_IN_TEXT.source}$`, "u");

function pictureNameIn(cell: Data | undefined): string {
  const text = typedText(cell);
  return IN_MARKUP.exec(text)?.[1] ?? text;
}

/** The key for a picture. One name in the files of two folders may be two pictures, so it has two keys. */
export function pictureKey(checker: Checker, { text, span }: Name, namesakeOf?: string): string {
  const { pictures } = checker.game.hints.art;
  for (let number = 1; ; number++) {
    const key = number > 1 ? `${namesakeOf ?? text} (${number})` : (namesakeOf ?? text);
    const earlier = pictures.get(key);
    if (!earlier) pictures.set(key, { text, span, namesakeOf });
    const isSame = earlier?.text === text && earlier.namesakeOf === namesakeOf;
    if (!earlier || (isSame && beside(earlier.span.file.path, "") === beside(span.file.path, ""))) return key;
  }
}

export function pictureIn(checker: Checker, cell: Data | undefined): string | undefined {
  const text = pictureNameIn(cell);
  return cell && !NO_PICTURE.test(text) ? pictureKey(checker, { text, span: cell.span }) : undefined;
}

/** A bare word is one of the built-in icons, and anything else is a file. */
export function iconIn(checker: Checker, data: Data): IconSource | undefined {
  const word = wordOf(data);
  if (!word || word.text === "none") return undefined;
  if (/[./\\]/.test(word.text)) return { is: "picture", key: pictureKey(checker, word) };
  if (BUILT_IN_ICONS.has(iconWord(word.text))) return { is: "built-in", name: iconWord(word.text) };
  const otherwise = "name one such as `coin` or `sword`, or a file of your own such as `icons/mana.png`";
  const hint = spellingHint(word.text, BUILT_IN_ICONS.keys(), otherwise);
  checker.fail(word.span, `there is no built-in icon called \`${word.text}\``, hint);
  return undefined;
}

/** Without a hint, the art is in the first column that mostly names picture files. */
export function likelyArtColumn({ cells }: Sheet): string | undefined {
  for (const [id, { rows }] of cells) {
    const texts = rows.map(pictureNameIn).filter((text) => !NO_PICTURE.test(text));
    if (!/back/i.test(id) && 2 * texts.filter(isPicture).length > texts.length) return id;
  }
  return undefined;
}

/** Gives each row the picture or the `{icon}` in its cell of `column`, or for `name` the one that is called as it is. */
export function illustrate(checker: Checker, { kind, cells }: Sheet, column: string): void {
  const { looks, art } = checker.game.hints;
  if (column !== "name") art.columns.set(kind.id, column);
  for (const member of kind.members) {
    const cell = cells.get(column)?.rows[member.value - 1];
    const [, icon] = LONE_ICON.exec(typedText(cell)) ?? [];
    if (icon) {
      looks.set(member, { ...looks.get(member), icon: iconWord(icon) });
      continue;
    }
    const picture =
      column === "name"
        ? pictureKey(checker, { text: inLanguage(member.name, "en") ?? member.id, span: member.span }, member.id)
        : pictureIn(checker, cell);
    if (picture) looks.set(member, { ...looks.get(member), picture });
  }
}

function gatherWords(checker: Checker, data: Data | undefined): void {
  const { words } = checker.game.hints.art;
  if (data?.is === "map") for (const { value } of data.entries.values()) gatherWords(checker, value);
  else if (data)
    for (const [, typed = ""] of typedText(data).matchAll(ICON_IN_TEXT))
      if (!words.has(iconWord(typed))) words.set(iconWord(typed), data.span);
}

/** Notes where pictures may lie, and the words that may be icons. */
export function declareArt(checker: Checker): void {
  const files = checker.layers.filter(({ is }) => is !== "set").map(({ start }) => start.file.path);
  checker.game.hints.art.folders = [...new Set(files.map((path) => beside(path, "")))];
  for (const section of ["cards", "tables", "sets", "kit", "texts"]) gatherWords(checker, field(checker.data, section));
}

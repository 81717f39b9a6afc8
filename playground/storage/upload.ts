import { batch } from "@preact/signals";
import { beside, counted, fileName, inWords, isPlaytestLog, isYaml } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { notices, notify, sentenceOf } from "../ui/notices.ts";
import { confirmed } from "../ui/questions.ts";
import { bundledGame } from "../workspace/bundled.ts";
import { gameName, gamesAmong, hasTopKey, type ListedGame } from "../workspace/games.ts";
import { homeFolder, shownPath } from "../workspace/own-files.ts";
import { edited, isReadOnly, language, openFile, original, setRules, variantPath } from "../workspace/state.ts";
import { isInside, movedInto, textsWhere } from "../workspace/texts.ts";
import { titleOf } from "../workspace/titles.ts";
import { showLogs } from "../workspace/uploaded-logs.ts";
import { offeredVariants, switchOn } from "../workspace/variants.ts";
import { textsOfUpload } from "./archive.ts";
import type { ZipSettings } from "./formats.ts";
import { openCopy } from "./open-game.ts";
import { isSettingsFile, settingsAmong, withPaths } from "./zip-settings.ts";

const MOST_OFFERED = 3;

/** An upload without settings does not say which of the designer's own variants were on. */
function offerVariants(bundled: Texts = {}): void {
  const own = offeredVariants.peek().filter((path) => !Object.hasOwn(bundled, path));
  if (own.length === 0) return;
  notify(
    "warning",
    "The upload does not say which of its variants were on, so all are off.",
    own.slice(0, MOST_OFFERED).map((path) => ({
      label: `Switch on ${titleOf(edited.peek().texts, path, language.peek())}`,
      run: () => switchOn(path),
    })),
  );
}

/** A whole game opens beside the visitor's other work. If it is a bundled one, it is compared with that. */
async function openUploaded(found: ListedGame, settings: ZipSettings | undefined): Promise<boolean> {
  const [folder, name] = [beside(found.game, "."), gameName(found.game)];
  const named = bundledGame(name);
  const bundled = named?.game === name + found.game.slice(folder.length) ? named : undefined;
  const moved = (path: string): string => (bundled && isInside(folder, path) ? name + path.slice(folder.length) : path);
  const texts = Object.fromEntries(Object.entries(found.texts).map(([path, text]) => [moved(path), text]));
  if (!(await openCopy(bundled ?? { ...found, others: undefined }, texts, settings && withPaths(settings, moved))))
    return false;
  if (!settings) offerVariants(bundled?.texts);
  notify("plain", "The uploaded game is kept in this browser, beside your other work.");
  return true;
}

/** Where an uploaded file belongs: in place of the one file of its name, among the variants, or beside the game. */
function placeFor(path: string, upload: Texts): string {
  const known = Object.keys(textsWhere(edited.peek().texts, (each) => !isReadOnly(each)));
  const twins = known.filter((each) => each === path || each.endsWith(`/${path}`));
  if (twins.length === 1 && twins[0]) return twins[0];
  const hasVariant = Object.entries(upload).some(
    ([each, text]) => isYaml(each) && !each.includes("/") && ["name", "extends"].some((key) => hasTopKey(text, key)),
  );
  return hasVariant ? variantPath(path) : `${homeFolder()}/${path}`;
}

/** Without the folder that all the files are in, if there is one. */
function unwrapped(texts: Texts): Texts {
  const [first = ""] = Object.keys(texts)[0]?.split("/") ?? [];
  if (!Object.keys(texts).every((path) => isInside(first, path))) return texts;
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.slice(first.length + 1), text]));
}

async function addFiles(upload: Texts): Promise<void> {
  const before = edited.peek().texts;
  const placed = Object.entries(upload).map(([path, text]) => [placeFor(path, upload), text] as const);
  const changed = placed.filter(([path, text]) => before[path] !== text);
  const paths = changed.map(([path]) => path);
  const replaced = paths.filter((path) => Object.hasOwn(before, path));
  if (paths.length === 0) return notify("plain", "Those files are already here, word for word.");
  const question = {
    title: `Replace ${counted(replaced.length, "file")}?`,
    text: original.peek().home === "folder" ? "They will be replaced on disk too." : undefined,
    items: replaced.map(shownPath),
    yes: "Replace",
    isDangerous: true,
  };
  if (replaced.length > 0 && !(await confirmed(question))) return;
  batch(() => {
    setRules({ ...edited.peek().texts, ...Object.fromEntries(changed) });
    const [variant, ...others] = paths.filter((path) => offeredVariants.peek().includes(path));
    if (variant && others.length === 0 && !edited.peek().variants.includes(variant)) switchOn(variant);
    openFile.value = variant ?? paths[0] ?? openFile.peek();
  });
  if (paths.length > 1 || !edited.peek().variants.includes(paths[0] ?? ""))
    notify(
      "plain",
      `Uploaded ${paths.length > 3 ? counted(paths.length, "file") : inWords(paths.map(shownPath), "and")}.`,
    );
}

/** A main file by itself is taken for the open game's, if it has that game's name or cannot stand alone. */
function isOpenMainFile(upload: Texts): boolean {
  const { texts, game } = edited.peek();
  const name = fileName(game);
  if (Object.keys(upload).join() !== name || isReadOnly(game)) return false;
  return hasTopKey(upload[name], "include") || titleOf(upload, name, "en") === titleOf(texts, game, "en");
}

/** Settings that cannot be read do not keep the rules from opening. */
function settingsOrFault(upload: Texts): { settings?: ZipSettings; fault?: string } {
  try {
    return { settings: settingsAmong(upload) };
  } catch (error) {
    return { fault: sentenceOf(error) };
  }
}

function rulesAmong(upload: Texts): Texts {
  return textsWhere(upload, (path) => !isSettingsFile(path));
}

/** Files with a game among them open as that game. Any others join the open one. */
async function takeRules(texts: Texts, files: readonly File[]): Promise<void> {
  const isLoose = Object.keys(texts).some((path) => !path.includes("/"));
  const name = files[0]?.name.match(/^([\p{L}\d_-]+).*\.zip$/iu)?.[1] ?? "my-game";
  const placed = isLoose ? movedInto(name, texts) : texts;
  const { settings, fault } = settingsOrFault(placed);
  const games = gamesAmong(rulesAmong(placed), "copy");
  const game = games.find((each) => each.game === settings?.game) ?? games[0];
  if (!game || isOpenMainFile(texts)) return addFiles(unwrapped(rulesAmong(texts)));
  if (!(await openUploaded(game, game.game === settings?.game ? settings : undefined))) return;
  if (fault) notify("warning", fault);
  if (games.length > 1) notify("warning", `Only ${game.game} was opened. Upload the other games one at a time.`);
}

export async function upload(chosen: readonly File[] | Promise<File[]>): Promise<void> {
  try {
    const files = await chosen;
    const earlier = notices.peek();
    const found = await textsOfUpload(files);
    const ofReading = notices.peek().filter((notice) => !earlier.includes(notice));
    const [texts, logs] = [textsWhere(found, (path) => !isPlaytestLog(path)), textsWhere(found, isPlaytestLog)];
    if (Object.keys(texts).length > 0) await takeRules(texts, files);
    // Opening a game clears the notices, and these are about that very game.
    notices.value = [...new Set([...ofReading, ...notices.peek()])];
    if (Object.keys(logs).length === 0) return;
    showLogs(logs);
    notify("plain", "The playtest log's results are in the Balance tab.");
  } catch (error) {
    notify("danger", sentenceOf(error));
  }
}

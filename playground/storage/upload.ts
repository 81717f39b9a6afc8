import { beside, counted, fileName, isPlaytestLog, isRules, isTableFile, isYaml } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { notices, notify, sentenceOf } from "../ui/notices.ts";
import { ask, OTHER_ANSWER } from "../ui/questions.ts";
import { bundledGame } from "../workspace/bundled.ts";
import { gameName, gamesAmong, hasTopKey, isNamedGame, type ListedGame, mainFiles } from "../workspace/games.ts";
import { offerSheet } from "../workspace/starting.ts";
import { edited, isReadOnly, language, original } from "../workspace/state.ts";
import { isInside, movedInto, textsWhere } from "../workspace/texts.ts";
import { titleOf } from "../workspace/titles.ts";
import { showLogs } from "../workspace/uploaded-logs.ts";
import { offeredVariants, switchOn } from "../workspace/variants.ts";
import { addFiles, hasNamesake } from "./add-files.ts";
import { textsOfUpload } from "./archive.ts";
import type { ZipSettings } from "./formats.ts";
import { openCopy } from "./open-game.ts";
import { saveError } from "./sync.ts";
import { isSettingsFile, settingsAmong, withPaths } from "./zip-settings.ts";

const MOST_OFFERED = 3;
/** A file that goes with a sheet has one of these, if it is written for houserules. */
const OWN_KEYS = ["format", "extends", "cards", "tables"];
/** So many take long enough to read that the page should say so. */
const MANY_FILES = 50;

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
  if (!saveError.peek()) notify("plain", "The uploaded game is kept in this browser, beside your other work.");
  return true;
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

/** A lone file that says most of what a game must is one, though a key that would mark it as a main file is misspelt. */
function withMainFile(upload: Texts): Texts {
  const [only, ...others] = Object.entries(upload).filter(([path]) => isYaml(path));
  if (!only || others.length > 0 || mainFiles(movedInto("upload", upload)).length > 0) return upload;
  const [path, text] = only;
  const keys = ["format", "players", "outcomes"].filter((key) => hasTopKey(text, key));
  if (hasTopKey(text, "extends") || keys.length < 2 || !/^\s*rule play\b/m.test(text)) return upload;
  return { ...textsWhere(upload, (each) => each !== path), [beside(path, "game.yaml")]: text };
}

/** Sheets that come with no rules, and are none of the open game's, are a game yet to be started. Other tools keep YAML too. */
function isNewSheet(upload: Texts): boolean {
  const hasRules = Object.entries(upload).some(
    ([path, text]) =>
      isRules(path) || (isYaml(path) && (isNamedGame(path) || OWN_KEYS.some((key) => hasTopKey(text, key)))),
  );
  const rules = Object.values(textsWhere(edited.peek().texts, isYaml));
  const isNamed = (name: string): boolean =>
    rules.some((text) =>
      text
        .split(name)
        .slice(0, -1)
        .some((before) => /[\s"'/]$/.test(before)),
    );
  const sheets = Object.keys(upload).filter(isTableFile);
  return !hasRules && sheets.length > 0 && !sheets.some((path) => hasNamesake(path) || isNamed(fileName(path)));
}

/** A game of one's own may well want another table, so there the visitor is asked. */
async function takeSheet(upload: Texts, files: readonly File[]): Promise<void> {
  const { home, ownFolder, game } = original.peek();
  if (home === "bundled" || home === "link" || ownFolder !== undefined) return offerSheet(files);
  const answer = await ask({
    title: "What is this sheet for?",
    items: Object.keys(upload).filter(isTableFile),
    yes: "Start a new game",
    other: `Add it to ${titleOf(edited.peek().texts, game, language.peek())}`,
  });
  if (answer === OTHER_ANSWER) await addFiles(textsWhere(upload, (path) => !isYaml(path)));
  else if (answer !== undefined) offerSheet(files);
}

/** Files with a game among them open as that game. Any others join the open one. */
async function takeRules(upload: Texts, files: readonly File[]): Promise<void> {
  if (isNewSheet(upload)) return takeSheet(upload, files);
  const texts = Object.keys(upload).filter(isYaml).some(hasNamesake) ? upload : withMainFile(upload);
  const isLoose = Object.keys(texts).some((path) => !path.includes("/"));
  const name = files[0]?.name.match(/^([\p{L}\d_-]+).*\.zip$/iu)?.[1] ?? "my-game";
  const placed = isLoose ? movedInto(name, texts) : texts;
  const { settings, fault } = settingsOrFault(placed);
  const games = gamesAmong(rulesAmong(placed), "copy");
  const game = games.find((each) => each.game === settings?.game) ?? games[0];
  if (!game || isOpenMainFile(texts)) return addFiles(rulesAmong(texts));
  if (!(await openUploaded(game, game.game === settings?.game ? settings : undefined))) return;
  if (fault) notify("warning", fault);
  if (games.length > 1) notify("warning", `Only ${game.game} was opened. Upload the other games one at a time.`);
}

export async function upload(chosen: readonly File[] | Promise<File[]>): Promise<void> {
  try {
    const files = await chosen;
    if (files.length >= MANY_FILES) notify("plain", `Reading ${counted(files.length, "file")}…`);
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

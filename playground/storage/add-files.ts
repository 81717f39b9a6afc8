import { batch } from "@preact/signals";
import { beside, counted, fileName, inWords, isPicture, isYaml, UsageError } from "../../dsl/source.ts";
import { FOLDER_LIMITS, pathProblem, type Texts } from "../../workshop/authoring.ts";
import { notify } from "../ui/notices.ts";
import { ask, OTHER_ANSWER } from "../ui/questions.ts";
import { hasTopKey } from "../workspace/games.ts";
import { homeFolder, shownPath } from "../workspace/own-files.ts";
import { picturesAmong } from "../workspace/pictures.ts";
import { edited, isReadOnly, openCount, openFile, original, setRules, variantPath } from "../workspace/state.ts";
import { isInside, textsWhere } from "../workspace/texts.ts";
import { offeredVariants, switchOn } from "../workspace/variants.ts";

const MOST_NAMED = 3;
const MOST_LISTED = 100;

type Placed = readonly [path: string, text: string];

/** Finds the open game's files whose paths end in a given one. Some disks do not tell capitals from small letters. */
function namesakeFinder(): (path: string) => string[] {
  const byName = new Map<string, string[]>();
  for (const path of Object.keys(edited.peek().texts).filter((each) => !isReadOnly(each))) {
    const name = fileName(path).toLowerCase();
    byName.set(name, [...(byName.get(name) ?? []), path]);
  }
  return (path) =>
    (byName.get(fileName(path).toLowerCase()) ?? []).filter((each) =>
      `/${each.toLowerCase()}`.endsWith(`/${path.toLowerCase()}`),
    );
}

/** Whether an uploaded file would take the place of one of the open game's. */
export function hasNamesake(path: string): boolean {
  return namesakeFinder()(fileName(path)).length > 0;
}

/** Without the folder that all the files are in, if there is one. A folder of nothing but pictures keeps its name, unless that is the game's. */
function unwrapped(texts: Texts): Texts {
  const paths = Object.keys(texts);
  const [first = ""] = paths[0]?.split("/") ?? [];
  if (!paths.every((path) => isInside(first, path)) || (paths.every(isPicture) && first !== fileName(homeFolder())))
    return texts;
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.slice(first.length + 1), text]));
}

/** Where each uploaded file belongs: in place of the one file of its name, among the variants or the pictures, or beside the game. */
function placed(upload: Texts): Placed[] {
  const namesakesOf = namesakeFinder();
  const hasVariant = Object.entries(upload).some(
    ([path, text]) => isYaml(path) && !path.includes("/") && ["name", "extends"].some((key) => hasTopKey(text, key)),
  );
  const usualPlace = (path: string): string => {
    if (isPicture(path)) return `${homeFolder()}/${path.includes("/") ? path : `art/${path}`}`;
    return hasVariant ? variantPath(path) : `${homeFolder()}/${path}`;
  };
  return Object.entries(upload).map(([path, text]) => {
    const [namesakes, usual] = [namesakesOf(path), usualPlace(path)];
    const [only] = namesakes.length === 1 ? namesakes : namesakesOf(usual);
    return [only ?? usual, text];
  });
}

/** The first of `house-rule-2.yaml`, `house-rule-3.yaml` and so on that no file has. */
function pathBeside(path: string, taken: ReadonlySet<string>): string {
  const [, stem = "", ending = ""] = /^(.*?)(?:-\d+)?(\.\w+)$/.exec(fileName(path)) ?? [];
  for (let number = 2; ; number++) {
    const free = beside(path, `${stem}-${number}${ending}`);
    if (!taken.has(free.toLowerCase())) return free;
  }
}

/** The files to write, once the visitor has said what becomes of those that are there. Undefined if they backed out. */
async function agreed(changed: Placed[]): Promise<Placed[] | undefined> {
  const before = edited.peek().texts;
  const replaced = changed.map(([path]) => path).filter((path) => Object.hasOwn(before, path));
  if (replaced.length === 0) return changed;
  const areVariants = replaced.every((path) => offeredVariants.peek().includes(path));
  const lines = [
    areVariants && "If it is someone else's house rule, keep both, and it will stand beside yours.",
    original.peek().home === "folder" && "What you replace is replaced on disk too.",
  ];
  const answer = await ask({
    title: `Replace ${counted(replaced.length, "file")}?`,
    text: lines.filter(Boolean).join(" "),
    items: replaced.slice(0, MOST_LISTED).map(shownPath),
    yes: "Replace",
    other: areVariants ? "Keep both" : undefined,
    isDangerous: true,
  });
  if (answer !== OTHER_ANSWER) return answer === undefined ? undefined : changed;
  const taken = new Set([...Object.keys(before), ...changed.map(([path]) => path)].map((path) => path.toLowerCase()));
  return changed.map(([path, text]) => {
    const free = replaced.includes(path) ? pathBeside(path, taken) : path;
    taken.add(free.toLowerCase());
    return [free, text];
  });
}

/** Throws a UsageError for a game that could not be read back once it was stored. */
export function checkStorable(texts: Texts): void {
  const pictures = picturesAmong(texts).length;
  if (pictures > FOLDER_LIMITS.pictures || Object.keys(texts).length - pictures > FOLDER_LIMITS.files)
    throw new UsageError(
      `a game may have ${counted(FOLDER_LIMITS.files, "rule file")} and ${counted(FOLDER_LIMITS.pictures, "picture")}`,
    );
  for (const path of Object.keys(texts)) {
    const fault = pathProblem(path, { mayBePicture: true });
    if (fault) throw new UsageError(`${path} cannot be among a game's files: ${fault}`);
  }
}

/** Has uploaded files join the open game. */
export async function addFiles(upload: Texts): Promise<void> {
  const opening = openCount.peek();
  const changed = placed(unwrapped(upload)).filter(([path, text]) => edited.peek().texts[path] !== text);
  if (changed.length === 0) return notify("plain", "Those files are already here, just as they are.");
  const added = await agreed(changed);
  if (!added || opening !== openCount.peek()) return;
  const texts = { ...edited.peek().texts, ...Object.fromEntries(added) };
  checkStorable(textsWhere(texts, (path) => !isReadOnly(path)));
  const paths = added.map(([path]) => path);
  batch(() => {
    setRules(texts);
    const [variant, ...others] = paths.filter((path) => offeredVariants.peek().includes(path));
    if (variant && others.length === 0 && !edited.peek().variants.includes(variant)) switchOn(variant);
    openFile.value = variant ?? paths.find((path) => !isPicture(path)) ?? openFile.peek();
  });
  const many = counted(paths.length, paths.every(isPicture) ? "picture" : "file");
  if (paths.length > 1 || !edited.peek().variants.includes(paths[0] ?? ""))
    notify("plain", `Uploaded ${paths.length > MOST_NAMED ? many : inWords(paths.map(shownPath), "and")}.`);
}

import { fileName, isPicture, UsageError } from "../../dsl/source.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { edited, openCount, setRules } from "../workspace/state.ts";
import { textsWhere, withChanges } from "../workspace/texts.ts";
import { addFiles } from "./add-files.ts";
import { textsOfUpload } from "./archive.ts";

const ENDING = /\.\w+$/;

async function picturesIn(files: readonly File[]): Promise<Record<string, string>> {
  const pictures = files.filter(({ name }) => isPicture(name));
  if (pictures.length === 0) throw new UsageError("there is no PNG, JPEG, WebP or SVG picture in that");
  return textsWhere(await textsOfUpload(pictures), isPicture);
}

function reporting(work: Promise<void>): Promise<void> {
  return work.catch((error: unknown) => notify("danger", sentenceOf(error)));
}

/** Adds only the pictures among some files to the open game. */
export function addPictures(files: readonly File[]): Promise<void> {
  return reporting(picturesIn(files).then(addFiles));
}

/** The picture keeps its name, by which the rules find it, and takes the new file's ending. */
export function replacePicture(path: string, file: File): Promise<void> {
  const opening = openCount.peek();
  const replace = (pictures: Record<string, string>): void => {
    if (opening !== openCount.peek()) return;
    const [ending = ""] = ENDING.exec(fileName(file.name).toLowerCase()) ?? [];
    const renamed = path.replace(ENDING, ending);
    const isFree = !Object.keys(edited.peek().texts).some((each) => each.toLowerCase() === renamed.toLowerCase());
    const changes = [[path, undefined] as const, [isFree ? renamed : path, Object.values(pictures)[0]] as const];
    setRules(withChanges(edited.peek().texts, changes));
  };
  return reporting(picturesIn([file]).then(replace));
}

export function removePictures(paths: readonly string[]): void {
  const gone = new Set(paths);
  setRules(textsWhere(edited.peek().texts, (path) => !gone.has(path)));
}

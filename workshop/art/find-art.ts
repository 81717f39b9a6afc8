import { type ArtHints, type IconSource, knownIcon, type NamedPicture } from "../../dsl/model.ts";
import type { Diagnostic, PictureFacts, PictureFiles } from "../../dsl/source.ts";
import { absence, ambiguity, type Fault, misnaming, refusal, warningsOf } from "./picture-faults.ts";
import { PictureIndex } from "./picture-index.ts";

export interface FoundPicture extends PictureFacts {
  path: string;
}

/** A game's pictures and icons, matched with the files that there are. It is plain data. */
export interface FoundArt {
  /** The files that can be shown, by key. A key that is neither here nor missing is drawn as if there were none. */
  pictures: Map<string, FoundPicture>;
  /** The keys to draw a placeholder for. */
  missing: Set<string>;
  /** By word: every icon that the game's looks and texts may use. One whose file is missing is left out. */
  icons: Map<string, IconSource>;
  warnings: Diagnostic[];
}

/** Looks only at the first bytes of the files that the game names, and at none if it names none. */
export function findArt(hints: ArtHints, files: PictureFiles | undefined): FoundArt {
  const art: FoundArt = { pictures: new Map(), missing: new Set(), icons: new Map(), warnings: [] };
  const isWanted = hints.pictures.size > 0 || hints.words.size > 0;
  const index = new PictureIndex(
    new Map(isWanted ? hints.folders.map((folder) => [folder, files?.list(folder) ?? []]) : []),
  );
  const faults: [NamedPicture, Fault][] = [];

  const take = (key: string, named: NamedPicture, paths: readonly string[]): void => {
    const [path = ""] = paths;
    const facts = paths.length === 1 ? files?.facts(path) : undefined;
    if (!facts && named.namesakeOf && paths.length < 2) return;
    const lack = (): Fault => (paths.length > 1 ? ambiguity(named.text, paths) : absence(named.text, index.paths));
    const refused = facts ? refusal(path, facts) : lack();
    const fault = refused ?? (facts && misnaming(path, facts));
    if (fault) faults.push([named, fault]);
    if (facts && !refused) art.pictures.set(key, { path, ...facts });
    else art.missing.add(key);
  };

  const iconKeys = new Set([...hints.icons.values()].flatMap((icon) => (icon?.is === "picture" ? icon.key : [])));
  for (const [key, named] of hints.pictures) {
    const wanted = named.namesakeOf ? "namesake" : iconKeys.has(key) ? "icon" : "picture";
    // A card that has been given a new name keeps its id, and so its picture.
    const names = named.namesakeOf ? [named.text, named.namesakeOf] : [named.text];
    const found = names.map((name) => index.find(name, named.span.file.path, wanted));
    take(key, named, found.find((paths) => paths.length > 0) ?? []);
  }
  for (const word of new Set([...hints.icons.keys(), ...hints.words.keys()])) {
    const [path, span, key] = [
      hints.icons.has(word) ? undefined : index.icon(word),
      hints.words.get(word),
      `{${word}}`,
    ];
    if (path && span) take(key, { text: word, span }, [path]);
    const icon: IconSource | undefined = art.pictures.has(key) ? { is: "picture", key } : knownIcon(hints, word);
    if (icon?.is === "built-in" || (icon && art.pictures.has(icon.key))) art.icons.set(word, icon);
  }
  return { ...art, warnings: warningsOf(faults) };
}

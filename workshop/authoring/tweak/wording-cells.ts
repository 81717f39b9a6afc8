import { type Data, field, localised } from "../../../dsl/data.ts";
import type { Analysis } from "../../../dsl/load.ts";
import { inLanguage, type Kind, type Member } from "../../../dsl/model.ts";
import { at, type Destination } from "./destination.ts";
import type { GridCell } from "./grid.ts";

interface Given {
  loaded: Analysis;
  base: Analysis;
  language: string;
}

export function sectionOf(kind: Kind): "cards" | "tables" {
  return kind.is === "cards" ? "cards" : "tables";
}

/** The cell for a row's name or its `about`, in one language. Its other languages stay as they are. */
export function wordingCell(given: Given, destination: Destination, member: Member, key: "name" | "about"): GridCell {
  const { loaded, base, language } = given;
  const { kind, id } = member;
  const row = [sectionOf(kind), kind.id, id];
  const translation = ["texts", [kind.id, id, ...(key === "about" ? [key] : [])].join(".")];
  // What `texts` says has the last word, so that is the one to change.
  const isTranslated = localised(at(loaded.data, translation)).has(language);
  const names = isTranslated ? translation : [...row, key];
  const versionIn = (data: Data | undefined): Data | undefined =>
    data?.is === "text" ? (language === "en" ? data : undefined) : field(data, language);

  const spot = destination.spotOf(isTranslated ? translation : row);
  const own = isTranslated ? spot.own : field(spot.own, key);
  const under = spot.isDeclaredHere ? undefined : at(destination.beneath, names);
  const others = new Map(localised(own));
  others.delete(language);
  const inBase = base.checker.kinds.get(kind.id)?.byId.get(id);
  const was = inBase && (inLanguage(inBase[key], language) ?? "");
  const unwritten = versionIn(at(base.data, names)) ? undefined : was;
  return {
    id: [...row, key, language].join("."),
    file: spot.file,
    path: isTranslated ? spot.path : [...spot.path, key],
    keeps: spot.isDeclaredHere && !isTranslated ? spot.path.length : 0,
    type: { is: "text" },
    value: inLanguage(member[key], language) ?? "",
    base: was,
    beneath: localised(under).get(language) ?? unwritten,
    canPatch: false,
    empty: key === "about" ? "" : undefined,
    // A plain text would take the place of every language beneath it.
    wording:
      language !== "en" || others.size > 0 || under?.is === "map"
        ? { language, others: Object.fromEntries(others) }
        : undefined,
    overriddenBy: destination.overrider(versionIn(at(loaded.data, names))?.span) ?? destination.overrider(member.span),
  };
}

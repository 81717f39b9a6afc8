import { field, type Layer } from "../../../dsl/data.ts";
import {
  calledBy,
  callsIn,
  type Described,
  type Kind,
  type Node,
  type Routine,
  reachedFrom,
  type Text,
} from "../../../dsl/model.ts";
import type { Span } from "../../../dsl/source.ts";
import { type Edition, english, fieldAt } from "./edition.ts";
import { cellOf, hookedRule, isHookRoutine, isWrapper, rowsIn } from "./routines.ts";

/** Words that people play by in place of some steps and formulas: a description, or an `about`. */
export interface Description {
  /** Its name under `texts`. */
  id: string;
  owner: Routine | Described;
  /** Where its row or entry is in the YAML, if it is an `about`. */
  path?: string;
  /** Its English, cut at the values that it quotes. */
  pieces: string[];
  quotes: Text["args"];
  /** The game or variant that last worded it. */
  layer: Layer;
  /** That was under `texts`, which says that the words hold even if they are the old ones. */
  isRestated: boolean;
  /** What it stands for: its own steps, and those of the rules with no description that they lead to. */
  steps: Node[];
  /** The names of its own rule and of those others. */
  covers: Set<string>;
  /** The names of the described rules that the steps lead to. It may well say something of them. */
  mentions: Set<string>;
}

/** The rules with no description that some steps lead to, and the described ones at which that ends. */
export function rulesReachedBy(
  edition: Edition,
  steps: readonly Node[],
): { undescribed: Routine[]; described: Routine[] } {
  // A table, a column, the outcomes and the score have no passage, and are told row by row whatever runs them.
  const isUndescribed = (routine: Routine): boolean => !routine.description && edition.passageOf(routine) !== undefined;
  const direct = callsIn(steps);
  const undescribed = reachedFrom(direct.filter(isUndescribed), isUndescribed);
  const described = [...new Set([...direct, ...undescribed.flatMap(calledBy)])].filter(
    ({ description }) => description,
  );
  return { undescribed, described };
}

/** Whether a description has a word or phrase, or its plural, outside the values that it quotes. */
export function mentionsWords({ pieces }: Description, phrase: string): boolean {
  const spaced = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
  const [whole, wanted] = [spaced(pieces.join(" ")), spaced(phrase).trimEnd()];
  return wanted !== "" && [" ", "s "].some((ending) => whole.includes(wanted + ending));
}

interface DescriptionSource {
  owner: Description["owner"];
  /** The names under `texts` that may give its words, and where else they may be written. The first that does counts. */
  places: [id: string, written: Span | undefined][];
  text: Text | string | undefined;
  path?: string;
  steps: Node[];
}

function descriptionFrom(
  edition: Edition,
  { owner, places, text, path, steps }: DescriptionSource,
): Description | undefined {
  const texts = field(edition.loaded.data, "texts");
  const versions = places.map(([id, written]) => ({ written, restated: english(field(texts, id))?.span }));
  const { written, restated } = versions.find((each) => each.written ?? each.restated) ?? {};
  const layer = edition.layerOf(...[written, restated].filter((span) => span !== undefined));
  const pieces =
    typeof text === "string" ? [text] : text?.message.texts.get("en")?.filter((each) => typeof each === "string");
  if (!pieces) return undefined;
  const { undescribed, described } = rulesReachedBy(edition, steps);
  const own = "body" in owner ? [owner] : [];
  const standIns = own.filter((routine) => edition.passageOf(routine)?.is === "instead of");
  return {
    id: places[0]?.[0] ?? owner.id,
    owner,
    path,
    pieces,
    quotes: typeof text === "string" ? [] : (text?.args ?? []),
    layer,
    isRestated: restated !== undefined && edition.layerOf(restated) === layer,
    steps: [...steps, ...undescribed.flatMap(({ body }) => body)],
    covers: new Set([...own, ...undescribed].filter((routine) => !isHookRoutine(routine)).map(({ id }) => id)),
    mentions: new Set([...described.map(({ id }) => id), ...standIns.map(hookedRule)]),
  };
}

/** `path` leads to the row or entry in which the `about` is written. */
function aboutOf(edition: Edition, owner: Described, id: string, path: string[], steps: Node[]): DescriptionSource {
  const written = english(fieldAt(edition.loaded.data, [...path, "about"]));
  const text = owner.liveAbout ?? owner.about.get("en");
  return { owner, places: [[`${id}.about`, written?.span]], text, path: path.join("."), steps };
}

function aboutRows(edition: Edition, kind: Kind): DescriptionSource[] {
  const path = [kind.is === "cards" ? "cards" : "tables", kind.id];
  const columns = [...edition.columns(kind, "rule"), ...edition.columns(kind, "definition")];
  const table = edition.reached.find((routine) => edition.followed.get(routine) === kind);
  const followed = new Map((table ? rowsIn(kind, table) : []).map(({ member, steps }) => [member, steps]));
  return kind.members.map((member) => {
    const steps = followed.get(member) ?? columns.flatMap((column) => cellOf(column, member));
    const own = aboutOf(edition, member, `${kind.id}.${member.id}`, [...path, member.id], steps);
    const usual = aboutOf(edition, member, kind.id, [...path, "defaults"], []);
    return { ...own, places: [...own.places, ...usual.places] };
  });
}

function sourceOfRule(owner: Routine): DescriptionSource {
  return { owner, places: [[owner.id, owner.span]], text: owner.description, steps: owner.body };
}

/** Every description and `about` that a printed game can hold. */
export function descriptionsOf(edition: Edition): Description[] {
  const { game, reached } = edition;
  const about = (thing: Described, prefix: string, section: string, steps: Node[]): DescriptionSource =>
    aboutOf(edition, thing, `${prefix}.${thing.id}`, [section, thing.id], steps);
  const sources: DescriptionSource[] = [
    aboutOf(edition, game, "game", [], []),
    ...reached.filter((routine) => !isWrapper(routine)).map(sourceOfRule),
    ...game.outcomes.map((outcome) => about(outcome, "outcome", "outcomes", edition.formulasOf(outcome))),
    ...game.scoring.map((line) => about(line, "scoring", "scoring", line.routine.body)),
    ...game.kit.map((piece) => about(piece, "kit", "kit", [])),
    ...game.kinds.filter(({ is }) => is !== "set").flatMap((kind) => aboutRows(edition, kind)),
  ];
  return sources.flatMap((source) => descriptionFrom(edition, source) ?? []);
}

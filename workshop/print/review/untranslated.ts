import { field, type Layer, localised } from "../../../dsl/data.ts";
import { type Declared, type Described, type Localised, nodesIn } from "../../../dsl/model.ts";
import { PaperFaces } from "../kit/paper-faces.ts";
import { kindsOnPaper } from "../rulebook/rulebook.ts";
import type { Edition } from "../text/edition.ts";
import { isWrapper } from "../text/routines.ts";

/** `id` is its name under `texts`. */
interface Translatable extends Declared {
  texts: Localised<string | (string | number)[]>;
}

function nameAndAbout(id: string, { name, about, span }: Described): Translatable[] {
  return [
    { id, span, texts: name },
    { id: `${id}.about`, span, texts: about },
  ];
}

function inDeclarations({ game, followed }: Edition): Translatable[] {
  const tables = new Set(followed.values());
  const sections = {
    zone: game.zones,
    variable: game.variables,
    outcome: game.outcomes,
    scoring: game.scoring,
    kit: game.kit,
  };
  return [
    // A game's own name is a name in any language.
    ...nameAndAbout("game", game).slice(1),
    ...Object.entries(sections).flatMap(([prefix, things]) =>
      things.flatMap((thing) => nameAndAbout(`${prefix}.${thing.id}`, thing)),
    ),
    ...game.kit.flatMap(({ title }) => title?.message ?? []),
    ...game.kinds.flatMap((kind) =>
      kind.members.flatMap((member) => nameAndAbout(`${kind.id}.${member.id}`, member).slice(tables.has(kind) ? 1 : 0)),
    ),
  ];
}

function inHeadings(edition: Edition): Translatable[] {
  const { game } = edition;
  const faces = new PaperFaces(edition);
  const indexes = [...game.variables, ...game.zones].flatMap(({ per }) =>
    per.flatMap((domain): Declared[] =>
      domain.is === "players" ? [] : [domain.is === "kind" ? domain.kind : domain.range],
    ),
  );
  const kinds = kindsOnPaper(edition);
  const columns = kinds.flatMap((kind) => [
    ...faces.columnsOf(kind).map(({ id, span }) => ({ id: `${kind.id}.${id}`, span })),
    ...edition.columns(kind, "definition"),
  ]);
  return [...indexes, ...kinds, ...columns].map(({ id, span }) => ({
    id: `heading.${id}`,
    span,
    texts: new Map([["en", id], ...(game.nouns.get(id) ?? [])]),
  }));
}

function inRules({ reached }: Edition): Translatable[] {
  return reached.flatMap((routine) => [
    ...(routine.description && !isWrapper(routine) ? [routine.description.message] : []),
    ...nodesIn(routine.body).flatMap((node): Translatable[] => {
      if (node.is === "say") return [node.text.message];
      if (node.is !== "choose") return [];
      const { id, prompt, label, words } = node.choice;
      const options = words.map((word) => ({ id: `${id}.${word.id}`, span: word.span, texts: word.name }));
      return [...[prompt, label].filter((text) => text !== undefined), ...options];
    }),
  ]);
}

function inVariants(layers: readonly Layer[]): Translatable[] {
  return layers
    .filter(({ is }) => is === "variant")
    .flatMap(({ documents: [main], start }) =>
      ["name", "about"].map((id) => ({ id, span: field(main, id)?.span ?? start, texts: localised(field(main, id)) })),
    );
}

/** The texts that players can meet and that have words in English, but none in the edition's language. */
export function untranslated(edition: Edition): Declared[] {
  const hasWords = ({ texts }: Translatable): boolean =>
    [texts.get("en") ?? []].flat().some((piece) => typeof piece === "string" && /\p{L}/u.test(piece));
  const all = [...inDeclarations(edition), ...inHeadings(edition), ...inRules(edition)];
  const distinct = [...new Map(all.map((each) => [each.id, each])).values(), ...inVariants(edition.loaded.layers)];
  return distinct.filter((each) => hasWords(each) && !each.texts.has(edition.language));
}

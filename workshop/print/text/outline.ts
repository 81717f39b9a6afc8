import { type CheckedGame, calledBy, callsIn, type Kind, type Routine } from "../../../dsl/model.ts";
import { familyOf, isHookRoutine, withHooks } from "./routines.ts";

/**
 * A place in the rulebook. `above` are the rules that lead to it, the outermost first. At a `return`, the book comes
 * back to a rule from others, which may have had headings of their own.
 */
export type OutlineEntry = { routine: Routine; above: Routine[] } & (
  | { is: "heading" | "text" | "return" }
  | { is: "table"; kind: Kind }
);

/** What tests the outcomes and adds up the score has a chapter of its own. */
function isEnding({ isGlue, id }: Routine): boolean {
  return isGlue === true && (id === "outcomes" || id === "score");
}

export function followedKind({ kinds }: CheckedGame, { isGlue, span }: Routine): Kind | undefined {
  return isGlue ? kinds.find((kind) => kind.is === "table" && kind.span === span) : undefined;
}

/** Puts each definition after the rule that uses it most directly, or the first of several. */
function withDefinitions(chapters: OutlineEntry[][]): OutlineEntry[][] {
  const homes = new Map<Routine, OutlineEntry>();
  let frontier = chapters.flat().flatMap((entry) => (entry.is === "text" ? [{ entry, routine: entry.routine }] : []));
  while (frontier.length > 0) {
    frontier = frontier.flatMap(({ entry, routine }) =>
      withHooks(calledBy(routine).filter(({ is }) => is === "definition")).flatMap((next) => {
        // What a cell works out is told in its own table.
        const isCell = next.id.includes(".");
        if (isEnding(next) || isCell || homes.has(next)) return [];
        homes.set(next, entry);
        return [{ entry, routine: next }];
      }),
    );
  }
  const after = new Map<OutlineEntry, OutlineEntry[]>();
  for (const [routine, home] of homes)
    after.set(home, [...(after.get(home) ?? []), { is: "text", routine, above: [...home.above, home.routine] }]);
  return chapters.map((entries) => entries.flatMap((entry) => [entry, ...(after.get(entry) ?? [])]));
}

/** What `setup` and `play` reach, each thing once, where play first comes to it. */
export function outlineOf(game: CheckedGame): { setup: OutlineEntry[]; play: OutlineEntry[] } {
  const entries: OutlineEntry[] = [];
  const seen = new Set<Routine>();

  /** Each `before` comes ahead of its rule, each `instead of` straight after its words, and each `after` when all its steps are told. */
  function visit(routine: Routine, above: Routine[]): void {
    if (routine.is !== "rule" || isEnding(routine) || seen.has(routine)) return;
    const { before, main, after } = familyOf(routine);
    const inside = [...above, routine];
    const comeBack = (): unknown => entries.push({ is: "return", routine, above });
    for (const each of [routine, ...main]) seen.add(each);
    const kind = followedKind(game, routine);
    entries.push(kind ? { is: "table", kind, routine, above } : { is: "heading", routine, above });
    for (const hook of before) {
      visit(hook, inside);
      comeBack();
    }
    for (const each of main) {
      if (each !== routine && isHookRoutine(each)) entries.push({ is: "heading", routine: each, above: inside });
      entries.push({ is: "text", routine: each, above });
    }
    for (const next of main.flatMap(calledBy)) {
      if (isHookRoutine(next) && !seen.has(next)) comeBack();
      visit(next, inside);
    }
    for (const hook of after) {
      comeBack();
      visit(hook, inside);
    }
  }

  const chapters = ["setup", "play"].map((id) => {
    for (const routine of callsIn(game.main)) if (routine.id === id) visit(routine, []);
    return entries.splice(0);
  });
  const [setup = [], play = []] = withDefinitions(chapters);
  return { setup, play };
}

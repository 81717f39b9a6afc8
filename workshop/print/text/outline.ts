import type { CheckedGame, Kind } from "../../../dsl/model/game.ts";
import type { Routine } from "../../../dsl/model/program.ts";
import { calledBy, callsIn } from "../../../dsl/model/walk.ts";
import { familyOf, isHookRoutine, withHooks } from "./routines.ts";

/**
 * A place in the rulebook. `above` are the rules that lead to it, the outermost first. At a `return`, the book comes
 * back to a rule from others, which may have had headings of their own.
 */
export type OutlineEntry = { above: Routine[] } & (
  | { is: "heading" | "text" | "return"; routine: Routine }
  | { is: "table"; kind: Kind; routine: Routine }
);

/** What tests the outcomes and adds up the score has a chapter of its own. */
function isEnding({ isGlue, id }: Routine): boolean {
  return isGlue === true && (id === "outcomes" || id === "score");
}

export function followedKind({ kinds }: CheckedGame, { isGlue, span }: Routine): Kind | undefined {
  return isGlue ? kinds.find((kind) => kind.is === "table" && kind.span === span) : undefined;
}

class Walk {
  readonly stops: OutlineEntry[] = [];
  private readonly seen = new Set<Routine>();

  constructor(private readonly game: CheckedGame) {}

  /** Each `before` comes ahead of its rule, each `instead of` straight after its words, and each `after` when all its steps are told. */
  visit(routine: Routine, above: Routine[]): void {
    if (routine.is !== "rule" || isEnding(routine) || this.seen.has(routine)) return;
    const { before, main, after } = familyOf(routine);
    const inside = [...above, routine];
    const comeBack = (): unknown => this.stops.push({ is: "return", routine, above });
    for (const each of [routine, ...main]) this.seen.add(each);
    const kind = followedKind(this.game, routine);
    this.stops.push(kind ? { is: "table", kind, routine, above } : { is: "heading", routine, above });
    for (const hook of before) {
      this.visit(hook, inside);
      comeBack();
    }
    for (const each of main) {
      if (each !== routine && isHookRoutine(each)) this.stops.push({ is: "heading", routine: each, above: inside });
      this.stops.push({ is: "text", routine: each, above });
    }
    for (const next of main.flatMap(calledBy)) {
      if (isHookRoutine(next) && !this.seen.has(next)) comeBack();
      this.visit(next, inside);
    }
    for (const hook of after) {
      comeBack();
      this.visit(hook, inside);
    }
  }
}

/** Puts each definition after the rule that uses it most directly, or the first of several. */
function withDefinitions(chapters: OutlineEntry[][]): OutlineEntry[][] {
  const homes = new Map<Routine, OutlineEntry>();
  let frontier = chapters.flat().flatMap((stop) => (stop.is === "text" ? [{ stop, routine: stop.routine }] : []));
  while (frontier.length > 0) {
    frontier = frontier.flatMap(({ stop, routine }) =>
      withHooks(calledBy(routine).filter(({ is }) => is === "definition")).flatMap((next) => {
        // What a cell works out is told in its own table.
        const isCell = next.id.includes(".");
        if (isEnding(next) || isCell || homes.has(next)) return [];
        homes.set(next, stop);
        return [{ stop, routine: next }];
      }),
    );
  }
  const after = new Map<OutlineEntry, OutlineEntry[]>();
  for (const [routine, home] of homes)
    after.set(home, [...(after.get(home) ?? []), { is: "text", routine, above: [...home.above, home.routine] }]);
  return chapters.map((stops) => stops.flatMap((stop) => [stop, ...(after.get(stop) ?? [])]));
}

/** What `setup` and `play` reach, each thing once, where play first comes to it. */
export function outlineOf(game: CheckedGame): { setup: OutlineEntry[]; play: OutlineEntry[] } {
  const walk = new Walk(game);
  const [setup = [], play = []] = withDefinitions(
    ["setup", "play"].map((id) => {
      for (const routine of callsIn(game.main)) if (routine.id === id) walk.visit(routine, []);
      return walk.stops.splice(0);
    }),
  );
  return { setup, play };
}

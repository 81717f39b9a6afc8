import type { CheckedGame, Kind } from "../../dsl/game.ts";
import type { Routine } from "../../dsl/program.ts";
import { calledBy, callsIn, isHook, isWrapper, reachedFrom } from "./reach.ts";

/** A place in the rulebook. `above` are the rules that lead to it, the outermost first. */
export type Stop = { above: Routine[] } & (
  | { is: "heading" | "text"; routine: Routine }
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
  readonly stops: Stop[] = [];
  private readonly seen = new Set<Routine>();

  constructor(private readonly game: CheckedGame) {}

  /** A rule's hooks are told with it, so that none strays under a heading further down. */
  visit(routine: Routine, above: Routine[]): void {
    if (routine.is !== "rule" || isEnding(routine) || this.seen.has(routine)) return;
    const isOwn = (other: Routine): boolean =>
      other.id === routine.id ||
      (isHook(other) && other.id.replace(/^(?:before|after|instead_of)_|_\d+$/g, "") === routine.id);
    const family = isWrapper(routine) ? reachedFrom([routine], isOwn) : [routine];
    const inside = [...above, routine];
    const [earlier, others] = [true, false].map((isEarlier) =>
      family.filter((each) => (each !== routine && isHook(each) && each.id.startsWith("before_")) === isEarlier),
    ) as [Routine[], Routine[]];
    const told = others.toSorted((a, b) => Number(isHook(a)) - Number(isHook(b)));
    for (const each of told) this.seen.add(each);
    const kind = followedKind(this.game, routine);
    this.stops.push(kind ? { is: "table", kind, routine, above } : { is: "heading", routine, above });
    for (const hook of earlier) this.visit(hook, inside);
    for (const each of told) this.stops.push({ is: "text", routine: each, above });
    for (const next of told.flatMap(calledBy)) this.visit(next, inside);
  }
}

/** Puts each definition after the rule that uses it most directly, or the first of several. */
function withDefinitions(chapters: Stop[][]): Stop[][] {
  const homes = new Map<Routine, Stop>();
  let frontier = chapters.flat().flatMap((stop) => (stop.is === "text" ? [{ stop, routine: stop.routine }] : []));
  while (frontier.length > 0) {
    frontier = frontier.flatMap(({ stop, routine }) =>
      calledBy(routine).flatMap((next) => {
        // What a cell works out is told in its own table.
        const isCell = next.id.includes(".");
        if (next.is !== "definition" || isEnding(next) || isCell || homes.has(next)) return [];
        homes.set(next, stop);
        return [{ stop, routine: next }];
      }),
    );
  }
  const after = new Map<Stop, Stop[]>();
  for (const [routine, home] of homes)
    after.set(home, [...(after.get(home) ?? []), { is: "text", routine, above: [...home.above, home.routine] }]);
  return chapters.map((stops) => stops.flatMap((stop) => [stop, ...(after.get(stop) ?? [])]));
}

/** What `setup` and `play` reach, each thing once, where play first comes to it. */
export function outlineOf(game: CheckedGame): { setup: Stop[]; play: Stop[] } {
  const walk = new Walk(game);
  const [setup = [], play = []] = withDefinitions(
    ["setup", "play"].map((id) => {
      for (const routine of callsIn(game.main)) if (routine.id === id) walk.visit(routine, []);
      return walk.stops.splice(0);
    }),
  );
  return { setup, play };
}

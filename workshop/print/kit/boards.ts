import { range } from "d3-array";
import type { Constants, Domain, Variable } from "../../../dsl/model.ts";
import { drawnDomain, idOfDomain } from "../../table/scene/forms.ts";
import { firstOf } from "../../table/scene/looks.ts";
import type { Label } from "../../table/scene/model.ts";
import { ACROSS } from "../../table/scene/readings.ts";
import type { Edition } from "../text/edition.ts";
import { paramsIn } from "../text/routines.ts";
import type { KitItem, PrintedBoard } from "./items.ts";
import type { PaperFace, PaperFaces } from "./paper-faces.ts";

/** A track with no goal has this many places, and none has more than the most. */
const [USUAL_TRACK, LONGEST_TRACK] = [70, 120];
const LARGEST_GRID = 30;

/** The tracks, rings, rows of places and grids that the variables are kept on. Those that share one give it the same key. */
export function boardsOf(edition: Edition, faces: PaperFaces, constants: Constants): KitItem[] {
  const { game, words, findings } = edition;

  function places(domain: Domain): PaperFace[] {
    if (domain.is === "kind") return domain.kind.members.map((member) => faces.face(member));
    const { first, size } = constants.extent(domain);
    return range(first, first + size).map((number) => ({ text: String(number), lines: [], texts: [] }));
  }

  function item(key: string, name: string, board: PrintedBoard, isEach = false): KitItem {
    const group = name === words.playerBoard ? words.playerBoards : name;
    return { key: `board.${key}`, group, name, copies: isEach ? constants.players : 1, shape: "board", board };
  }

  function track(variable: Variable): PrintedBoard {
    const goal = game.hints.stored.get(variable)?.goal;
    const starts = (edition.components(constants).variables.get(variable) ?? []).flat();
    const end = goal && constants.number(goal);
    const from = Math.min(starts[0] ?? 0, end ?? Infinity, ...(end === undefined ? [0] : starts));
    const to = end === undefined ? from + USUAL_TRACK - 1 : Math.max(end, ...starts);
    const [domain] = variable.per;
    const lanes = !domain || domain.is === "players" ? [undefined] : places(domain);
    return {
      is: "track",
      from,
      to: Math.min(to, from + LONGEST_TRACK - 1),
      lanes,
      picture: game.hints.looks.get(variable)?.picture,
    };
  }

  /** The cubes that lie on a ring, and the total to aim for, unless a changed rule may have another. */
  function legend({ per }: Variable): { legend: Label[]; goal?: number } {
    for (const domain of per) {
      const { as, goal } = drawnDomain(game, domain) ?? {};
      if (as !== "cubes" || domain.is !== "kind") continue;
      const isSure = goal && !paramsIn([goal]).some((id) => findings.doubtedParams.has(id));
      return {
        legend: domain.kind.members.map((cube) => faces.label(cube)),
        goal: isSure ? constants.number(goal) : undefined,
      };
    }
    return { legend: [] };
  }

  function grid(domain: Exclude<Domain, { is: "players" }>, domains: Domain[]): PrintedBoard | undefined {
    const isKind = domain.is === "kind";
    const axes = isKind
      ? domain.kind.axes
      : domains.filter(({ is }) => is === "range").map((each) => constants.extent(each));
    const sizes = axes.map(({ size }) => size);
    if (sizes.length !== 2 || Math.max(...sizes) > LARGEST_GRID || (isKind && domain.kind.is !== "table"))
      return undefined;
    const firstAxis = isKind ? domain.kind.axes[0] : domain.range;
    const [across = 0, down = 0] = ACROSS.test(firstAxis?.id ?? "") ? sizes : sizes.reverse();
    return { is: "grid", across, down };
  }

  return game.variables.flatMap((variable) => {
    const form = game.hints.stored.get(variable)?.as;
    if (form === "track") return item(variable.id, words.track(edition.name(variable)), track(variable));
    const isEach = variable.per[0]?.is === "players";
    const domains = variable.per.slice(isEach ? 1 : 0);
    const [domain] = domains;
    if (!domain || domain.is === "players" || form === "nothing" || variable.seenBy === "nobody") return [];
    const [id, as] = [idOfDomain(domain), drawnDomain(game, domain)?.as];
    const key = `${isEach ? "player" : "shared"}.${id}`;
    // The picture of a kind of card is for its backs.
    const kinds = domains.flatMap((each) => (each.is === "kind" && each.kind.is !== "cards" ? each.kind : []));
    const { picture } = firstOf(...[...kinds, variable].map((thing) => game.hints.looks.get(thing)));
    if (as === "row")
      return item(key, words.places(edition.noun(id)), { is: "tiles", places: places(domain), picture }, isEach);
    const board = as === "ring" ? { is: as, places: places(domain), ...legend(variable) } : grid(domain, domains);
    return board ? item(key, isEach ? words.playerBoard : words.board, { ...board, picture }, isEach) : [];
  });
}

import type { Constants } from "../../../dsl/model/constants.ts";
import type { Domain, Variable } from "../../../dsl/model/game.ts";
import type { Expression } from "../../../dsl/model/program.ts";
import { nodesIn } from "../../../dsl/model/walk.ts";
import { idOfDomain } from "../../table/scene/forms.ts";
import type { Label } from "../../table/scene/model.ts";
import { ACROSS } from "../../table/scene/readings.ts";
import type { Edition } from "../text/edition.ts";
import type { KitItem, PrintedBoard } from "./items.ts";
import type { PaperFace, PaperFaces } from "./paper-faces.ts";

/** A track with no goal has this many places, and none has more than the most. */
const [USUAL_TRACK, LONGEST_TRACK] = [70, 120];
const LARGEST_GRID = 30;

class Boards {
  constructor(
    private readonly edition: Edition,
    private readonly faces: PaperFaces,
    private readonly constants: Constants,
  ) {}

  private places(domain: Domain): PaperFace[] {
    if (domain.is === "kind") return domain.kind.members.map((member) => this.faces.face(member));
    const { first, size } = this.constants.extent(domain);
    return Array.from({ length: size }, (_, at) => ({ text: String(first + at), lines: [], texts: [] }));
  }

  private item(key: string, name: string, board: PrintedBoard, isEach = false): KitItem {
    return {
      key: `board.${key}`,
      group: name === this.edition.words.playerBoard ? this.edition.words.playerBoards : name,
      name,
      copies: isEach ? this.constants.players : 1,
      shape: "board",
      board,
    };
  }

  private track(variable: Variable): KitItem {
    const { edition, constants } = this;
    const goal = edition.game.hints.stored.get(variable)?.goal;
    const starts = (edition.components(constants).variables.get(variable) ?? []).flat();
    const end = goal && constants.number(goal);
    const from = Math.min(starts[0] ?? 0, end ?? Infinity, ...(end === undefined ? [0] : starts));
    const to = Math.min(
      from + LONGEST_TRACK - 1,
      end === undefined ? from + USUAL_TRACK - 1 : Math.max(end, ...starts),
    );
    const [domain] = variable.per;
    const lanes = !domain || domain.is === "players" ? [undefined] : this.places(domain);
    return this.item(variable.id, edition.words.track(edition.name(variable)), { is: "track", from, to, lanes });
  }

  /** The cubes that lie on a ring, and the total to aim for, unless a changed rule may have another. */
  private legend({ per }: Variable): { legend: Label[]; goal?: number } {
    const { doubtedParams } = this.edition.findings;
    const isDoubted = (goal: Expression): boolean =>
      nodesIn([goal]).some((node) => node.is === "param" && doubtedParams.has(node.param.id));
    for (const domain of per) {
      const { as, goal } = this.edition.game.hints.kinds.get(idOfDomain(domain)) ?? {};
      if (as === "cubes" && domain.is === "kind")
        return {
          legend: domain.kind.members.map((cube) => this.faces.label(cube)),
          goal: goal && !isDoubted(goal) ? this.constants.number(goal) : undefined,
        };
    }
    return { legend: [] };
  }

  of(variable: Variable): KitItem[] {
    const { game, words } = this.edition;
    const form = game.hints.stored.get(variable)?.as;
    if (form === "track") return [this.track(variable)];
    const isEach = variable.per[0]?.is === "players";
    const domains = variable.per.slice(isEach ? 1 : 0);
    const [domain] = domains;
    if (!domain || domain.is === "players" || form === "nothing" || variable.seenBy === "nobody") return [];
    const [key, name] = [
      `${isEach ? "player" : "shared"}.${idOfDomain(domain)}`,
      isEach ? words.playerBoard : words.board,
    ];
    const as = game.hints.kinds.get(idOfDomain(domain))?.as;
    if (as === "ring")
      return [this.item(key, name, { is: "ring", places: this.places(domain), ...this.legend(variable) }, isEach)];
    if (as === "row")
      return [
        this.item(
          key,
          words.places(this.edition.noun(idOfDomain(domain))),
          { is: "tiles", places: this.places(domain) },
          isEach,
        ),
      ];
    const axes =
      domain.is === "kind"
        ? domain.kind.axes
        : domains.filter(({ is }) => is === "range").map((each) => this.constants.extent(each));
    const [across = 0, down = 0] = axes.map(({ size }) => size);
    const isGrid =
      axes.length === 2 &&
      Math.max(across, down) <= LARGEST_GRID &&
      (domain.is !== "kind" || domain.kind.is === "table");
    const isSideways = domain.is === "kind" && !ACROSS.test(domain.kind.axes[0]?.id ?? "");
    const isTurned = isSideways || (domain.is === "range" && !ACROSS.test(domain.range.id));
    return isGrid
      ? [this.item(key, name, { is: "grid", across: isTurned ? down : across, down: isTurned ? across : down }, isEach)]
      : [];
  }
}

/** The tracks, rings, rows of places and grids that the variables are kept on, each once. */
export function boardsOf(edition: Edition, faces: PaperFaces, constants: Constants): KitItem[] {
  const boards = new Boards(edition, faces, constants);
  const items = edition.game.variables.flatMap((variable) => boards.of(variable));
  return items.filter((item, at) => items.findIndex(({ key }) => key === item.key) === at);
}

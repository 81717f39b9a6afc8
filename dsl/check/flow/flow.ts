import { componentsFor } from "../../model/components.ts";
import type { CheckedGame, Zone } from "../../model/game.ts";
import type { Routine } from "../../model/program.ts";
import { NOTHING } from "../../model/types.ts";
import { nodesIn, reachedFrom } from "../../model/walk.ts";
import { unlessAtFault } from "../../source/diagnostic.ts";
import type { Checker } from "../context/checker.ts";
import { settleAudiences } from "./audiences.ts";
import { CardLocations } from "./card-locations.ts";
import { carryFreshMarks } from "./carried-marks.ts";
import { checkCopies } from "./copies.ts";
import { reportLostFractions } from "./fractions.ts";
import { reportWipedMarks } from "./marks.ts";
import { reportUnshuffled } from "./unshuffled.ts";
import { reportUntestedOutcomes } from "./untested-outcomes.ts";

function startsMixed(game: CheckedGame, zone: Zone): boolean {
  const piles = unlessAtFault(() => componentsFor(game, game.players.default).zones.get(zone));
  return piles?.some((cards) => new Set(cards).size > 1) ?? false;
}

/** The checks that follow values from rule to rule. They take in what real play can reach, and leave scenarios out. */
export function checkFlow(checker: Checker): void {
  const { game, problems } = checker;
  if (problems.hasErrors) return;
  const main: Routine = { is: "rule", id: "game", span: game.span, parameters: [], result: NOTHING, body: game.main };
  const measures = [...game.metrics, ...game.labels, ...game.scoring, ...game.invariants].concat(game.aim ?? []);
  const routines = reachedFrom([main, ...measures.map(({ routine }) => routine)]);
  settleAudiences(checker, routines);
  carryFreshMarks(routines);
  const nodes = nodesIn(routines.flatMap(({ body }) => body));
  if (game.zones.length > 0) {
    const locations = new CardLocations(game, routines);
    reportWipedMarks(checker, locations, nodes);
    checkCopies(checker, locations, nodes);
    reportUnshuffled(checker, main, (zone) => startsMixed(game, zone));
  }
  reportUntestedOutcomes(checker, routines);
  reportLostFractions(checker, nodes);
}

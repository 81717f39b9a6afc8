import { type DataMap, field } from "../../../dsl/data.ts";
import { type CheckedGame, sidesOf } from "../../../dsl/model.ts";
import { spaced } from "../../../dsl/source.ts";

/** The outcomes that have `winners`, with those of one side as one, by the ids that a target may call them. */
export function factionsOf(game: CheckedGame, data: DataMap): string[] {
  const winners = game.outcomes.flatMap(({ id }, at) => {
    const sides = sidesOf(game).filter(({ outcomes }) => outcomes.includes(at));
    if (sides.length > 0) return sides.map((side) => side.id);
    return field(field(field(data, "outcomes"), id), "winners") ? [id] : [];
  });
  return [...new Set(winners)];
}

function evenShare(among: number): string {
  return `${Math.round(100 / among)}%`;
}

/** Targets that can be read for this game, the likeliest to be wanted first. Their numbers are for the designer to change. */
export function suggestedTargets(game: CheckedGame, data: DataMap, players: number): string[] {
  const sides = sidesOf(game).map(({ id }) => id);
  const factions = factionsOf(game, data);
  const [side] = sides;
  const ending = game.outcomes.findLast((_, at) => sidesOf(game).every(({ outcomes }) => !outcomes.includes(at)));
  const [metric] = game.metrics;
  const expected = game.balance.find(({ subject, bots, games }) => subject.is === "metric" && !bots[0] && !games);
  return [
    sides.length > 1 && `each faction wins ${evenShare(factions.length)}`,
    side !== undefined && `${spaced(side)} ${side.endsWith("s") ? "win" : "wins"} 50%`,
    side === undefined && players > 1 && `each player wins ${evenShare(players)}`,
    game.outcomes.length > 1 && ending && `${spaced(ending.id)} happens at most 10%`,
    expected?.text ?? (metric && `${spaced(metric.id)} averages at most 10`),
  ].filter((target) => typeof target === "string");
}

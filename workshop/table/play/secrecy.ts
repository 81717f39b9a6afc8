import { PLAYER } from "../../../dsl/model.ts";
import type { Match } from "../../../interpreter/match.ts";
import { everyone, type Observation, type Program, type Step, stepsIn } from "../../../interpreter/runtime.ts";
import { idOf, type Json } from "../../../interpreter/view.ts";

function tellsInPrivate(steps: readonly Step[], players: number): boolean {
  return stepsIn(steps).some(
    (step) =>
      (step.is === "say" || step.is === "show") &&
      (step.audience.is !== "constant" || step.audience.value !== everyone(players)),
  );
}

/**
 * Whether one player can ever know what another does not. This reads the rules and not the game in play,
 * or the first cover to appear would itself say that someone had learnt something.
 */
export function hasSecrets({ game, procedures, players, hasChoicesAtOnce }: Program): boolean {
  return (
    hasChoicesAtOnce ||
    [...game.variables, ...game.zones].some(({ seenBy }) => seenBy === "owner") ||
    game.zones.some(({ countedBy }) => countedBy === "owner") ||
    game.choices.some(({ secret, isFaceDown, words }) => secret || isFaceDown || words.some((word) => word.secret)) ||
    procedures.some(({ body }) => tellsInPrivate(body, players))
  );
}

/** Whether nobody else sees any of the options of a choice being taken, a pass included. */
export function isWhollySecret({ game }: Program, choice: string): boolean {
  const found = game.choices.find(({ id }) => id === choice);
  return found?.secret === true && found.words.every((word) => word.secret);
}

/** Looking ahead replays the game for each option, so it gives up, on the safe side, after this many. */
const MOST_TRIALS = 200;

function isActOf({ layout, players }: Program, { event, args: [first = 0] }: Observation, seat: number): boolean {
  if (event === "asked" || event === "chose") return first === seat + 1;
  if (event !== "move" || first === 0) return false;
  const { zone, index } = layout.place(first);
  const pilesEach = layout.places.filter((place) => place.zone === zone).length / players;
  return zone.per[0]?.is === "players" && Math.floor(index / pilesEach) === seat;
}

/**
 * Whether the table may be told that this seat is choosing: it is asked openly, or whatever it answers,
 * the next thing that everyone sees is an act of its own, such as a card leaving its hand.
 */
export function isInTheOpen(match: Match, seat: number): boolean {
  if (match.view("onlooker").waitingFor.includes(seat)) return true;
  const known = match.observations("onlooker").length;
  let trials = 0;
  const showsItself = (position: Match): boolean => {
    const [decision, another] = position.pending;
    if (another || decision?.seat !== seat) return false;
    return decision.options.every(({ id }) => {
      if (++trials > MOST_TRIALS) return false;
      const trial = position.copy();
      try {
        trial.choose(seat, id);
      } catch (error) {
        if (error !== trial.failure) throw error;
      }
      const next = trial.observations("onlooker")[known];
      return next ? isActOf(match.program, next, seat) : showsItself(trial);
    });
  };
  return showsItself(match);
}

/** The seats that everyone knows to be out of the game, by a variable that the layout draws as `in play` or `out of play`. */
export function seatsKnownOut(match: Match): number[] {
  const { variables } = match.view("onlooker");
  const signs = [...match.program.game.hints.stored].filter(([, { as }]) => as === "in play" || as === "out of play");
  return Array.from({ length: match.players }, (_, seat) => seat).filter((seat) =>
    signs.some(([{ id }, { as }]) => {
      const bySeat = (Object.hasOwn(variables, id) ? variables[id] : {}) as Record<string, Json>;
      return bySeat[idOf(PLAYER, seat + 1)] === (as === "out of play");
    }),
  );
}

import { expect } from "vitest";
import { bitOf } from "../../interpreter/ir/observations.ts";
import { Machine } from "../../interpreter/reference/machine.ts";
import { chanceResults } from "../../interpreter/runtime/chance.ts";
import { firstWaiting, openChoice } from "../../interpreter/runtime/decisions.ts";
import { Stream } from "../../interpreter/runtime/random.ts";
import { History } from "../../interpreter/view/history.ts";
import { ViewBuilder } from "../../interpreter/view/view.ts";

const MOST_STEPS = 400;

/** Plays by `pick`, which is given the ids on offer and gives one, or nothing to stop. `stops` are the ends of each step's happenings. */
function play(program, pick, keepsStates = false) {
  const history = new History(program, {});
  const machine = new Machine(program, history.sink).reset().start();
  const [steps, stops] = [[], []];
  while (machine.status !== "over" && steps.length < MOST_STEPS) {
    const seat = firstWaiting(machine);
    const results =
      seat < 0 ? chanceResults(machine) : history.decision(seat).options.map(({ id }, entry) => ({ id, entry }));
    const id = pick(
      results.map((result) => result.id),
      steps.length,
    );
    if (id === undefined) break;
    const choice = seat < 0 ? undefined : openChoice(machine, seat);
    const { entry } = results.find((result) => result.id === id);
    if (seat < 0) machine.settle(entry);
    else machine.choose(seat, entry);
    steps.push({
      id,
      waiting: firstWaiting(machine),
      state: keepsStates && machine.status === "deciding" ? machine.state.slice() : undefined,
      mayBeSecret:
        results.length > 1 && (!choice || choice.isFaceDown || [choice, ...choice.words].some(({ secret }) => secret)),
    });
    stops.push(machine.status === "chance" ? undefined : history.happenings.length);
  }
  return { history, steps, stops };
}

/**
 * What the declarations entitle a seat to, worked out here from the all-seeing account, apart from the engine's own
 * audiences. Only texts, showings and the seat's own options are taken as the engine addressed them.
 */
function entitlement(program, { observation: { event, id, args }, audience }, seat) {
  const { game, layout, players } = program;
  const allows = (who, index, size) =>
    who === "everyone" || (who === "owner" && Math.floor(index / (size / players)) === seat);
  const place = (number, key) => {
    const { zone, index } = layout.places[number] ?? {};
    const size = layout.places.filter((each) => each.zone === zone).length;
    return zone !== undefined && (allows(zone.seenBy, index, size) || allows(zone[key], index, size));
  };
  const isAddressed = (audience & (1 << seat)) !== 0;
  if (["say", "offer", "end"].includes(event)) return isAddressed && [event, id, args];
  if (event === "show") return isAddressed && [event, args.filter((_, index) => index % 3 === 2)];
  if (
    event === "chose" &&
    isAddressed &&
    /^[^\n]*(?:,\n[^\n]*)*seen by/.test(game.choices[id].span.file.text.slice(game.choices[id].span.start))
  )
    return [event, id, args];
  if (!(audience & (1 << 30))) return false;
  if (event === "value") {
    const { variable, slot, stride } = [...layout.variables.values()][id];
    return allows(variable.seenBy, args[0], slot.size / stride) && [event, id, args];
  }
  if (event === "mark") {
    const { seenBy, isAudienceImplied } = game.variables[id];
    return seenBy === "everyone" && place(args[0], isAudienceImplied ? "seenBy" : "countedBy") && [event, id, args];
  }
  if (event === "shuffle") return place(id, "countedBy") && [event, id];
  if (event === "move") {
    const ends = [args[0], args[2]].map((number) => (place(number, "countedBy") ? number : 0));
    return ends.some(Boolean) && [event, ends, place(args[0], "seenBy") || place(args[2], "seenBy") ? args[4] : 0];
  }
  const choice = game.choices[id];
  if (event === "chose" && choice.isFaceDown && args[0] - 1 !== seat) return [event, id, args.slice(0, 2)];
  return (
    event === "chose" && (args[0] - 1 === seat || !(choice.words[args[1] - 1] ?? choice).secret) && [event, id, args]
  );
}

function entitled(program, { history }, stop, seat) {
  return JSON.stringify(
    history.happenings
      .slice(0, stop)
      .map((happening) => entitlement(program, happening, seat))
      .filter(Boolean),
  );
}

function viewAt(program, { history }, stop, seat) {
  const builder = new ViewBuilder(program, history.narrator, seat);
  for (const { observation, audience } of history.happenings.slice(0, stop))
    if (audience & bitOf(seat)) builder.observe(observation);
  return JSON.stringify(builder.view());
}

/** Pairs of histories that differ in one step which may be secret, with the steps from there on after which both stand at a stop. */
function* twinHistories(program, seed, twins, keepsStates = false) {
  const luck = new Stream(seed, 0, 0);
  const first = play(program, (ids, step) => ids[luck.below(ids.length, step)], keepsStates);
  const forks = [...first.steps.keys()].filter((step) => first.steps[step].mayBeSecret);
  for (let twin = 0; twin < twins && forks.length > 0; twin++) {
    const fork = forks[twin < 3 ? Math.min(twin, forks.length - 1) : luck.below(forks.length, twin, 1)];
    const second = play(
      program,
      (ids, step) => {
        const id = first.steps[step]?.id;
        const others = ids.filter((each) => each !== id);
        return step === fork ? others[luck.below(others.length, twin, 2)] : ids.includes(id) ? id : undefined;
      },
      keepsStates,
    );
    const comparable = [...second.stops.keys()].filter(
      (step) => step >= fork && first.stops[step] && second.stops[step],
    );
    const agrees = (step, seat) =>
      entitled(program, first, first.stops[step], seat) === entitled(program, second, second.stops[step], seat);
    yield { first, second, comparable, agrees };
  }
}

/** Pairs of whole states in which a seat has to choose, and has been entitled to just the same, though one step differed. */
export function* twinPositions(program, seed, twins) {
  for (const { first, second, comparable, agrees } of twinHistories(program, seed, twins, true))
    for (const step of new Set([...comparable.slice(0, 8), ...comparable.slice(-2)])) {
      const [{ waiting: seat, state }, twin] = [first.steps[step], second.steps[step]];
      if (seat >= 0 && twin.waiting === seat && agrees(step, seat)) yield { seat, states: [state, twin.state] };
    }
}

/** Pairs of one seat's views, from two histories that differ in one step and in nothing that the seat is entitled to. */
function* twinViews(program, seed, twins) {
  for (const { first, second, comparable, agrees } of twinHistories(program, seed, twins)) {
    for (let seat = 0; seat < program.players; seat++) {
      const step = [comparable.at(-1), comparable[3], comparable[0]].find(
        (each) => each !== undefined && agrees(each, seat),
      );
      if (step === undefined) continue;
      const viewsOf = (viewer) => [first, second].map((each) => viewAt(program, each, each.stops[step], viewer));
      const [truth, otherTruth] = viewsOf("all-seeing");
      if (truth !== otherTruth) yield viewsOf(seat);
    }
  }
}

/** The games in which no seat ever knows less than the all-seeing. */
const OPEN_GAMES = ["tic-tac-toe", "connect-four", "pig"];

/** Fails if a seat is shown a difference that it is not entitled to, and if no two histories really differed in a secret. */
export function expectSecretsKept(game, seeds, twins, shown = (view) => view) {
  const pairs = seeds.flatMap((seed) => [...twinViews(game.program(), seed, twins)]);
  for (const [first, second] of pairs) expect(shown(second)).toBe(shown(first));
  if (OPEN_GAMES.includes(game.origin.game)) expect(pairs).toEqual([]);
  else expect(pairs.length, "pairs of histories that differ only in a secret").toBeGreaterThan(0);
}

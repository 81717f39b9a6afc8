import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bundledGames, openGame, variantsOf } from "../../cli/files/locate.ts";
import { FACE } from "../../interpreter/ir/cards.ts";
import { PILE } from "../../interpreter/ir/layout.ts";
import { Machine } from "../../interpreter/reference/machine.ts";
import { chanceSize } from "../../interpreter/runtime/chance.ts";
import { firstWaiting, optionCount } from "../../interpreter/runtime/decisions.ts";
import { Stream } from "../../interpreter/runtime/random.ts";
import { resultOf } from "../../interpreter/runtime/results.ts";
import { History } from "../../interpreter/view/history.ts";
import { Memory } from "../../interpreter/view/memory.ts";
import { trial } from "../../workshop/authoring/testing/trial.ts";
import { botsFor } from "../../workshop/bots/registry.ts";
import { letBotChoose, playOut } from "../../workshop/bots/seating.ts";
import { Playouts } from "../../workshop/simulation/runner/playouts.ts";
import { expectScenariosToPass } from "../support/games.ts";
import { compareEngines, compareResumed } from "../support/lockstep.ts";
import { expectSecretsKept } from "../support/twins.ts";

const FIXTURES = "test/fixtures/games";
const games = [...bundledGames(), ...readdirSync(FIXTURES).map((name) => `${FIXTURES}/${name}`)];
const everyGame = games.flatMap((game) => [[game], ...variantsOf(game).map((variant) => [game, variant])]);

function step(machine, luck, turn) {
  const seat = firstWaiting(machine);
  if (seat < 0) machine.settle(luck.below(chanceSize(machine), turn));
  else machine.choose(seat, luck.below(optionCount(machine, seat), turn));
}

/** Where a seat's memory says something that the state does not. */
function falseBeliefs({ program: { layout }, state }, memory) {
  return layout.places.flatMap(({ at, zone, counted, seen }, number) => {
    const { cards, somewhere } = memory.pile(number);
    const faces = [...state.subarray(at + PILE.cards, at + PILE.cards + state[at + PILE.size])].map(
      (card) => card & FACE,
    );
    const known = [...cards.map(({ face }) => face).filter(Boolean), ...somewhere];
    const copies = (list, face) => list.filter((each) => each === face).length;
    const isRight =
      cards.length === (counted & 1 ? faces.length : 0) &&
      cards.every(({ face }, position) => face === 0 || face === faces[position]) &&
      known.every((face) => copies(known, face) <= copies(faces, face)) &&
      (!(seen & 1) || known.length === faces.length);
    return isRight ? [] : [zone.id];
  });
}

describe.each(everyGame.map(([name, ...variants]) => ({ title: [name, ...variants].join(" + "), name, variants })))(
  "$title",
  ({ name, variants }) => {
    const game = openGame({ game: name, variants, set: [] });
    const program = game.program();

    it("loads with no warning", () => {
      expect(game.warnings).toEqual([]);
    });

    it("has scenarios, and they hold", () => {
      expect(expectScenariosToPass(game).some(({ status }) => status === "passed")).toBe(true);
    });

    it("ends under random play at every number of players, and keeps its invariants", () => {
      expect(trial(game, { games: 5, seed: 1 })?.message).toBeUndefined();
    });

    it("goes on identically from a copy of its state", () => {
      const luck = new Stream(2, 0, 0);
      let machine = new Machine(program).start();
      const unbroken = new Machine(program).start();
      for (let turn = 0; unbroken.status !== "over"; turn++) {
        const original = machine;
        machine = new Machine(program, undefined, Int32Array.from(original.state));
        // Playing on with the original must not reach the copy.
        step(original, luck, -turn);
        step(machine, luck, turn);
        step(unbroken, luck, turn);
      }
      expect([...machine.state]).toEqual([...unbroken.state]);
    });

    it("goes on identically from a saved record, and as the same game in a simulation does", () => {
      const whole = playOut(game.start({ seed: 3, index: 7 }));
      const half = game.start({ seed: 3, index: 7 });
      while (half.decisionsMade() < Math.floor(whole.decisionsMade() / 2)) letBotChoose(half, half.pending[0].seat);
      const resumed = game.resume(JSON.parse(JSON.stringify(half.record)));
      expect(resumed.pending).toEqual(half.pending);
      playOut(resumed);
      expect(resumed.record).toEqual(whole.record);
      expect(JSON.stringify(resumed.view(0))).toBe(JSON.stringify(whole.view(0)));
      expect(resultOf(new Playouts(game, botsFor(game, ["random"], program.players), 3).play(7))).toEqual(whole.result);
    });

    it("is played move for move alike by both engines", () => {
      const { givenUp, ...rest } = compareEngines(program, { directed: 2, random: 4 });
      expect(rest).toEqual({ errors: 0 });
      // One wrong guess, made once with a director and once without, may leave a game to the reference interpreter.
      expect(givenUp).toBeLessThanOrEqual(2);
    });

    it("goes on alike when it is stopped, copied and resumed by either engine", () => {
      const { givenUp, stops, ...rest } = compareResumed(
        program,
        variants.length > 0 ? { games: 1, rollouts: 0 } : { games: 2 },
      );
      expect(rest).toEqual({ errors: 0 });
      expect(stops).toBeGreaterThan(0);
      // One wrong guess, made by each fast engine with a director and by one in a rollout.
      expect(givenUp).toBeLessThanOrEqual(3);
    });

    it("gives a seat byte-identical views of histories that differ only in a secret", () => {
      expectSecretsKept(game, [4, 5], 8);
    });

    it("never lets a seat believe something false about a pile", () => {
      const history = new History(program, {});
      const machine = new Machine(program, history.sink).reset().start();
      const [memory, luck] = [new Memory(program, 0), new Stream(6, 0, 0)];
      for (let turn = 0, read = 0; machine.status !== "over" && turn < 500; turn++) {
        step(machine, luck, turn);
        for (const observation of history.observations(0, read)) memory.observe(observation);
        read = history.happenings.length;
        expect(falseBeliefs(machine, memory)).toEqual([]);
      }
    });
  },
);

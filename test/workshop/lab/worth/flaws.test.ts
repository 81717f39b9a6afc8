import { expect, test } from "vitest";
import { flawsIn } from "../../../../workshop/lab/worth/flaws.ts";

const worth = (value, margin) => ({ value, low: value - margin, high: value + margin, of: 5_000, error: 0.005 });

/** Each row is a card's cost, what a player loses without it, and how keenly it is taken. Single copies tell nothing. */
function tooStrongAmong(rows) {
  const items = Object.entries(rows).map(([id, [cost, loss, keenness]]) => ({
    id,
    member: { cost },
    loss,
    isGiven: true,
    chosen: { keenness },
  }));
  const experiments = {
    deviation: 0.5,
    of: ({ loss }) => ({ take: worth(0.1, 0.3), forbid: worth(loss, 0.09), adapt: worth(loss, 0.09) }),
  };
  const group = { is: "taken", items, cost: { of: ({ cost }) => cost } };
  return flawsIn({ experiments, z: 3 }, group).map(({ item }) => item.id);
}

test("a cheap card that crowds out the dear ones is too strong, however the trainings differ about single copies", () => {
  const market = { juggler: [2, 0.1, 1], puppets: [4, 0.55, 3], brewery: [5, 0.1, 1], fireworks: [8, 0, 0.05] };
  expect(tooStrongAmong(market)).toEqual(["puppets"]);
});

test.each([
  ["is wanted", [8, 0.1, 3]],
  ["is needed too", [8, 0.4, 0.4]],
])("the cheapest money is no flaw where the dearest card %s", (_, palace) => {
  expect(tooStrongAmong({ hut: [2, 0, 0.2], silver: [3, 0.55, 3], gold: [6, 0.1, 3], palace })).toEqual([]);
});

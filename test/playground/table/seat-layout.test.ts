import { expect, test } from "vitest";
import { layOutSeats } from "../../../playground/table/seat-layout.ts";

function sides(players, viewer, haveBoards = false) {
  const seats = Array.from({ length: players }, (_, seat) => ({ seat }));
  const taken = Object.entries(layOutSeats(seats, viewer, haveBoards)).filter(([, group]) => group.length > 0);
  return Object.fromEntries(taken.map(([side, group]) => [side, group.map(({ seat }) => seat)]));
}

test("the viewer sits nearest, and the others clockwise from their left", () => {
  expect(sides(6, 4)).toEqual({ near: [4], left: [5], far: [0, 1, 2], right: [3] });
});

test("for an onlooker no seat is nearest", () => {
  expect(sides(1, undefined)).toEqual({ far: [0] });
  expect(sides(2, undefined)).toEqual({ far: [0], foot: [1] });
  expect(sides(7, undefined)).toEqual({ left: [0], far: [1, 2, 3], right: [4], foot: [5, 6] });
  expect(sides(4, undefined, true)).toEqual({ far: [0, 1, 2, 3] });
});

import type { Seat } from "../../workshop/table.ts";

/** The edges of the table, each with its seats in clockwise order. Only a viewer's own seat is `near`, and drawn large. */
type SeatLayout = Record<"near" | "left" | "far" | "right" | "foot", Seat[]>;

/** Play goes clockwise from the viewer's left. Seats with boards of their own need the long edge. */
export function layOutSeats(seats: readonly Seat[], viewer: number | undefined, haveBoards: boolean): SeatLayout {
  const others = viewer === undefined ? [...seats] : [...seats.slice(viewer + 1), ...seats.slice(0, viewer)];
  const perEdge = haveBoards ? 0 : Math.min(3, Math.floor(seats.length / 4));
  const atFoot = viewer === undefined && !haveBoards ? Math.floor(seats.length / 2) - perEdge : 0;
  return {
    near: seats.filter(({ seat }) => seat === viewer),
    left: others.splice(0, perEdge),
    far: others.splice(0, others.length - perEdge - atFoot),
    right: others.splice(0, perEdge),
    foot: others,
  };
}

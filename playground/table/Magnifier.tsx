import type { HTMLAttributes, JSX } from "preact";
import type { Face } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { CardFace, isPlayingCard } from "./CardFace.tsx";
import { type Magnified, useTable } from "./context.ts";

/** In pixels. A narrower card has no room for its name. */
const LEGIBLE_WIDTH = 50;

type Handlers = Pick<HTMLAttributes<HTMLElement>, `onPointer${"Down" | "Move" | "Leave"}` | `onFocus${"In" | "Out"}`>;

/** Shows a card large while it is pointed at, held or focused, if there is more to it than can be read where it lies. */
export function useMagnifying(face: Face | undefined): Handlers {
  const { magnify } = useTable();
  if (!face || isPlayingCard(face)) return {};
  const show = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    const table = currentTarget.closest(".table")?.getBoundingClientRect() ?? { x: 0, width: 0 };
    const { x, width } = currentTarget.getBoundingClientRect();
    if (face.lines.length > 0 || face.about || face.picture || width < LEGIBLE_WIDTH)
      magnify({ face, isOnRight: x + width / 2 > table.x + table.width / 2 });
  };
  const hide = (): void => magnify(undefined);
  return {
    // Not on entering: a pointer that is left lying on the card that it chose would have it cover the next question.
    onPointerMove: show,
    onPointerDown: show,
    onFocusIn: show,
    onPointerLeave: hide,
    onFocusOut: hide,
  };
}

export function Magnifier({ face, isOnRight }: Magnified): JSX.Element {
  return (
    <span class={classes("table-card table-magnified", isOnRight && "is-left")} aria-hidden="true">
      <CardFace face={face} />
    </span>
  );
}

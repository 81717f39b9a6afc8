import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Area, Scene, Seat } from "../../workshop/table.ts";
import { classes } from "../ui/classes.ts";
import { Areas } from "./Areas.tsx";
import { useBackdrop } from "./art.ts";
import { type Magnified, TableContext, type TableServices } from "./context.ts";
import { useFittedRoom } from "./fitting.ts";
import { followArrow, optionsIn } from "./keyboard.ts";
import { Magnifier } from "./Magnifier.tsx";
import { Prompt } from "./Prompt.tsx";
import { paint } from "./paint.ts";
import { SeatView } from "./Seats.tsx";
import { layOutSeats } from "./seat-layout.ts";
import "./table.css";

interface TableProps {
  scene: Scene;
  /** Without it, nothing can be chosen. */
  onChoose?: (option: string, seat: number) => void;
  /** Called for a thing of the sort being asked for that is not on offer, with the id that it would have had. */
  onWhyNot?: (option: string, seat: number) => void;
  /** Shown in the bar at the foot, under the prompt. */
  children?: ComponentChildren;
}

const PARTS = ["boards", "pieces", "tracks"] as const;

function partOf({ things: [first] }: Area): (typeof PARTS)[number] {
  return first?.is === "board" || first?.is === "grid" ? "boards" : first?.is === "tracks" ? "tracks" : "pieces";
}

/** Draws a scene, filling its parent. It knows no rules, and keeps no state of the game. */
export function Table({ scene, onChoose, onWhyNot, children }: TableProps): JSX.Element {
  const { question, seats, middle, viewer, words } = scene;
  const table = useRef<HTMLDivElement>(null);
  const backdrop = useBackdrop(scene.picture);
  const isPlayedByKeys = useRef(false);
  const room = useFittedRoom(`${scene.title} ${seats.length}`, scene);
  // It is kept with its scene, so that one seat's card is never left up for the next to see.
  const [magnified, setMagnified] = useState<Magnified & { scene: Scene }>();
  const services: TableServices = {
    magnify: (card) =>
      setMagnified((old) => (old?.scene === scene && old.face === card?.face ? old : card && { ...card, scene })),
    words,
    labels: new Map(question?.offers.map(({ option, label }) => [option, label])),
    choose: question && onChoose && ((option) => onChoose(option, question.seat)),
    askWhyNot: question && onWhyNot && ((option) => onWhyNot(option, question.seat)),
  };

  // The button that was pressed is gone by the next question, and must not take the keyboard's place with it.
  useLayoutEffect(() => {
    const [first] = table.current ? optionsIn(table.current) : [];
    if (isPlayedByKeys.current && document.activeElement === document.body) first?.focus();
  });

  const haveBoards = seats.some(({ areas }) =>
    areas.some(({ things: [first] }) => first?.is === "grid" || (first?.is === "board" && first.shape === "ring")),
  );
  const { near, left, far, right, foot } = layOutSeats(seats, viewer, haveBoards);
  const edge = (name: string, group: Seat[]): JSX.Element => (
    <div class={`table-edge is-${name}`}>
      {group.map((seat) => (
        <SeatView key={seat.seat} seat={seat} isViewer={seat.seat === viewer} />
      ))}
    </div>
  );
  return (
    <TableContext.Provider value={services}>
      <div
        ref={table}
        class="table"
        lang={scene.language}
        role="group"
        aria-label={`${words.table}: ${scene.title}`}
        onPointerDown={() => (isPlayedByKeys.current = false)}
        onKeyDown={(event) => {
          isPlayedByKeys.current = true;
          followArrow(event.currentTarget, event);
        }}
      >
        <div
          ref={room}
          class={classes("table-room", backdrop && "has-picture")}
          style={{ ...paint(scene.cloth), ...backdrop }}
        >
          <div
            class={classes(
              "table-cloth",
              haveBoards && "has-boards",
              left.length > 0 && "has-edges",
              left.length > 1 && "is-crowded",
            )}
          >
            {edge("left", left)}
            {edge("far", far)}
            {edge("right", right)}
            {foot.length > 0 && edge("foot", foot)}
            <div class="table-middle">
              {PARTS.map((part) => (
                <Areas key={part} areas={middle.filter((area) => partOf(area) === part)} part={part} />
              ))}
              {middle.length === 0 && <span class="table-watermark">{scene.title}</span>}
            </div>
            {near.length > 0 && edge("near", near)}
          </div>
        </div>
        {magnified?.scene === scene && <Magnifier key={magnified.face.text} {...magnified} />}
        <Prompt scene={scene}>{children}</Prompt>
      </div>
    </TableContext.Provider>
  );
}

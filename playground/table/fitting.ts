import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { optionsIn } from "./keyboard.ts";

const STEP = 0.95;
/** The cloth grows again only if it can grow by this much. */
const WORTH_GROWING = 1.15;
/** In pixels. A table that would need smaller writing than this scrolls instead. */
const SMALLEST_WRITING = 10;
/** For a browser that is set never to go below some size of writing. */
const SMALLEST_SCALE = 0.45;

function fitsAt(room: HTMLElement, scale: number): boolean {
  room.style.setProperty("--scale", String(scale));
  return room.scrollHeight <= room.clientHeight && room.scrollWidth <= room.clientWidth;
}

/** Shrinks the cloth from `scale` until it fits the room, and gives the scale that it came to. */
function shrinkToFit(room: HTMLElement, scale: number): number {
  if (fitsAt(room, scale)) return scale;
  const writing = Number.parseFloat(getComputedStyle(room.firstElementChild ?? room).fontSize);
  const least = Math.max(SMALLEST_SCALE, (scale * SMALLEST_WRITING) / writing);
  if (scale <= least * 1.001) return scale;
  // Smaller things also wrap less, so the cloth often needs to shrink by less than it overflows.
  const guess = Math.min(STEP, Math.sqrt(room.clientHeight / room.scrollHeight));
  return shrinkToFit(room, Math.max(least, scale * guess));
}

/** How many times over the room is as tall as what lies on the cloth. */
function headroom(room: HTMLElement): number {
  const cloth = room.firstElementChild as HTMLElement;
  cloth.style.minHeight = "0";
  const needed = cloth.offsetHeight;
  cloth.style.minHeight = "";
  return room.clientHeight / needed;
}

/** Scrolls the room, and never the page, so that the first of the things on offer is in sight, and as many others as can be. */
function showOptions(room: HTMLElement): void {
  const boxes = optionsIn(room).map((option) => option.getBoundingClientRect());
  if (boxes.length === 0) return;
  const { top, bottom } = room.getBoundingClientRect();
  const margin = 16;
  const above = Math.min(...boxes.map((box) => box.top)) - margin - top;
  const below = Math.max(...boxes.map((box) => box.bottom)) + margin - bottom;
  room.scrollTop += Math.min(above, Math.max(0, below));
}

/**
 * Keeps the whole cloth in sight if it can, and the options if it cannot. It shrinks readily and grows reluctantly, so that
 * it does not breathe in and out with every move; a new `game` or a new size of table starts afresh.
 */
export function useFittedRoom(game: string, moment: unknown): RefObject<HTMLDivElement | null> {
  const room = useRef<HTMLDivElement>(null);
  const scale = useRef(1);
  const fit = (from: number): void => {
    if (room.current?.clientHeight) scale.current = shrinkToFit(room.current, from);
  };
  useLayoutEffect(() => fit(1), [game]);
  useLayoutEffect(() => {
    if (!room.current) return;
    const spare = scale.current < 1 ? headroom(room.current) : 1;
    fit(spare >= WORTH_GROWING ? Math.min(1, scale.current * spare) : scale.current);
    showOptions(room.current);
  }, [moment]);
  useEffect(() => {
    const observer = new ResizeObserver(() => fit(1));
    if (room.current?.parentElement) observer.observe(room.current.parentElement);
    return () => observer.disconnect();
  }, []);
  return room;
}

const DIRECTIONS: ReadonlyMap<string, [number, number]> = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);
/** How much worse it is for an option to lie off to the side of an arrow than further along it. */
const SIDEWAYS_COST = 3;

export function optionsIn(table: HTMLElement): HTMLElement[] {
  return [...table.querySelectorAll<HTMLElement>("[data-option]")];
}

function centreOf(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** An arrow key moves to the nearest option that lies that way. */
export function followArrow(table: HTMLElement, event: KeyboardEvent): void {
  const direction = DIRECTIONS.get(event.key);
  const { target } = event;
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || !(target instanceof HTMLElement)) return;
  if (target.closest(".table-extra")) return;
  const options = optionsIn(table);
  const [x, y] = centreOf(target);
  const costs = options.map((option) => {
    const [toX, toY] = centreOf(option);
    const along = (toX - x) * direction[0] + (toY - y) * direction[1];
    const aside = Math.abs((toX - x) * direction[1] + (toY - y) * direction[0]);
    return along > 1 ? along + SIDEWAYS_COST * aside : Number.POSITIVE_INFINITY;
  });
  const least = Math.min(...costs);
  if (options.length > 0) event.preventDefault();
  if (!options.includes(target)) options[0]?.focus();
  else if (Number.isFinite(least)) options[costs.indexOf(least)]?.focus();
}

import type { JSX } from "preact";
import type { Choosable } from "../../workshop/table.ts";
import { useTable } from "./context.ts";

/** Lies over a thing and takes its clicks, so that what is inside the thing stays readable to a screen reader. */
export function Hit({ thing, name }: { thing: Choosable; name: string }): JSX.Element | null {
  const { words, labels, choose, askWhyNot } = useTable();
  const { option, withheld } = thing;
  const button = (sort: "hit" | "why", label: string, act: () => void): JSX.Element => (
    <button
      key={sort}
      type="button"
      class={`table-${sort}`}
      data-option={option}
      data-withheld={withheld}
      aria-label={label}
      title={label}
      onClick={act}
    />
  );
  if (option !== undefined && choose) return button("hit", labels.get(option) ?? name, () => choose(option));
  if (withheld === undefined || !askWhyNot) return null;
  return button("why", `${words.whyNot}: ${name}?`, () => askWhyNot(withheld));
}

export function offerClass({ option, withheld }: Choosable): string | false {
  return option !== undefined ? "is-offered" : withheld !== undefined && "is-withheld";
}
